import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from db.database import UnusableDatabase
from db.drivers import backups, migrate
from db.drivers.sqlite import open_sqlite
from db.drivers.sqlite_file import backups_folder

FIRST = date(2027, 1, 1)


@pytest.fixture
async def path(tmp_path):
    async with open_sqlite(tmp_path / "bot.db"):
        return tmp_path / "bot.db"


def kept(path):
    return sorted(file.name for file in backups_folder(path).iterdir())


async def back_up_on(path, days, keep):
    return [await backups.daily(path, FIRST + timedelta(day), keep) for day in days]


def days_kept(path):
    return [(date.fromisoformat(name[6:16]) - FIRST).days for name in kept(path)]


async def test_they_rotate_by_count_and_spare_other_files(path):
    backups_folder(path).mkdir()
    for name in (
        "00001-2026-12-31.db",
        "00002-2027-01-01-schema-1.db",
        "00003-2027-01-01.db",
        "2020-mine.db",
    ):
        (backups_folder(path) / name).write_text("an earlier file")
    made = await back_up_on(path, (0, 1, 2, 2, 3), keep=2)
    assert [file and file.name for file in made] == [
        None,
        "00004-2027-01-02.db",
        "00005-2027-01-03.db",
        None,
        "00006-2027-01-04.db",
    ]
    assert kept(path) == ["00005-2027-01-03.db", "00006-2027-01-04.db", "2020-mine.db"]
    assert made[-1].stat().st_mode & 0o077 == 0


async def test_a_bot_that_runs_once_a_week_keeps_as_many(path):
    await back_up_on(path, range(0, 49, 7), keep=2)
    assert days_kept(path) == [35, 42]


async def test_the_copy_from_before_a_migration_outlasts_the_next_backup_whatever_its_date(path):
    await back_up_on(path, [36_500], keep=1)
    await backups.before_migration(path, 1)
    await back_up_on(path, [36_501], keep=1)
    assert [name.endswith("-schema-1.db") for name in kept(path)] == [True, False]
    await back_up_on(path, [36_502], keep=1)
    assert days_kept(path) == [36_502]


async def test_a_migration_that_keeps_failing_leaves_one_backup_for_each_format(path, tmp_path, monkeypatch):
    (sound := tmp_path / "sound.sql").write_text("CREATE TABLE added (id INTEGER);")
    (failing := tmp_path / "failing.sql").write_text("SELECT * FROM missing;")
    version = len(migrate.MIGRATIONS)
    monkeypatch.setattr(migrate, "MIGRATIONS", [*migrate.MIGRATIONS, sound, failing])
    for _ in range(4):
        with pytest.raises(UnusableDatabase, match="no such table"):
            async with open_sqlite(path):
                pass
    assert [(name[:5], name[17:]) for name in kept(path)] == [
        ("00001", f"schema-{version}.db"),
        ("00004", f"schema-{version + 1}.db"),
    ]


async def test_a_failed_backup_removes_no_good_one(path):
    await backups.daily(path, FIRST, keep=1)
    path.write_bytes(b"junk" * 1000)
    with pytest.raises(Exception, match="not a database"):
        await backups.daily(path, FIRST + timedelta(1), keep=1)
    assert kept(path) == ["00001-2027-01-01.db"]


async def test_damage_that_copies_cleanly_makes_no_backup(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO players VALUES (1, 0x1122334455667788, 'name', NULL)")
    user = bytes.fromhex("1122334455667788")
    path.write_bytes(path.read_bytes().replace(user, user[::-1], 1))  # the table now disagrees with its index
    with pytest.raises(UnusableDatabase, match="damaged"):
        await backups.daily(path, FIRST, keep=1)
    assert kept(path) == []
