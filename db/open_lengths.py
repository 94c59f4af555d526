"""The lengths of the games that the chat has to listen for."""

from db.columns import scope_from
from db.database import Database
from engine.ids import SERIAL_BITS, UserId
from engine.scope import Scope

_AN_HOUR = 3_600_000 << SERIAL_BITS  # as a span of ids


async def other_than(database: Database, usual: int) -> list[tuple[Scope, UserId, int]]:
    """Of this process's open games, and its newest finished ones, whose last word may be sent again."""
    rows = await database.read(
        f"""
        SELECT DISTINCT s.scope, s.user_id, p.length FROM (
            SELECT scope, user_id, game_id FROM seats WHERE playing
            UNION ALL
            SELECT scope, user_id, game_id FROM seats WHERE game_id > (SELECT MAX(id) FROM games) - :span
        ) s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE p.length <> :usual AND {database.shards.own("s.scope")}
        """,
        span=_AN_HOUR,
        usual=usual,
    )
    return [(scope_from(scope), user_id, length) for scope, user_id, length in rows]
