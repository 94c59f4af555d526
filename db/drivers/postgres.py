"""The PostgreSQL driver. It is imported only when it is used, since asyncpg is an extra."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from db.database import EVENT_KEYS, Database, RepeatedEvent, Row, Statement
from db.drivers.postgres_setup import CONNECT_SECONDS, OUTAGES, bring_up_to_date, connect, plain_errors
from db.drivers.postgres_url import for_asyncpg
from db.drivers.postgres_watch import announcement, keep_watch
from db.shards import Shards
from engine.ids import UserId

_POOL_SIZE = 4
_QUERY_SECONDS = 10


@cache
def _numbered(sql: str) -> tuple[str, list[str]]:
    """Replaces a query's names with $1, $2 and so on, and returns it with those names in order."""
    names = list(dict.fromkeys(re.findall(r":(\w+)", sql)))
    return re.sub(r":(\w+)", lambda found: f"${names.index(found[1]) + 1}", sql), names


def _arguments(names: list[str], values: Mapping[str, object]) -> list[object]:
    return [values[name] for name in names]


class Postgres(Database):
    """A database on a pool that replaces lost connections, so the bot carries on when the server is back."""

    def __init__(self, pool: asyncpg.Pool, shards: Shards) -> None:
        super().__init__(shards)
        self._pool = pool

    async def read(self, sql: str, **values: object) -> list[Row]:
        return list(map(tuple, await self._fetch(sql, values)))

    async def read_dicts(self, sql: str, **values: object) -> list[dict[str, Any]]:
        return list(map(dict, await self._fetch(sql, values)))

    async def _fetch(self, sql: str, values: Mapping[str, object]) -> list[asyncpg.Record]:
        query, names = _numbered(sql)
        async with self._connection() as connection:
            return await connection.fetch(query, *_arguments(names, values))

    async def scrub(self) -> None:
        """Does nothing, since autovacuum reuses the space in its own time."""

    def announce_player(self, user_id: UserId) -> list[Statement]:
        return [announcement(self.shards, user_id)]

    def _is_outage(self, error: Exception) -> bool:
        return isinstance(error, OUTAGES)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator["PoolConnectionProxy[asyncpg.Record]"]:
        """Lends a connection, and cuts it if it stalls. asyncpg's own time-out waits on a frozen server."""
        async with self._pool.acquire(timeout=CONNECT_SECONDS) as connection:
            limit = asyncio.get_running_loop().call_later(_QUERY_SECONDS, connection.terminate)
            try:
                yield connection
            finally:
                limit.cancel()

    async def _commit(self, statements: list[Statement]) -> None:
        runs = [(*_numbered(sql), list(run)) for sql, run in groupby(statements, attrgetter("sql"))]
        try:
            async with self._connection() as connection, AsyncExitStack() as stack:
                if len(runs) > 1:  # one executemany is atomic by itself
                    await stack.enter_async_context(connection.transaction())
                for query, names, run in runs:
                    await connection.executemany(query, [_arguments(names, one.values) for one in run])
        except asyncpg.UniqueViolationError as error:
            if error.constraint_name in EVENT_KEYS:
                raise RepeatedEvent from error
            raise


async def _keep_as_is(connection: asyncpg.Connection) -> None:
    """Skips the reset of a used connection, and its round trip, since the queries leave no state behind."""


@asynccontextmanager
async def open_postgres(url: str, shards: Shards = Shards()) -> AsyncIterator[Postgres]:  # noqa: B008
    async with AsyncExitStack() as stack:
        with plain_errors():
            async with connect(url) as connection:
                await bring_up_to_date(connection)
            pool = await asyncpg.create_pool(
                for_asyncpg(url),
                min_size=1,
                max_size=_POOL_SIZE,
                timeout=CONNECT_SECONDS,
                reset=_keep_as_is,
            )
            stack.callback(pool.terminate)
            database, started = Postgres(pool, shards), asyncio.get_running_loop().create_future()
            watch = asyncio.create_task(keep_watch(url, database, started))
            stack.push_async_callback(asyncio.wait, [watch])
            stack.callback(watch.cancel)
            await started
        stack.push_async_callback(database.flush)
        yield database
