"""The Times' puzzle numbers, and the dates that they stand for."""

from datetime import date, timedelta

from engine.days import Calendar
from engine.outcome import Outcome

DAY_OF_PUZZLE_ZERO = date(2021, 6, 19)
TURNS = 6


def day_of(puzzle: int) -> date:
    return DAY_OF_PUZZLE_ZERO + timedelta(days=puzzle)


def puzzle_on(day: date) -> int:
    return (day - DAY_OF_PUZZLE_ZERO).days


def posted_in_time(puzzle: int, posted_at: int, zone: str) -> bool:
    """Puzzles turn at each player's own midnight, so an honest post can be a day either side."""
    return abs(puzzle_on(Calendar(zone).today(posted_at)) - puzzle) <= 1


def outcome_of(score: str) -> Outcome:
    """From what stands before "/6": a digit, or X for a loss."""
    return Outcome(False, TURNS, TURNS) if score in "Xx" else Outcome(True, int(score), TURNS)
