"""How far the history of each tracked channel has been read and stored."""

from typing import NamedTuple

from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId, ServerId
from engine.scope import Scope

_CHANNEL = "scope = :scope AND channel_id = :channel"


class Mark(NamedTuple):
    server_id: ServerId
    channel_id: ChannelId
    read_to: int  # a message's id, or an id for the time when tracking began


async def of_this_process(database: Database) -> list[Mark]:
    sql = f"SELECT scope, channel_id, read_to FROM tracked_marks WHERE {database.shards.own('scope')}"
    return await database.read_as(Mark, sql)


def add(scope: Scope, channel_id: ChannelId, read_to: int) -> Statement:
    sql = """
        INSERT INTO tracked_marks (scope, channel_id, read_to) VALUES (:scope, :channel, :read_to)
        ON CONFLICT (scope, channel_id) DO UPDATE SET read_to = :read_to
    """
    return Statement(sql, {"scope": scope_key(scope), "channel": channel_id, "read_to": read_to})


def advance(mark: Mark, read_to: int) -> Statement:
    sql = f"UPDATE tracked_marks SET read_to = :read_to WHERE {_CHANNEL} AND read_to < :read_to"
    return Statement(sql, {"scope": mark.server_id, "channel": mark.channel_id, "read_to": read_to})


def remove(scope: Scope, channel_id: ChannelId) -> Statement:
    sql = f"DELETE FROM tracked_marks WHERE {_CHANNEL}"
    return Statement(sql, {"scope": scope_key(scope), "channel": channel_id})
