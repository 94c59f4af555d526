"""Gathers a day's results at both daily puzzles, for the Today post and the recap."""

from datetime import date

from bot.state.streaks import Streaks
from db.database import Database
from db.results import days
from engine.puzzle_day import PuzzleDay
from engine.ranking import DAILY_PUZZLES
from engine.scope import Scope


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
