"""The lengths of the games that the chat has to listen for."""

from db.columns import scope_from
from db.database import Database
from engine.ids import UserId
from engine.scope import Scope

_NEWEST_SEATS = 2000


async def other_than(database: Database, usual: int) -> list[tuple[Scope, UserId, int]]:
    """Of this process's open games, and its newest finished ones, whose last word may be sent again."""
    rows = await database.read(
        f"""
        SELECT DISTINCT s.scope, s.user_id, p.length FROM (
            SELECT scope, user_id, game_id FROM seats WHERE playing
            UNION ALL
            SELECT * FROM (SELECT scope, user_id, game_id FROM seats ORDER BY game_id DESC LIMIT :newest) n
        ) s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE p.length <> :usual AND {database.shards.own("s.scope")}
        """,
        newest=_NEWEST_SEATS,
        usual=usual,
    )
    return [(scope_from(scope), user_id, length) for scope, user_id, length in rows]
