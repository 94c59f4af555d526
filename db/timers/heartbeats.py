"""When each shard was last known to be up, to tell an outage afterwards."""

from typing import NamedTuple

from db.database import Database, Statement


class Beat(NamedTuple):
    at: int  # by the clock
    sure_at: int | None  # what the time was at the least, whatever the clock said; None before schema 3


async def last(database: Database) -> dict[int, Beat]:
    rows = await database.read("SELECT shard, beat_at, sure_at FROM heartbeats")
    return {shard_id: Beat(at, sure_at) for shard_id, at, sure_at in rows}


def beat(shard_id: int, now: int, sure_at: int) -> Statement:
    return Statement(
        """
        INSERT INTO heartbeats (shard, beat_at, sure_at) VALUES (:shard, :now, :sure_at)
        ON CONFLICT (shard) DO UPDATE SET beat_at = :now, sure_at = :sure_at
        """,
        {"shard": shard_id, "now": now, "sure_at": sure_at},
    )


def probe() -> Statement:
    """A write that must reach the disk, in a row that belongs to no shard."""
    return Statement(
        """
        INSERT INTO heartbeats (shard, beat_at) VALUES (-1, 0)
        ON CONFLICT (shard) DO UPDATE SET beat_at = heartbeats.beat_at + 1
        """,
        {},
    )
