import asyncio
import sqlite3
from contextlib import closing

import pytest

from db.database import Statement, UnusableDatabase
from db.drivers.sqlite import open_sqlite


@pytest.fixture
async def path(tmp_path):
    async with open_sqlite(tmp_path / "test.db"):
        yield tmp_path / "test.db"


async def test_a_full_disk_is_an_outage_until_a_write_succeeds(tmp_path):
    def note(text):
        return Statement("INSERT INTO notes VALUES (:text)", {"text": text})

    async with open_sqlite(tmp_path / "test.db") as database:
        await database.write(Statement("CREATE TABLE notes (text TEXT)", {}))
        await database.write(Statement("PRAGMA max_page_count = 1", {}))  # it may grow no further
        writes = [database.write(note("short")), database.write(note("long" * 1_000_000))]
        failures = await asyncio.gather(*writes, return_exceptions=True)
        assert [failure.sqlite_errorname for failure in failures] == ["SQLITE_FULL"] * 2
        assert database.failing
        await database.write(note("later"))
        assert (database.failing, await database.read_column("SELECT text FROM notes")) == (False, ["later"])


async def test_a_second_bot_is_refused(path):
    with pytest.raises(UnusableDatabase, match="Another Guildle"):
        async with open_sqlite(path):
            pass


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE guildle_schema (version); INSERT INTO guildle_schema VALUES (999)", "newer Guildle"),
        ("CREATE TABLE recipes (name)", "another program"),
        ("", "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_to_change_is_left_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    if script:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        path.write_text("a shopping list\n" * 200)
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=cause):
        async with open_sqlite(path):
            pass
    assert path.read_bytes() == before


async def test_a_new_database_is_its_owners_alone(path):
    assert path.stat().st_mode & 0o077 == 0
