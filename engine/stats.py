"""A player's record, worked out from the outcomes of their games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple, Self

from engine.outcome import Outcome
from engine.ranking import Totals


class Streak(NamedTuple):
    current: int
    best: int

    @classmethod
    def of(cls, wins: Iterable[bool]) -> Self:
        """Finds the runs of wins in a series, oldest first."""
        current = best = 0
        for won in wins:
            current = current + 1 if won else 0
            best = max(best, current)
        return cls(current, best)


def last_ended_streak(wins: Iterable[bool]) -> int:
    """Counts the latest run of wins that a loss has ended, in a series that is oldest first."""
    runs = [sum(run) for _, run in groupby(wins)]
    return next(filter(None, reversed(runs[:-1])), 0)


class Record(NamedTuple):
    totals: Totals
    streak: Streak
    ended_streak: int  # the last run of wins that a loss ended
    wins_by_guesses: Counter[int]
    scores: list[int]  # oldest first
    turns: int  # the most that any of the games allowed

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        """Sums up a series of games, oldest first."""
        wins = [outcome.won for outcome in outcomes]
        return cls(
            Totals.of(outcomes),
            Streak.of(wins),
            last_ended_streak(wins),
            Counter(outcome.guesses for outcome in outcomes if outcome.won),
            [outcome.score for outcome in outcomes],
            max((outcome.turns for outcome in outcomes), default=0),
        )


class DailyRecord(NamedTuple):
    """How a player has done at one daily puzzle."""

    won: dict[date, bool]  # for each day that was played
    today: date
    streak: Streak
    server_streak: Streak | None
    ended_streak: int = 0  # the run of days that came before the current one
