"""A player's record, worked out from the outcomes of their games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from engine.outcome import Outcome
from engine.ranking import Totals


class Streak(NamedTuple):
    current: int
    best: int

    @classmethod
    def of(cls, wins: Iterable[bool]) -> Self:
        """The runs of wins in a series, oldest first."""
        current = best = 0
        for won in wins:
            current = current + 1 if won else 0
            best = max(best, current)
        return cls(current, best)


@dataclass(frozen=True, slots=True)
class Record:
    totals: Totals
    streak: Streak
    wins_by_guesses: Counter[int]

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        """`outcomes` has the oldest first."""
        wins_by_guesses = Counter(outcome.guesses for outcome in outcomes if outcome.won)
        return cls(Totals.of(outcomes), Streak.of(outcome.won for outcome in outcomes), wins_by_guesses)


class DailyRecord(NamedTuple):
    won: dict[date, bool]  # for each day that was played
    today: date
    streak: Streak
    server_streak: Streak | None
