"""Backups of an SQLite database, and restoring one."""

import asyncio
import shutil
import sqlite3
from datetime import UTC, date, datetime
from pathlib import Path

from db.database import UnusableDatabase
from db.drivers import drafts, rotation, sqlite_file


async def take(database: Path, target: Path) -> None:
    with sqlite_file.plain_errors(database):
        if not await sqlite_file.inspect(database, thorough=False):
            raise UnusableDatabase(f"There is no database at {database} yet: check GUILDLE_DATABASE.")
    with sqlite_file.plain_errors(target):
        if target.exists():  # noqa: ASYNC240
            raise UnusableDatabase(f"{target} exists already: name a new file.")
        drafts.clear_abandoned(target.parent)
        await sqlite_file.snapshot(database, target)


async def daily(database: Path, today: date, keep: int) -> Path | None:
    """Makes today's backup unless that is the latest. Older ones go only after it has succeeded."""
    folder = sqlite_file.backups_folder(database)
    if not rotation.is_due(rotation.history(folder), today):
        return None
    made = await _add_to_folder(database, today)
    for old in rotation.surplus(rotation.history(folder), keep):
        old.path.unlink()
    return made


async def before_migration(database: Path, version: int) -> None:
    """Backs up a database of an older schema. A migration that keeps failing leaves only its latest copy."""
    made = await _add_to_folder(database, datetime.now(UTC).date(), version)
    for backup in rotation.history(made.parent):
        if backup.schema == version and backup.path != made:
            backup.path.unlink()


async def _add_to_folder(database: Path, today: date, schema: int | None = None) -> Path:
    folder = sqlite_file.backups_folder(database)
    folder.mkdir(0o700, exist_ok=True)
    target = folder / rotation.next_name(rotation.history(folder), today, schema)
    await sqlite_file.snapshot(database, target)
    return target


async def restore(database: Path, backup: Path) -> Path | None:
    """Puts a checked backup in place, and returns where the file that it replaced is kept.

    Until the one rename at its end, the old database stays where it is, with all of its games.
    """
    with sqlite_file.plain_errors(backup):
        if not await sqlite_file.stored_version(backup, thorough=True):
            raise UnusableDatabase(f"{backup} is missing or empty: name a backup of Guildle's.")
    with sqlite_file.plain_errors(database), sqlite_file.claim(database):
        incoming = sqlite_file.incoming_file(database)
        await sqlite_file.snapshot(backup, incoming)
        kept = await _keep_copy(database)
        await _remove_logs(database)
        await drafts.move(incoming, database)
        return kept


async def _keep_copy(database: Path) -> Path | None:
    """Copies the file byte for byte, since it may be damaged. Its log goes first, so no copy lacks it."""
    kept = database.with_name(f"{database.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    for suffix in ("-wal", ""):
        if sqlite_file.size(old := Path(f"{database}{suffix}")):
            async with drafts.draft_of(Path(f"{kept}{suffix}")) as draft:
                await asyncio.to_thread(shutil.copyfile, old, draft)
    return kept if kept.exists() else None


async def _remove_logs(database: Path) -> None:
    """Folds the old file's logs into it and removes them, or SQLite would apply them to the backup."""
    try:
        if sqlite_file.size(database):
            await sqlite_file.fold_in_logs(database)
    except sqlite3.DatabaseError as error:
        if not sqlite_file.is_damage(error):
            raise
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)  # noqa: ASYNC240
