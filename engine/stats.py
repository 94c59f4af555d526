"""A player's record, worked out from the outcomes of their games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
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
    """It can be carried on from where it stands, so a long one is not worked out twice."""

    totals: Totals = field(default_factory=lambda: Totals.of([]))
    streak: Streak = Streak(0, 0)  # noqa: RUF009  # it is a tuple
    wins_by_guesses: Counter[int] = field(default_factory=Counter)
    scores: list[int] = field(default_factory=list)  # oldest first
    ended_streak: int = 0  # the last run of wins that a loss ended
    turns: int = 0  # the most that any of the games allowed
    unranked_games: int = 0

    def after(self, outcomes: Sequence[Outcome], unranked_games: int = 0) -> "Record":
        """`outcomes` has the oldest first."""
        (current, best), ended = self.streak, self.ended_streak
        for outcome in outcomes:
            current, ended = (current + 1, ended) if outcome.won else (0, current or ended)
            best = max(best, current)
        return Record(
            self.totals + Totals.of(outcomes),
            Streak(current, best),
            self.wins_by_guesses + Counter(outcome.guesses for outcome in outcomes if outcome.won),
            self.scores + [outcome.score for outcome in outcomes],
            ended,
            max([self.turns, *(outcome.turns for outcome in outcomes)]),
            self.unranked_games + unranked_games,
        )


class EndedStreak(NamedTuple):
    days: int
    last_day: date


class DailyRecord(NamedTuple):
    won: dict[date, bool]  # for each day that was played, at least as far back as a calendar shows
    today: date
    streak: Streak
    server_streak: Streak | None
    ended_streak: EndedStreak | None = None  # the run that came before the current one
