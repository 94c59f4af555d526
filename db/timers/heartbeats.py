"""When each shard was last known to be up, to tell an outage afterwards."""

from db.database import Database, Statement


async def last(database: Database) -> dict[int, int]:
    """Returns the time of each shard's last beat."""
    return dict(await database.read("SELECT shard, beat_at FROM heartbeats"))


def beat(shard_id: int, now: int) -> Statement:
    return Statement(
        """
        INSERT INTO heartbeats (shard, beat_at) VALUES (:shard, :now)
        ON CONFLICT (shard) DO UPDATE SET beat_at = :now
        """,
        {"shard": shard_id, "now": now},
    )


def probe() -> Statement:
    """Makes a write that must reach the disk, in a row that belongs to no shard."""
    return Statement(
        """
        INSERT INTO heartbeats (shard, beat_at) VALUES (-1, 0)
        ON CONFLICT (shard) DO UPDATE SET beat_at = heartbeats.beat_at + 1
        """,
        {},
    )
