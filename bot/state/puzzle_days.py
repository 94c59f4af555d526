"""A day's puzzle with its results. The Today post and the recap treat both daily puzzles as one of these."""

from datetime import date
from typing import NamedTuple

from bot.state.streaks import Streaks
from db.database import Database
from db.results import days
from db.results.days import Finisher
from engine.ranking import DAILY_PUZZLES, Ladder
from engine.scope import Scope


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


async def puzzles_played(
    database: Database, streaks: Streaks, scope: Scope, day: date, now: int
) -> list[PuzzleDay]:
    """The puzzles that anyone finished on that day, the busier first."""
    played = []
    for ladder in DAILY_PUZZLES:
        if finishers := await days.finishers(database, scope, ladder, day):
            rule = (await streaks.rule(scope, ladder, now))._replace(last=day)
            streak = await streaks.of_server(scope, ladder, rule)
            played.append(PuzzleDay(ladder, day, finishers, streak.current))
    return sorted(played, key=lambda puzzle: -len(puzzle.finishers))
