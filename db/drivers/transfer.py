"""Copies an SQLite database into an empty PostgreSQL one."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from hashlib import blake2b
from pathlib import Path

import aiosqlite
import asyncpg

from db.database import Row, UnusableDatabase
from db.drivers import sqlite_file
from db.drivers.migrate import VERSION_TABLE
from db.drivers.postgres_setup import bring_up_to_date, connect, plain_errors
from db.drivers.sqlite import open_sqlite

# Given the number of steps, it gives a function to report steps done.
Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]

_BATCH = 5000


async def transfer(path: Path, url: str, progress: Progress) -> int:
    """Copies every row in one transaction, reads them back, and returns how many there are."""
    if not sqlite_file.size(path):
        raise UnusableDatabase(f"There is no database at {path}: check GUILDLE_DATABASE.")
    # Opening it brings it up to date, and keeps the bot from starting meanwhile.
    async with open_sqlite(path) as database, sqlite_file.read_only(path) as source:
        # In the order they were made, which puts each after the tables that it refers to.
        names = await database.read("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
        tables = [name for (name,) in names if name != VERSION_TABLE and not name.startswith("sqlite_")]
        total: int = sum([(await database.read(f"SELECT COUNT(*) FROM {table}"))[0][0] for table in tables])
        with sqlite_file.plain_errors(path), plain_errors():
            async with connect(url) as target, target.transaction():
                await _require_empty(target, tables)
                with progress(2 * total) as advance:
                    for table in tables:
                        await _copy_table(source, target, table, advance)
                await target.execute(f"ANALYZE {', '.join(tables)}")
    return total


async def _require_empty(target: asyncpg.Connection, tables: list[str]) -> None:
    await bring_up_to_date(target)
    for table in tables:
        if await target.fetchval(f"SELECT EXISTS (SELECT 1 FROM {table})"):
            raise UnusableDatabase(
                "That PostgreSQL database holds Guildle's data already: name an empty one."
            )


async def _copy_table(
    source: aiosqlite.Connection, target: asyncpg.Connection, table: str, advance: Callable[[int], None]
) -> None:
    kinds = {name: kind for _, name, kind, *_ in await source.execute_fetchall(f"PRAGMA table_info({table})")}
    flags = [kind == "BOOLEAN" for kind in kinds.values()]  # SQLite keeps them as numbers
    query, balance = f"SELECT {', '.join(kinds)} FROM {table}", 0
    async with source.execute(query) as cursor:
        while batch := await cursor.fetchmany(_BATCH):
            rows = [
                tuple([bool(cell) if flag else cell for cell, flag in zip(row, flags, strict=True)])
                for row in batch
            ]
            await target.copy_records_to_table(table, records=rows, columns=list(kinds))
            balance += _digest(rows)
            advance(len(rows))
    copied = await target.cursor(query)
    while records := await copied.fetch(_BATCH):
        balance -= _digest(map(tuple, records))
        advance(len(records))
    if balance:
        raise UnusableDatabase(
            f"The table {table} did not read back the same, so nothing was kept: try again."
        )


def _digest(rows: Iterable[Row]) -> int:
    """Sums a hash of each row, so that their order does not matter."""
    return sum(int.from_bytes(blake2b(repr(row).encode(), digest_size=16).digest()) for row in rows)
