"""An SQLite database as a file: claiming it, checking it without changing it, and copying it."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from glob import escape
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from db.database import UnavailableDatabase, UnusableDatabase
from db.drivers import drafts
from db.drivers.migrate import VERSION_QUERY, VERSION_TABLE, known_version

# A full check reads every page, which would hold up the start of a large bot.
_CHECKED_AT_START_BYTES = 20_000_000
_SMALLEST_DATABASE = 512
_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def primary_code(error: Exception) -> int:
    """Returns SQLite's code for the kind of error, without the detail in its upper bits."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    return primary_code(error) in _DAMAGE


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise UnusableDatabase(f"Another Guildle is using {path}: stop it first.") from None
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise _damaged(path, error) from None
        if primary_code(error) in _PASSING:
            raise UnavailableDatabase(
                f"Cannot use {path} ({error}): free some space, or close what has it open."
            ) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableDatabase(f"Cannot use {path} ({cause}): check the path and its permissions.") from None


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Locks the file for this process. Two bots on it would each trust their own memory of the games."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder: set GUILDLE_DATABASE to a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path.resolve()}.lock", blocking=False):
        yield


def make_private(path: Path) -> None:
    """Creates the file for its owner alone, since it will hold the answers of open games."""
    path.touch(0o600)


@asynccontextmanager
async def read_only(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Opens a connection that never checkpoints, and so is safe beside a running bot."""
    async with aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True) as connection:  # noqa: ASYNC240
        try:
            yield connection
        finally:
            await connection.interrupt()  # a bot that is stopping does not wait for a backup


def size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def backups_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def incoming_file(database: Path) -> Path:
    """Returns the path at which a restore gets the backup ready."""
    return database.with_name(f"{database.name}.incoming")


async def prepare(path: Path) -> int:
    """Inspects the file for the start that has claimed it, and clears up after any killed process."""
    if Path(f"{path}-journal").exists() and size(path):  # noqa: ASYNC240
        await fold_in_logs(path)  # killed as it switched to WAL, which a reader cannot undo
    version = await inspect(path, thorough=False)
    remove_logs(incoming_file(path))
    incoming_file(path).unlink(missing_ok=True)
    drafts.clear(path.parent, f"{escape(path.name)}.*")
    drafts.clear(backups_folder(path), "*")
    return version


def remove_logs(path: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


async def fold_in_logs(path: Path) -> None:
    """Makes the file whole by itself, so that it needs neither its journal nor its write-ahead log."""
    async with aiosqlite.connect(path, timeout=1) as connection:
        [(busy, _, _)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise UnavailableDatabase(f"Another program has {path} open: close it first.")


async def inspect(path: Path, *, thorough: bool) -> int:
    """Counts the file's migrations, 0 if it is new. Refuses one that this code must not touch."""
    version = await stored_version(path, thorough=thorough)
    if not version and (found := _signs_of_use(path)):
        state = "damaged (it is empty)" if path.exists() else "missing"  # noqa: ASYNC240
        raise UnusableDatabase(
            f"{path} is {state}, and a used database's files are beside it ({', '.join(found)}): "
            "put a backup in its place with `guildle restore FILE`, "
            "or move those files away to start afresh."
        )
    return version


def _signs_of_use(path: Path) -> list[str]:
    """Names the files beside a new database that no first start leaves, even if it is killed."""
    patterns = [".replaced-*", ".incoming*", ".backups/*.db"]
    if not size(path):  # a first start writes to the file before it opens a log
        patterns += ["-wal", "-shm"]
    found = [file for pattern in patterns for file in path.parent.glob(escape(path.name) + pattern)]
    return sorted({file.relative_to(path.parent).parts[0] for file in found})


async def stored_version(path: Path, *, thorough: bool) -> int:
    """Returns how many migrations the file has had, without looking at the files beside it."""
    if not size(path):
        return 0
    if size(path) < _SMALLEST_DATABASE:  # SQLite would take it for a new one
        raise _damaged(path, "it has been cut short")
    async with read_only(path) as connection:
        tables = {name for (name,) in await connection.execute_fetchall("SELECT name FROM sqlite_master")}
        if not tables:
            return 0
        [(version,)] = await connection.execute_fetchall(VERSION_QUERY) if VERSION_TABLE in tables else [(0,)]
        if not version:
            raise UnusableDatabase(f"{path} belongs to another program: name a file of Guildle's.")
        if thorough or size(path) < _CHECKED_AT_START_BYTES:
            await _check(connection, path)
    return known_version(version, path)


async def _check(connection: aiosqlite.Connection, blamed: Path) -> None:
    [(verdict,)] = await connection.execute_fetchall("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise _damaged(blamed, verdict.splitlines()[-1])


async def snapshot(path: Path, target: Path) -> None:
    """Writes a consistent copy, even while the bot runs. `target` appears only once it is whole."""
    async with drafts.draft_of(target) as draft:
        async with read_only(path) as source:
            await source.execute("VACUUM INTO ?", [str(draft)])
        async with read_only(draft) as copy:
            await _check(copy, path)  # VACUUM copies damage without a word


def _damaged(path: Path, cause: object) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is damaged ({cause}): put a sound backup in its place with `guildle restore`."
    )
