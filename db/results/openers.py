"""The words that a player likes to begin with."""

from db.columns import scope_key
from db.database import Database
from engine.ids import UserId
from engine.scope import Scope

_GAMES_READ = 200  # so that a long record costs no more than a short one


async def favourites(database: Database, scope: Scope, user_id: UserId, now: int) -> list[str]:
    """The first guesses that came more than once in the player's latest results, the commonest first.

    A game has a result only once it is over. One whose puzzle others can still play is left out, since its
    first guess may be the answer.
    """
    return await database.read_column(
        """
        SELECT w.word FROM (
            SELECT game_id, position FROM results
            WHERE scope = :scope AND user_id = :user AND game_id IS NOT NULL
            ORDER BY position DESC LIMIT :most
        ) latest
        JOIN games g ON g.id = latest.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        JOIN guesses w ON w.game_id = g.id AND w.turn = 1
        WHERE p.closes_at IS NULL OR p.closes_at <= :now
        GROUP BY w.word HAVING COUNT(*) > 1
        ORDER BY COUNT(*) DESC, MAX(latest.position) DESC
        """,
        scope=scope_key(scope),
        user=user_id,
        most=_GAMES_READ,
        now=now,
    )
