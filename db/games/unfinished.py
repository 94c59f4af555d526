"""Whether a player is in the middle of a game."""

from collections.abc import Container

from db.database import Database
from engine.ids import UserId


async def has_any(database: Database, user_id: UserId, modes: Container[str], now: int) -> bool:
    """Whether the player has a game of these modes whose deadline is still ahead, in any scope."""
    open_modes = await database.read_column(
        """
        SELECT p.mode FROM seats s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE s.user_id = :user AND s.playing AND COALESCE(g.closes_at, p.closes_at) > :now
        """,
        user=user_id,
        now=now,
    )
    return any(mode in modes for mode in open_modes)
