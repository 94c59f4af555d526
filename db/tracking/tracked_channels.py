"""The channels in which results are tracked, and when the bot last read them."""

import json

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId, ServerId
from engine.scope import Scope


async def by_server(database: Database) -> dict[ServerId, tuple[ChannelId, ...]]:
    """For each server in this process that tracks any."""
    sql = f"""
        SELECT id, tracked_channels FROM servers
        WHERE tracked_channels <> '[]' AND {database.shards.own("id")}
    """
    return {server_id: tuple(json.loads(channels)) for server_id, channels in await database.read(sql)}


async def last_watched(database: Database) -> dict[ServerId, int]:
    """When each of this process's servers was last known to be read."""
    sql = f"SELECT scope, seen_at FROM tracked_watches WHERE {database.shards.own('scope')}"
    return dict(await database.read(sql))


def note_watched(scope: Scope, now: int) -> Statement:
    return Statement(
        """
        INSERT INTO tracked_watches (scope, seen_at) VALUES (:scope, :now)
        ON CONFLICT (scope) DO UPDATE SET seen_at = :now
        """,
        {"scope": scope_key(scope), "now": now},
    )


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("tracked_watches", scope)
