"""Deleted text leaves an SQLite database's files, even if a backup is reading them at the time."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from db.drivers import sqlite
from db.drivers.sqlite import open_sqlite
from db.games import players
from engine.scope import Scope
from tests.process.waiting import eventually

NAME, SERVER = "Zenobia", Scope.of_server(1)


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(sqlite, "_SCRUB_AWAITED_SECONDS", 0.05)
    monkeypatch.setattr(sqlite, "_SCRUB_AGAIN_SECONDS", 0.01)


@contextmanager
def backup_reading(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        connection.executescript("BEGIN; SELECT COUNT(*) FROM players")
        yield


def holds_the_name(path):
    return any(NAME.encode() in file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


@pytest.fixture
async def path(tmp_path):
    async with open_sqlite(tmp_path / "test.db") as database:
        await database.write(players.save(SERVER, 7, NAME, None))
    return tmp_path / "test.db"


async def erase(database):
    await database.write(*players.erase_player(7))
    await database.scrub()


async def test_writes_go_on_during_a_backup_and_the_name_goes_when_it_ends(path):
    async with open_sqlite(path) as database:
        with backup_reading(path):
            await erase(database)
            await database.write(players.save(SERVER, 8, "bob", None))
            assert holds_the_name(path)
        await eventually(lambda: not holds_the_name(path))


async def test_a_backup_that_outlasts_a_restart(path):
    with backup_reading(path):
        async with open_sqlite(path) as database:
            await erase(database)
    assert holds_the_name(path)
    async with open_sqlite(path):
        await eventually(lambda: not holds_the_name(path))


async def test_a_crash_before_the_backup_ends(path):
    crashed = path.with_name("crashed.db")
    async with open_sqlite(path) as database:
        with backup_reading(path):
            await erase(database)
            for suffix in ("", "-wal"):
                shutil.copy(f"{path}{suffix}", f"{crashed}{suffix}")
    assert holds_the_name(crashed)
    async with open_sqlite(crashed):
        await eventually(lambda: not holds_the_name(crashed))
