"""The languages and lengths of the games that the chat has to listen for."""

from db.columns import scope_from
from db.database import Database
from engine.ids import UserId
from engine.language import Language
from engine.languages import language_named
from engine.rules import Rules
from engine.scope import Scope

_NEWEST_SEATS = 2000


async def other_than(database: Database, usual: Rules) -> list[tuple[Scope, UserId, Language, int]]:
    """Of this process's open games, and its newest finished ones, whose last word may be sent again."""
    rows = await database.read(
        f"""
        SELECT DISTINCT s.scope, s.user_id, p.language, p.length FROM (
            SELECT scope, user_id, game_id FROM seats WHERE playing
            UNION ALL
            SELECT * FROM (SELECT scope, user_id, game_id FROM seats ORDER BY game_id DESC LIMIT :newest) n
        ) s
        JOIN games g ON g.id = s.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE (p.length <> :length OR p.language <> :language) AND {database.shards.own("s.scope")}
        """,
        newest=_NEWEST_SEATS,
        length=usual.length,
        language=usual.language.code,
    )
    return [
        (scope_from(scope), user_id, language_named(code), length) for scope, user_id, code, length in rows
    ]
