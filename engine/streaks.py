"""Runs of days won at a daily puzzle."""

from collections.abc import Container, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from engine.days import DAY, days_from
from engine.ids import UserId
from engine.stats import Streak, last_ended_streak


class StreakRule(NamedTuple):
    """Says what ends a streak: a lost day, or a missed one that is not excused and can no longer be won."""

    oldest_open: date  # the oldest day whose result may yet come
    last: date  # later results are left out
    excused: Container[date] = ()
    is_played_in_order: bool = False  # so that a day can no longer be won once a later one has a result

    @property
    def last_required(self) -> date:
        """The latest day that a running streak must include."""
        day = self.oldest_open - DAY
        while self.forgives_missing(day):
            day -= DAY
        return day

    def forgives_missing(self, day: date, *, has_played_since: bool = False) -> bool:
        can_still_be_won = day >= self.oldest_open and not (self.is_played_in_order and has_played_since)
        return can_still_be_won or day in self.excused

    def streak(self, won: Mapping[date, bool]) -> Streak:
        return Streak.of(self._days_that_count(won).values())

    def last_ended(self, won: Mapping[date, bool]) -> int:
        """Counts the days of the latest streak that is over."""
        return last_ended_streak(self._days_that_count(won).values())

    def still_running(
        self,
        day: date,
        won: Mapping[UserId, bool],
        running: Iterable[UserId],
        played_since: Container[UserId],
    ) -> list[UserId]:
        """Picks the players whose running streak reaches back through a day, given its results."""
        is_forgiven = {since: self.forgives_missing(day, has_played_since=since) for since in (False, True)}
        return [one for one in running if won.get(one, is_forgiven[one in played_since])]

    def _days_that_count(self, won: Mapping[date, bool]) -> dict[date, bool]:
        """Whether each day was won, oldest first. `won` holds the days that were played."""
        first, latest = min(won, default=self.last), max(won, default=self.last)
        return {
            day: won.get(day, False)
            for day in days_from(first, self.last + DAY)
            if day in won or not self.forgives_missing(day, has_played_since=day < latest)
        }
