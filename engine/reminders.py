"""A player's wish to be reminded of a daily, and when its hour comes."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from engine.days import DAY, Calendar
from engine.ids import ChannelId, UserId
from engine.scope import Scope

MOST_UNANSWERED = 7
_LATEST_SECONDS = 3600  # after its hour has passed, it could come at a time when it is not welcome


class Stopped(StrEnum):
    """Why a reminder no longer comes. The values are stored."""

    BY_PLAYER = "by the player"
    UNANSWERED = "unanswered"
    DMS_CLOSED = "DMs closed"
    LEFT_SERVER = "left the server"


class Reminder(NamedTuple):
    scope: Scope
    user_id: UserId
    hour: int
    channel_id: ChannelId  # where it was asked for
    dm_channel_id: ChannelId | None
    last_day: date  # the last that it was sent on, or not needed
    unanswered: int
    stopped: Stopped | None

    def unanswered_after(self, days_played: Iterable[date]) -> int:
        """Counts the reminders sent since the player last played, though that result may have come late."""
        days_since = (self.last_day - max(days_played, default=date.min)).days
        return max(0, min(self.unanswered, days_since))


class WallClock(NamedTuple):
    """The time that a zone's clocks show. A daily's date can differ from it, after a change of zone."""

    zone: str
    now: int

    def today_at(self, hour: int) -> int:
        calendar = Calendar(self.zone)
        return calendar.at(calendar.today(self.now), hour)

    def is_time_for(self, hour: int) -> bool:
        return 0 <= self.now - self.today_at(hour) < _LATEST_SECONDS

    def next_at(self, hour: int) -> int:
        calendar, today_at = Calendar(self.zone), self.today_at(hour)
        return today_at if today_at > self.now else calendar.at(calendar.today(self.now) + DAY, hour)
