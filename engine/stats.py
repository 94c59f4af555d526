"""A player's record, worked out from the outcomes of their games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    scores: list[int]  # oldest first
    ended_streak: int  # the last run of wins that a loss ended, or 0

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        """`outcomes` has the oldest first."""
        wins_by_guesses = Counter(outcome.guesses for outcome in outcomes if outcome.won)
        wins = [outcome.won for outcome in outcomes]
        scores = [outcome.score for outcome in outcomes]
        return cls(Totals.of(outcomes), Streak.of(wins), wins_by_guesses, scores, _last_ended_run(wins))


def _last_ended_run(wins: Sequence[bool]) -> int:
    runs = [(won, len(list(run))) for won, run in groupby(wins)]
    return next((length for won, length in reversed(runs[:-1]) if won), 0)


class EndedStreak(NamedTuple):
    days: int
    last_day: date


class DailyRecord(NamedTuple):
    won: dict[date, bool]  # for each day that was played
    today: date
    streak: Streak
    server_streak: Streak | None

    @property
    def last_win_before_streak(self) -> date | None:
        """The last day of the run that came before the current one."""
        latest_first = sorted((day for day, won in self.won.items() if won), reverse=True)
        return next(iter(latest_first[self.streak.current :]), None)
