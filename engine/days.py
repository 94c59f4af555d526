"""A server's calendar: which day it is, when days end, and how they make a streak."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
GRACE_SECONDS = 3600  # a begun board stays open this long after its day ends
# A gap this long, with no play possible, excuses each day that loses half as much: so at least one.
EXCUSE_SECONDS = 6 * 3600


def days_from(first: date, stop: date) -> Iterator[date]:
    return (first + DAY * offset for offset in range((stop - first).days))


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: str = "UTC"
    # After a change of zone, the day that was running keeps its date until `held_until`.
    held_day: date | None = None
    held_until: int = 0

    def is_held(self, now: int) -> bool:
        return now < self.held_until

    def today(self, now: int) -> date:
        if self.held_day and self.is_held(now):
            return self.held_day
        return datetime.fromtimestamp(now, ZoneInfo(self.zone)).date()

    def at(self, day: date, hour: int = 0) -> int:
        """Returns when the local clock first shows that hour or, if a clock change skips it, a later one."""
        return int(datetime.combine(day, time(hour), ZoneInfo(self.zone)).timestamp())

    def ends(self, day: date) -> int:
        return self.held_until if day == self.held_day else self.at(day + DAY)

    def closes(self, day: date) -> int:
        return self.ends(day) + GRACE_SECONDS

    def days_spoiled(self, start: int, end: int) -> list[date]:
        """Lists the days that lose too much if nobody can play from `start` to `end`."""
        days = days_from(self.today(start), self.today(end) + DAY) if end - start >= EXCUSE_SECONDS else ()
        lost = {day: min(end, self.ends(day)) - max(start, self.at(day)) for day in days}
        return [day for day, seconds in lost.items() if seconds >= EXCUSE_SECONDS / 2]

    def moved(self, zone: str, now: int, last_puzzle: date | None) -> tuple["Calendar", list[date]]:
        """Returns the calendar in another zone, and the days that the move skips or cuts short.

        While a daily is being played, today ends no sooner than promised and no date comes twice.
        """
        today, plain = self.today(now), Calendar(zone)
        if last_puzzle is None or last_puzzle < min(today - DAY, plain.today(now)):
            return plain, list(days_from(today, plain.today(now)))
        until = max(self.ends(today), plain.ends(today))
        return Calendar(zone, today, until), plain.days_spoiled(plain.ends(today), until)
