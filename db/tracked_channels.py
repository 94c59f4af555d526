"""The channels in which results are tracked. They are stored with their servers' settings."""

import json

from db.database import Database
from engine.ids import ChannelId, ServerId


async def by_server(database: Database) -> dict[ServerId, tuple[ChannelId, ...]]:
    """For each server in this process that tracks any."""
    sql = f"""
        SELECT id, tracked_channels FROM servers
        WHERE tracked_channels <> '[]' AND {database.shards.own("id")}
    """
    return {server_id: tuple(json.loads(channels)) for server_id, channels in await database.read(sql)}
