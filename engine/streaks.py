"""Runs of days won at a daily puzzle."""

from collections.abc import Container, Mapping
from datetime import date
from itertools import groupby
from typing import NamedTuple

from engine.days import DAY, days_from
from engine.stats import EndedStreak, Streak


class StreakRule(NamedTuple):
    """A lost day ends a streak. So does a missed one, unless it is excused or can still be won."""

    oldest_open: date  # the oldest day whose result may yet come
    last: date  # later results are left out
    excused: Container[date] = ()

    @property
    def last_required(self) -> date:
        """The latest day that a running streak must include."""
        day = self.oldest_open - DAY
        while day in self.excused:
            day -= DAY
        return day

    def days_that_count(self, won: Mapping[date, bool], first: date | None = None) -> dict[date, bool]:
        """Whether each day was won, oldest first. `won` holds the days that were played."""
        return {
            day: won.get(day, False)
            for day in days_from(first or min(won, default=self.last), self.last + DAY)
            if day in won or (day < self.oldest_open and day not in self.excused)
        }

    def streak(self, won: Mapping[date, bool]) -> Streak:
        return Streak.of(self.days_that_count(won).values())

    def last_ended(self, won: Mapping[date, bool]) -> EndedStreak | None:
        """The latest streak that is over."""
        days = self.days_that_count(won)
        runs = [list(run) for _, run in groupby(days, days.get)]
        ended = [EndedStreak(len(run), run[-1]) for run in runs[:-1] if days[run[0]]]
        return ended[-1] if ended else None
