"""Puts a backup in the place of an SQLite database."""

import asyncio
import shutil
import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from db.database import UnusableDatabase
from db.drivers import drafts, sqlite_file
from db.drivers.sqlite import connect_sqlite
from db.personal import Records
from db.tracking import exclusions


class Restored(NamedTuple):
    kept: Path | None  # the copy of the database that was replaced
    # How many players' later erasures and opt-outs apply again, or None if those could not be read.
    carried_over: int | None


async def restore(database: Path, backup: Path) -> Restored:
    """Puts a checked backup in place, with the erasures and opt-outs that were made after it.

    Until the one rename at its end, the old database stays where it is, with all of its games.
    """
    with sqlite_file.plain_errors(backup):
        version = await sqlite_file.stored_version(backup, thorough=True)
    if not version:
        raise UnusableDatabase(f"{backup} is missing or empty: name a backup of Guildle's.")
    with sqlite_file.plain_errors(database), sqlite_file.claim(database):
        incoming = sqlite_file.incoming_file(database)
        await _make_self_contained(incoming)  # of a restore that was killed
        await sqlite_file.snapshot(backup, incoming)
        carried_over = await _carry_over(await _exclusions_in(database), incoming, version)
        kept = await _keep_copy(database)
        await _make_self_contained(database)
        await drafts.move(incoming, database)
        return Restored(kept, carried_over)


async def _exclusions_in(database: Path) -> Records | None:
    """Reads who has erased their data or opted out. Returns None if the file cannot tell."""
    try:
        async with sqlite_file.read_only(database) as connection:
            connection.row_factory = sqlite3.Row
            return list(
                map(dict, await connection.execute_fetchall("SELECT * FROM tracked_bars WHERE scope = 0"))
            )
    except sqlite3.Error:
        return None


async def _carry_over(rows: Records | None, incoming: Path, version: int) -> int | None:
    if not rows:
        return None if rows is None else 0
    async with connect_sqlite(incoming, version) as restored:
        count = await exclusions.carry_over(restored, rows)
    await _make_self_contained(incoming)
    return count


async def _keep_copy(database: Path) -> Path | None:
    """Copies the file byte for byte, since it may be damaged. Its log goes first, so no copy lacks it."""
    kept = database.with_name(f"{database.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    for suffix in ("-wal", ""):
        if sqlite_file.size(old := Path(f"{database}{suffix}")):
            async with drafts.draft_of(Path(f"{kept}{suffix}")) as draft:
                await asyncio.to_thread(shutil.copyfile, old, draft)
    return kept if kept.exists() else None


async def _make_self_contained(database: Path) -> None:
    """Folds a file's logs into it and removes them, since they would not follow it through a rename."""
    try:
        if sqlite_file.size(database):
            await sqlite_file.fold_in_logs(database)
    except sqlite3.DatabaseError as error:
        if not sqlite_file.is_damage(error):
            raise
    sqlite_file.remove_logs(database)
