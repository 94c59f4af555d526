"""The public messages of puzzles that many play on boards of their own."""

from typing import NamedTuple

from db import personal
from db.database import Database, Statement
from db.personal import OWN_PUZZLES, Records
from engine.ids import MessageId, PuzzleId, UserId


class Post(NamedTuple):
    message_id: MessageId | None
    concluded: bool  # nobody can play any more, so it may show the answer


async def load(database: Database, puzzle_id: PuzzleId) -> Post | None:
    sql = "SELECT message_id, concluded FROM posts WHERE puzzle_id = :puzzle"
    rows = await database.read_as(Post, sql, puzzle=puzzle_id)
    return rows[0] if rows else None


def add(puzzle_id: PuzzleId) -> Statement:
    return Statement("INSERT INTO posts (puzzle_id) VALUES (:puzzle)", {"puzzle": puzzle_id})


def set_message(puzzle_id: PuzzleId, message_id: MessageId) -> Statement:
    sql = "UPDATE posts SET message_id = :message WHERE puzzle_id = :puzzle AND message_id IS NULL"
    return Statement(sql, {"puzzle": puzzle_id, "message": message_id})


def conclude(puzzle_id: PuzzleId) -> list[Statement]:
    values = {"puzzle": puzzle_id}
    return [
        Statement("UPDATE posts SET concluded = TRUE WHERE puzzle_id = :puzzle", values),
        Statement("DELETE FROM entry_marks WHERE puzzle_id = :puzzle", values),
    ]


async def marked_players(database: Database, puzzle_id: PuzzleId) -> list[UserId]:
    """Lists the erased players who had entered or set this puzzle."""
    sql = "SELECT user_id FROM entry_marks WHERE puzzle_id = :puzzle"
    return await database.read_column(sql, puzzle=puzzle_id)


def mark_player(user_id: UserId, puzzles_sql: str = OWN_PUZZLES) -> list[Statement]:
    """Keeps a player who is being erased from entering these puzzles again."""
    return personal.about_player(
        user_id,
        f"""
        INSERT INTO entry_marks (puzzle_id, user_id)
        SELECT puzzle_id, :user FROM posts WHERE puzzle_id IN ({puzzles_sql}) AND NOT concluded
        """,
    )


async def export_player(database: Database, user_id: UserId) -> Records:
    return await personal.export(database, "SELECT puzzle_id FROM entry_marks WHERE user_id = :user", user_id)
