"""Runs of days won, in the forms that are stored so that nobody's whole history need be read."""

from collections.abc import Container, Mapping
from datetime import date
from itertools import pairwise
from typing import NamedTuple, Self

from engine.days import DAY, days_from


def oldest_awaited_day(today: date) -> date:
    """Of a puzzle that is played elsewhere. Its result may be pasted a day late, or come in a recap."""
    return today - DAY


class Run(NamedTuple):
    """The days won in a row, up to the last one played."""

    days: int = 0
    last_day: date | None = None
    # A day within the run whose result may yet come. If it does not, only the days since then are left.
    gap_day: date | None = None
    days_since_gap: int = 0

    @classmethod
    def of(cls, won: Mapping[date, bool], excused: Container[date], oldest_awaited: date = date.max) -> Self:
        """`won` holds the days that were played. Any other day ends a run, unless it is excused or awaited."""
        latest_first = sorted(won, reverse=True)
        days, gap_day, days_since_gap = 0, None, 0
        for day, played_before in pairwise([*latest_first, None]):
            if day is None or not won[day]:
                break
            days += 1
            skipped = days_from(played_before + DAY, day) if played_before else ()
            if missed := next((one for one in skipped if one not in excused), None):
                if missed < oldest_awaited:
                    break
                gap_day, days_since_gap = missed, days_since_gap or days
        return cls(days, max(won, default=None), gap_day, days_since_gap)
