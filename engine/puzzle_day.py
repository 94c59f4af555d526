"""A day's puzzle with its results. The Today post and the recap treat both daily puzzles as one of these."""

from datetime import date
from typing import NamedTuple

from engine.ids import UserId
from engine.outcome import Outcome
from engine.ranking import Ladder


class Finisher(NamedTuple):
    user_id: UserId
    name: str  # empty until the bot has learnt it
    outcome: Outcome
    grid: tuple[str, ...] = ()  # the marks of each guess, if they are known
    imported: bool = False


class PuzzleDay(NamedTuple):
    ladder: Ladder
    day: date
    finishers: list[Finisher]  # at least one, the best first
    streak: int  # the server's, up to this day

    @property
    def best(self) -> Finisher | None:
        """The first to win in the fewest guesses."""
        return self.finishers[0] if self.finishers[0].outcome.won else None

    @property
    def average(self) -> float:
        return sum(finisher.outcome.score for finisher in self.finishers) / len(self.finishers)
