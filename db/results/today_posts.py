"""Where each recent daily's Today post is, and what it shows."""

from typing import NamedTuple

from db import personal
from db.database import Database, Statement
from engine.ids import ChannelId, MessageId, PuzzleId, ServerId
from engine.scope import Scope


class TodayPost(NamedTuple):
    puzzle_id: PuzzleId
    server_id: ServerId
    channel_id: ChannelId
    sent_at: int
    message_id: MessageId | None = None  # without one, it may or may not have reached its channel
    checksum: int | None = None


async def load(database: Database, puzzle_id: PuzzleId) -> TodayPost | None:
    sql = f"SELECT {', '.join(TodayPost._fields)} FROM today_posts WHERE puzzle_id = :puzzle"
    return next(iter(await database.read_as(TodayPost, sql, puzzle=puzzle_id)), None)


def save(post: TodayPost) -> Statement:
    return Statement(
        """
        INSERT INTO today_posts (puzzle_id, server_id, channel_id, sent_at, message_id, checksum)
        VALUES (:puzzle_id, :server_id, :channel_id, :sent_at, :message_id, :checksum)
        ON CONFLICT (puzzle_id) DO UPDATE
        SET channel_id = :channel_id, sent_at = :sent_at, message_id = :message_id, checksum = :checksum
        """,
        post._asdict(),
    )


def remove(puzzle_id: PuzzleId) -> Statement:
    return Statement("DELETE FROM today_posts WHERE puzzle_id = :puzzle", {"puzzle": puzzle_id})


def remove_sent_before(moment: int) -> Statement:
    return Statement("DELETE FROM today_posts WHERE sent_at < :moment", {"moment": moment})


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("today_posts", scope, "server_id")
