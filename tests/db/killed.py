"""Runs pieces of upkeep, and kills each with SIGKILL just before its Nth step.

A step opens, renames or removes a file beside the database, or is a pragma, a VACUUM, or either end of a
transaction. Each line of input is a run: N, the act and its files, with tabs between.
"""

import asyncio
import os
import signal
import sqlite3
import sys
from datetime import date
from itertools import count
from pathlib import Path

from db.drivers import backups, restoring
from db.drivers.sqlite import open_sqlite

FILE_EVENTS = ("open", "os.rename", "os.remove", "os.mkdir", "sqlite3.connect")
steps = count(1)


async def start(database):
    async with open_sqlite(database):
        pass


ACTS = {
    "start": start,
    "restore": restoring.restore,
    "backup": backups.take,
    "daily": lambda database: backups.daily(database, date(2027, 1, 1), keep=7),
}


def die_at(fatal_step, folder):
    def step():
        if next(steps) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_event(event, arguments):
        if event in FILE_EVENTS and str(folder) in str(arguments[0]):
            step()

    def on_statement(sql):
        if sql.lstrip().startswith(("PRAGMA", "BEGIN", "COMMIT", "VACUUM")):
            step()

    def connect(*arguments, plain=sqlite3.connect, **options):
        connection = plain(*arguments, **options)
        connection.set_trace_callback(on_statement)
        return connection

    sqlite3.connect = connect
    sys.addaudithook(on_event)


if __name__ == "__main__":
    # A fork spares each run the start of an interpreter.
    for line in sys.stdin:
        fatal_step, act, *files = line.rstrip("\n").split("\t")
        if not (child := os.fork()):
            die_at(int(fatal_step), Path(files[0]).parent)
            asyncio.run(ACTS[act](*map(Path, files)))
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
