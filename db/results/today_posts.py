"""Where each server's latest Today posts are, and what they show."""

from datetime import date
from typing import NamedTuple

from db import personal
from db.database import Database, Statement
from engine.ids import ChannelId, MessageId, ServerId
from engine.scope import Scope


class TodayPost(NamedTuple):
    server_id: ServerId
    day: date
    channel_id: ChannelId
    sent_at: int
    message_id: MessageId | None = None  # without one, it may or may not have reached its channel
    checksum: int | None = None


async def of_server(database: Database, server_id: ServerId) -> dict[date, TodayPost]:
    sql = "SELECT day, channel_id, sent_at, message_id, checksum FROM today_posts WHERE server_id = :server"
    rows = await database.read(sql, server=server_id)
    posts = (TodayPost(server_id, date.fromisoformat(day), *rest) for day, *rest in rows)
    return {post.day: post for post in posts}


async def servers_with_results(database: Database, since: date) -> list[ServerId]:
    """This process's servers that have a channel for the post, and a daily result since that day."""
    rows = await database.read_bulk(
        f"""
        SELECT id FROM servers
        WHERE COALESCE(today_channel_id, recap_channel_id) IS NOT NULL AND {database.shards.own("id")}
          AND EXISTS (
            SELECT 1 FROM results
            WHERE scope = servers.id AND ladder <> 'free' AND ladder IN ('daily', 'nyt') AND day >= :since
          )
        """,
        since=since.isoformat(),
    )
    return [server_id for (server_id,) in rows]


def save(post: TodayPost) -> Statement:
    return Statement(
        """
        INSERT INTO today_posts (server_id, day, channel_id, sent_at, message_id, checksum)
        VALUES (:server_id, :day, :channel_id, :sent_at, :message_id, :checksum)
        ON CONFLICT (server_id, day) DO UPDATE
        SET channel_id = :channel_id, sent_at = :sent_at, message_id = :message_id, checksum = :checksum
        """,
        post._asdict() | {"day": post.day.isoformat()},
    )


def remove(post: TodayPost) -> Statement:
    sql = "DELETE FROM today_posts WHERE server_id = :server AND day = :day"
    return Statement(sql, {"server": post.server_id, "day": post.day.isoformat()})


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("today_posts", scope, "server_id")
