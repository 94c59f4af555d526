"""NYT Wordle's puzzle numbers, and the dates that they stand for."""

from datetime import UTC, date, datetime, timedelta

from engine.days import Calendar
from engine.outcome import Outcome
from engine.tracking.skips import Skip

DAY_OF_PUZZLE_ZERO = date(2021, 6, 19)
TURNS = 6
WESTMOST_ZONE, EASTMOST_ZONE = timedelta(hours=-11), timedelta(hours=14)


def day_of(puzzle: int) -> date:
    return DAY_OF_PUZZLE_ZERO + timedelta(days=puzzle)


def puzzle_on(day: date) -> int:
    return (day - DAY_OF_PUZZLE_ZERO).days


def puzzle_at(moment: int, offset: timedelta) -> int:
    """Returns the puzzle that is open at that moment, where clocks are that far ahead of UTC."""
    return puzzle_on((datetime.fromtimestamp(moment, UTC) + offset).date())


def newest_puzzle(moment: int) -> int:
    """Returns the last puzzle that has opened somewhere on Earth. Each opens at its player's own midnight."""
    return puzzle_at(moment, EASTMOST_ZONE)


def timing_fault(puzzle: int, posted_at: int, zone: str) -> Skip | None:
    """Says why a result that was posted then, in a server with that time zone, does not count."""
    if puzzle > newest_puzzle(posted_at):
        return Skip.EARLY
    yesterdays = puzzle_on(Calendar(zone).today(posted_at)) - 1
    return Skip.LATE if puzzle < yesterdays else None


def outcome_of(score: str) -> Outcome:
    """Reads what stands before "/6": a digit, or X for a loss."""
    return Outcome(False, TURNS, TURNS) if score in "Xx" else Outcome(True, int(score), TURNS)
