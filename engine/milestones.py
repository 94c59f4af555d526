"""Works out players' milestones at a daily puzzle. None is stored, so they follow every correction."""

from enum import Enum, auto
from typing import NamedTuple

from engine.outcome import Outcome

STREAKS = (30, 100, 365)
GAMES = (100, 500, 1000)


class Feat(Enum):
    HOLE_IN_ONE = auto()
    STREAK = auto()
    GAMES = auto()


class Milestone(NamedTuple):
    feat: Feat
    number: int  # of holes in one, days or games


def is_hole_in_one(outcome: Outcome) -> bool:
    return outcome.score == 1


def reached_by(outcome: Outcome, streak: int, games: int) -> list[Milestone]:
    """Lists the milestones of one game, given the streak and the count of games that include it."""
    reached = {
        Milestone(Feat.HOLE_IN_ONE, 1): is_hole_in_one(outcome),
        Milestone(Feat.STREAK, streak): streak in STREAKS,
        Milestone(Feat.GAMES, games): games in GAMES,
    }
    return [milestone for milestone, is_reached in reached.items() if is_reached]


def badges(holes_in_one: int, best_streak: int, games: int) -> list[Milestone]:
    """Lists the highest milestone of each kind that a player has reached."""
    highest = [
        Milestone(Feat.HOLE_IN_ONE, holes_in_one),
        Milestone(Feat.STREAK, max((days for days in STREAKS if days <= best_streak), default=0)),
        Milestone(Feat.GAMES, max((count for count in GAMES if count <= games), default=0)),
    ]
    return [milestone for milestone in highest if milestone.number]
