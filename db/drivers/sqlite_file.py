"""An SQLite database as a file: claiming it, checking it without changing it, and copying it."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from db.database import UnavailableDatabase, UnusableDatabase
from db.drivers.migrate import VERSION_QUERY, VERSION_TABLE, known_version

# A full check reads every page, which would hold up the start of a large bot.
_CHECKED_AT_START_BYTES = 20_000_000
_SMALLEST_DATABASE = 512
_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def primary_code(error: Exception) -> int:
    """SQLite's code for the kind of error, without the detail in its upper bits."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise UnusableDatabase(f"Another Guildle is using {path}: stop it first.") from None
    except (OSError, sqlite3.Error) as error:
        code = primary_code(error)
        if code in _DAMAGE:
            raise _damaged(path, error) from None
        if code in _PASSING:
            raise UnavailableDatabase(
                f"Cannot use {path} ({error}): free some space, or close what has it open."
            ) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableDatabase(f"Cannot use {path} ({cause}): check the path and its permissions.") from None


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Two bots on one file would each trust their own memory of the games."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder: set GUILDLE_DATABASE to a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path.resolve()}.lock", blocking=False):
        yield


def make_private(path: Path) -> None:
    """It will hold the answers of open games."""
    path.touch(0o600)


@asynccontextmanager
async def read_only(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Such a connection never checkpoints, so it is safe beside a running bot."""
    async with aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True) as connection:  # noqa: ASYNC240
        try:
            yield connection
        finally:
            await connection.interrupt()  # a bot that is stopping does not wait for a backup


def size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def backups_folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def _is_new(path: Path) -> bool:
    """SQLite would take a file that has been cut to a few bytes for a new one."""
    used_before = size(Path(f"{path}-wal")) or backups_folder(path).exists()
    if path.exists() and size(path) < _SMALLEST_DATABASE and (size(path) or used_before):
        raise _damaged(path, "it has been cut short")
    return not size(path)


async def inspect(path: Path, *, thorough: bool) -> int:
    """How many migrations the file has had, 0 if it is new. Refuses one that this code must not touch."""
    if _is_new(path):
        return 0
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
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    make_private(partial)
    try:
        async with read_only(path) as source:
            await source.execute("VACUUM INTO ?", [str(partial)])
        async with read_only(partial) as copy:
            await _check(copy, path)  # VACUUM copies damage without a word
        with partial.open("r+b") as file:
            await asyncio.to_thread(os.fsync, file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _damaged(path: Path, cause: object) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is damaged ({cause}): put a sound backup in its place with `guildle restore`."
    )
