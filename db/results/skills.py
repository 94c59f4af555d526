"""The coach's scores of a player's games. Each is kept with its result, and goes when that does."""

from typing import NamedTuple

from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import GameId, UserId
from engine.scope import Scope
from engine.variants import VARIANTS

_RESULTS_READ = 50  # so that a long record costs no more than a short one
_FEWEST_FOR_A_TREND = 3


class GameSkill(NamedTuple):
    game_id: GameId
    skill: int | None  # None until it has been scored


async def latest(database: Database, scope: Scope, user_id: UserId, now: int) -> list[GameSkill]:
    """The player's latest games that can be scored, oldest first, or none if they are too few for a trend.

    A game of one guess has no decision in it. One whose word others can still play waits until it closes.
    """
    rows = await database.read(
        """
        SELECT r.game_id, r.skill, p.variant FROM (
            SELECT game_id, skill, guesses, position FROM results
            WHERE scope = :scope AND user_id = :user AND game_id IS NOT NULL
            ORDER BY position DESC LIMIT :most
        ) r
        JOIN games g ON g.id = r.game_id
        JOIN puzzles p ON p.id = g.puzzle_id
        WHERE r.guesses > 1 AND (p.closes_at IS NULL OR p.closes_at <= :now)
        ORDER BY r.position
        """,
        scope=scope_key(scope),
        user=user_id,
        most=_RESULTS_READ,
        now=now,
    )
    games = [GameSkill(game, skill) for game, skill, variant in rows if VARIANTS[variant].can_be_reviewed]
    return games if len(games) >= _FEWEST_FOR_A_TREND else []


def save(scored: GameSkill) -> Statement:
    """Stores a game's skill, unless its result has been removed meanwhile."""
    return Statement("UPDATE results SET skill = :skill WHERE game_id = :game_id", scored._asdict())
