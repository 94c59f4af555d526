"""Runs of days won, in the forms that are stored so that nobody's whole history need be read."""

from collections.abc import Container, Iterable, Mapping
from datetime import date
from itertools import pairwise
from typing import NamedTuple, Self

from engine.days import DAY, days_from
from engine.stats import EndedStreak, Streak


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
        """`won` holds the days that were played. Any other ends a run, unless it is excused or awaited."""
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

    def unbroken_stretch(self, not_won: Iterable[date], up_to: date) -> tuple[date, date] | None:
        """The first and last of some days in a row that it proves won, on a ladder that excuses none.

        They stop short of its gap, and hold none of the days that are `not_won` any longer.
        """
        if self.last_day is None:
            return None
        last = min(self.gap_day - DAY if self.gap_day else self.last_day, up_to)
        first = max([self.last_day - (self.days - 1) * DAY, *(day + DAY for day in not_won if day <= last)])
        return (first, last) if first <= last else None


class Runs(NamedTuple):
    """What every run up to `last_day` comes to. Later days carry on from it."""

    last_day: date | None = None  # that was played
    streak: Streak = Streak(0, 0)
    ended: EndedStreak | None = None

    def after(self, won: Mapping[date, bool], excused: Container[date]) -> "Runs":
        """`won` holds the days that were played since."""
        runs = self
        for day in sorted(won):
            runs = runs.as_of(day, excused) if won[day] else runs._broken()
            current = runs.streak.current + won[day]
            runs = Runs(day, Streak(current, max(current, runs.streak.best)), runs.ended)
        return runs

    def as_of(self, oldest_open: date, excused: Container[date]) -> "Runs":
        """Once every day before that one is over."""
        skipped = days_from(self.last_day + DAY, oldest_open) if self.last_day else ()
        return self if all(day in excused for day in skipped) else self._broken()

    def _broken(self) -> "Runs":
        current, best = self.streak
        if not current or not self.last_day:
            return self
        return Runs(self.last_day, Streak(0, best), EndedStreak(current, self.last_day))
