"""The standing connection by which a process holds its shards and hears of other processes' changes."""

import asyncio
import logging
from contextlib import suppress

import asyncpg

from db.database import Database, Statement, UnavailableDatabase, UnusableDatabase
from db.drivers.postgres_setup import connect_unchecked
from db.shards import Shards
from engine.ids import UserId

log = logging.getLogger(__name__)

_CHANNEL = "guildle_players"
_SHARD_LOCK, _SHARD_COUNT_LOCK = 1_736_000_002, 1_736_000_003
_CHECK_SECONDS = 10
_CLAIM_TRIES = 10


def announcement(sender: Shards, user_id: UserId) -> Statement:
    """Tells other processes that a player has changed. The sender is known by its first shard."""
    return Statement(f"SELECT pg_notify('{_CHANNEL}', :news)", {"news": f"{sender.ids[0]} {user_id}"})


def _hear(database: Database, news: str) -> None:
    """Passes on the news of a changed player, unless this process sent it."""
    sender, user_id = map(int, news.split())
    if sender not in database.shards.ids:
        database.on_player_changed(UserId(user_id))


async def _claim(connection: asyncpg.Connection, shards: Shards) -> None:
    """Locks the shards for as long as the connection lasts, so that a server belongs to one process."""
    await connection.execute("SELECT pg_advisory_lock_shared($1, $2)", _SHARD_COUNT_LOCK, shards.total)
    other_counts = """
        SELECT COUNT(*) FROM pg_locks
        WHERE locktype = 'advisory' AND classid = $1 AND objid <> $2
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    """
    if await connection.fetchval(other_counts, _SHARD_COUNT_LOCK, shards.total):
        raise UnusableDatabase("Another Guildle runs with a different GUILDLE_SHARD_COUNT: stop it first.")
    for shard in shards.ids:
        for _ in range(_CLAIM_TRIES):  # the lock of a process that has just died takes a moment to go
            if await connection.fetchval("SELECT pg_try_advisory_lock($1, $2)", _SHARD_LOCK, shard):
                break
            await asyncio.sleep(0.2)
        else:
            raise UnavailableDatabase(f"Another Guildle runs shard {shard} on this database: stop it first.")


async def keep_watch(url: str, database: Database, started: asyncio.Future[None]) -> None:
    """Holds the shards until it is cancelled, and connects again whenever the server is lost."""
    while True:
        lost = asyncio.Event()
        try:
            async with connect_unchecked(url) as connection:
                connection.add_termination_listener(lambda _, lost=lost: lost.set())
                await _claim(connection, database.shards)
                await connection.add_listener(_CHANNEL, lambda *news: _hear(database, news[-1]))
                if started.done():
                    log.info("PostgreSQL is back")
                    database.on_player_changed(None)
                else:
                    started.set_result(None)
                await _until_lost(connection, lost)
        except Exception as error:
            if not started.done():
                started.set_exception(error)
                return
            if isinstance(error, UnusableDatabase):
                database.taken_over.set_exception(error)
                return
            log.warning("Waiting for PostgreSQL: %s", error)
        await asyncio.sleep(1)


async def _until_lost(connection: asyncpg.Connection, lost: asyncio.Event) -> None:
    """Waits until the connection is lost. It keeps asking, since a server that vanishes gives no sign."""
    while not lost.is_set():
        await connection.execute("SELECT 1", timeout=_CHECK_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(lost.wait(), _CHECK_SECONDS)
