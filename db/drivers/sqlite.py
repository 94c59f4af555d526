"""The SQLite driver: one connection that writes, one that reads, and one that reads for long work."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, cast

import aiosqlite

from db.database import EVENT_KEYS, Database, RepeatedEvent, Row, Statement
from db.drivers import backups, migrate, sqlite_file
from db.shards import Shards
from engine.ids import UserId

log = logging.getLogger(__name__)

_WRITER_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
"""
_READER_SETTINGS = "PRAGMA query_only = ON;"
# The bulk reader also empties the log, and no write is made while it waits for the readers to let go of that.
_BULK_READER_SETTINGS = f"{_READER_SETTINGS} PRAGMA busy_timeout = 10;"
_SCRUB_AGAIN_SECONDS, _SCRUB_AWAITED_SECONDS = 0.25, 1
_TAKEN_KEY = "UNIQUE constraint failed: "
_OUTAGES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)

sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")


class SQLite(Database):
    def __init__(
        self,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        bulk_reader: aiosqlite.Connection,
        shards: Shards,
    ) -> None:
        super().__init__(shards)
        self._writer, self._reader, self._bulk_reader = writer, reader, bulk_reader
        self._reading_bulk = asyncio.Lock()  # a cursor that is open would hold later reads to its moment
        self._scrubber: asyncio.Task[None] | None = None

    async def read(self, sql: str, **values: object) -> list[Row]:
        return cast("list[Row]", await self._reader.execute_fetchall(sql, values))

    async def read_bulk(self, sql: str, **values: object) -> list[Row]:
        async with self._reading_bulk:
            return cast("list[Row]", await self._bulk_reader.execute_fetchall(sql, values))

    async def read_dicts(self, sql: str, **values: object) -> list[dict[str, Any]]:
        async with self._reading_bulk, self._bulk_reader.execute(sql, values) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]

    async def scrub(self) -> None:
        """Empties the log, which holds deleted text. While a backup reads it, that goes on afterwards."""
        await asyncio.wait([self.start_scrubbing()], timeout=_SCRUB_AWAITED_SECONDS)

    def start_scrubbing(self) -> asyncio.Task[None]:
        if self._scrubber is None or self._scrubber.done():
            self._scrubber = asyncio.create_task(self._scrub_when_free())
        return self._scrubber

    async def stop_scrubbing(self) -> None:
        if self._scrubber:
            self._scrubber.cancel()
            await asyncio.wait([self._scrubber])

    async def _scrub_when_free(self) -> None:
        try:
            while not await self._empty_log():  # noqa: ASYNC110  (another process gives no sign)
                await asyncio.sleep(_SCRUB_AGAIN_SECONDS)
        except sqlite3.Error as error:
            log.warning("Could not empty the database's log: %s", error)

    async def _empty_log(self) -> bool:
        """Empties the write-ahead log. Returns False if someone is still reading it."""
        async with self._reading_bulk:
            # The copying is the slow part, and writes go on beside it.
            await self._bulk_reader.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")
            async with self._writing:
                [(busy, _, _)] = await self._bulk_reader.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    def announce_player(self, user_id: UserId) -> list[Statement]:
        return []  # there is no other process

    def _is_outage(self, error: Exception) -> bool:
        return sqlite_file.primary_code(error) in _OUTAGES

    async def _commit(self, statements: list[Statement]) -> None:
        try:
            if len(statements) == 1:  # atomic by itself, for one trip to the database's thread
                await self._writer.execute_fetchall(*statements[0])
            else:
                await self._transact(statements)
        except sqlite3.IntegrityError as error:
            if str(error).removeprefix(_TAKEN_KEY).replace(".", "_") in EVENT_KEYS:
                raise RepeatedEvent from error
            raise

    async def _transact(self, statements: list[Statement]) -> None:
        try:
            await self._writer.execute_fetchall("BEGIN IMMEDIATE")
            for sql, run in groupby(statements, attrgetter("sql")):
                cursor = await self._writer.executemany(sql, [statement.values for statement in run])
                await cursor.close()  # left to be freed, it would reset its statement from the wrong thread
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise


@asynccontextmanager
async def open_sqlite(path: Path, shards: Shards = Shards()) -> AsyncIterator[SQLite]:  # noqa: B008
    """Opens the database at `path` for this process alone, making or migrating it as needed."""
    async with AsyncExitStack() as stack:
        with sqlite_file.plain_errors(path):
            stack.enter_context(sqlite_file.claim(path))
            version = await sqlite_file.prepare(path)
            if not version:
                sqlite_file.make_private(path)
            elif migrate.scripts_after(version):
                await backups.before_migration(path, version)
        yield await stack.enter_async_context(connect_sqlite(path, version, shards))


@asynccontextmanager
async def connect_sqlite(path: Path, version: int, shards: Shards = Shards()) -> AsyncIterator[SQLite]:  # noqa: B008
    """Connects to a file that is claimed and checked already, and migrates it from that version."""
    scripts = migrate.scripts_after(version)
    async with AsyncExitStack() as stack:
        with sqlite_file.plain_errors(path):
            writer = await stack.enter_async_context(_connect(path))
            await writer.executescript(_WRITER_SETTINGS)
            for script in scripts:
                await writer.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")
            if scripts:  # the log has grown by all that they wrote
                await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            reader = await stack.enter_async_context(_connect(path))
            await reader.executescript(_READER_SETTINGS)
            bulk_reader = await stack.enter_async_context(_connect(path))
            await bulk_reader.executescript(_BULK_READER_SETTINGS)
        database = SQLite(writer, reader, bulk_reader, shards)
        stack.push_async_callback(database.stop_scrubbing)
        if sqlite_file.size(Path(f"{path}-wal")):  # the last run may have ended before it could empty the log
            database.start_scrubbing()
        stack.push_async_callback(database.flush)
        yield database


def _connect(path: Path) -> aiosqlite.Connection:
    """Opens a connection that gives up on another program's lock in time to answer an interaction."""
    return aiosqlite.connect(path, isolation_level=None, timeout=1, detect_types=sqlite3.PARSE_DECLTYPES)
