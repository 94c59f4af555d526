"""The SQLite driver: one connection that writes, and one that reads."""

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

_WRITER_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    PRAGMA cache_size = -1000;
"""
# Every commit empties the reader's cache, so a large one would only hold memory.
_READER_SETTINGS = "PRAGMA query_only = ON; PRAGMA cache_size = -250;"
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
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, shards: Shards) -> None:
        super().__init__(shards)
        self._writer, self._reader = writer, reader

    async def read(self, sql: str, **values: object) -> list[Row]:
        return cast("list[Row]", await self._reader.execute_fetchall(sql, values))

    async def read_dicts(self, sql: str, **values: object) -> list[dict[str, Any]]:
        async with self._reader.execute(sql, values) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]

    async def scrub(self) -> None:
        """Deleted text stays in the write-ahead log until that is emptied."""
        async with self._writing:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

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
    """The database at `path`, made or migrated as needed, for this process alone."""
    async with AsyncExitStack() as stack:
        with sqlite_file.plain_errors(path):
            stack.enter_context(sqlite_file.claim(path))
            version = await sqlite_file.inspect(path, thorough=False)
            scripts = migrate.scripts_after(version)
            if version and scripts:
                await backups.before_migration(path, version)
            if not version:
                sqlite_file.make_private(path)
            writer = await stack.enter_async_context(_connect(path))
            await writer.executescript(_WRITER_SETTINGS)
            for script in scripts:
                await writer.executescript(f"BEGIN IMMEDIATE; {script} COMMIT;")
            if scripts:  # the log has grown by all that they wrote
                await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            reader = await stack.enter_async_context(_connect(path))
            await reader.executescript(_READER_SETTINGS)
        database = SQLite(writer, reader, shards)
        stack.push_async_callback(database.flush)
        yield database


def _connect(path: Path) -> aiosqlite.Connection:
    """It waits for another program's lock only so long that an interaction can still be answered."""
    return aiosqlite.connect(path, isolation_level=None, timeout=1, detect_types=sqlite3.PARSE_DECLTYPES)
