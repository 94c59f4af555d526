"""Backups of an SQLite database, and restoring one."""

from datetime import UTC, date, datetime
from pathlib import Path

from db.database import UnusableDatabase
from db.drivers import sqlite_file

_DATE = "????-??-??"
_SIDE_FILES = ("", "-wal", "-shm")


async def take(database: Path, target: Path) -> None:
    with sqlite_file.plain_errors(database):
        if not await sqlite_file.inspect(database, thorough=False):
            raise UnusableDatabase(f"There is no database at {database} yet: check GUILDLE_DATABASE.")
    with sqlite_file.plain_errors(target):
        if target.exists():  # noqa: ASYNC240
            raise UnusableDatabase(f"{target} exists already: name a new file.")
        await sqlite_file.snapshot(database, target)


async def daily(database: Path, today: date, keep: int) -> Path | None:
    """Makes today's backup unless it exists. Older ones go only after it has succeeded."""
    target = _new_name(database, f"{today}.db")
    if sqlite_file.size(target):
        return None
    await sqlite_file.snapshot(database, target)
    _rotate(target, keep)
    return target


async def before_migration(database: Path, version: int) -> None:
    await sqlite_file.snapshot(
        database, _new_name(database, f"{datetime.now(UTC).date()}-schema-{version}.db")
    )


async def restore(database: Path, backup: Path) -> Path | None:
    """Puts a checked backup in place, and returns where the file that it replaced is kept."""
    with sqlite_file.plain_errors(backup):
        if not await sqlite_file.inspect(backup, thorough=True):
            raise UnusableDatabase(f"{backup} is missing or empty: name a backup of Guildle's.")
    with sqlite_file.plain_errors(database), sqlite_file.claim(database):
        incoming = database.with_name(f"{database.name}.incoming")
        await sqlite_file.snapshot(backup, incoming)
        return _swap(database, incoming)


def _new_name(database: Path, name: str) -> Path:
    sqlite_file.backups_folder(database).mkdir(0o700, exist_ok=True)
    return sqlite_file.backups_folder(database) / name


def _rotate(newest: Path, keep: int) -> None:
    """By count, not age, so that a bot that was off for a month still has a week of history."""
    folder = newest.parent
    oldest_kept = sorted(file for file in folder.glob(f"{_DATE}.db") if file <= newest)[-keep:][0].stem
    for pattern in (f"{_DATE}.db", f"{_DATE}-schema-*.db", "*.partial"):
        for old in folder.glob(pattern):
            if old.name < oldest_kept:
                old.unlink()


def _swap(database: Path, incoming: Path) -> Path | None:
    """The old file is moved rather than copied, since it may be damaged. Its log goes with it."""
    kept = database.with_name(f"{database.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    existed = database.exists()
    for suffix in _SIDE_FILES:
        if (old := Path(f"{database}{suffix}")).exists():
            old.rename(f"{kept}{suffix}")
    incoming.rename(database)
    return kept if existed else None
