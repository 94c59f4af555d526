import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from db.database import UnusableDatabase
from db.drivers import backups
from db.drivers.sqlite import open_sqlite
from db.drivers.sqlite_file import backups_folder

FIRST = date(2027, 1, 1)


@pytest.fixture
async def path(tmp_path):
    async with open_sqlite(tmp_path / "bot.db"):
        return tmp_path / "bot.db"


def kept(path):
    return sorted(file.name for file in backups_folder(path).iterdir())


async def test_they_rotate_by_count_and_spare_other_files(path):
    await backups.daily(path, FIRST, keep=3)
    for name in ("2027-01-01-schema-1.db", "2020-mine.db"):
        (backups_folder(path) / name).write_text("kept by hand")
    made = [await backups.daily(path, FIRST + timedelta(days), keep=3) for days in (1, 2, 2, 40)]
    assert made[2] is None
    assert kept(path) == ["2020-mine.db", "2027-01-02.db", "2027-01-03.db", "2027-02-10.db"]
    assert made[3].stat().st_mode & 0o077 == 0


async def test_a_failed_backup_removes_no_good_one(path):
    await backups.daily(path, FIRST, keep=1)
    path.write_bytes(b"junk" * 1000)
    with pytest.raises(Exception, match="not a database"):
        await backups.daily(path, FIRST + timedelta(1), keep=1)
    assert kept(path) == ["2027-01-01.db"]


async def test_damage_that_copies_cleanly_makes_no_backup(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO players VALUES (1, 0x1122334455667788, 'name', NULL)")
    user = bytes.fromhex("1122334455667788")
    path.write_bytes(path.read_bytes().replace(user, user[::-1], 1))  # the table now disagrees with its index
    with pytest.raises(UnusableDatabase, match="damaged"):
        await backups.daily(path, FIRST, keep=1)
    assert kept(path) == []
