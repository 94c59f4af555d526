"""Makes backups of an SQLite database."""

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
