"""What a server's moderators have chosen. A person's own games follow the defaults."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from engine.days import Calendar
from engine.ids import ChannelId, RoleId
from engine.ranking import Ladder
from engine.scope import Scope

MAX_CHANNELS = 25
MAX_BLOCKED_WORDS = 1000
MAX_PACKS = 10
MAX_PACK_WORDS = 5000
DEFAULT_RECAP_HOUR = 9


class RecapPlan(NamedTuple):
    channel_id: ChannelId
    hour: int = DEFAULT_RECAP_HOUR
    role_id: RoleId | None = None


class TodayPlan(NamedTuple):
    moved_to: ChannelId | None = None  # otherwise it goes where the recap does
    off: bool = False


@dataclass(frozen=True, slots=True)
class ScopeSettings:
    scope: Scope
    calendar: Calendar = Calendar()  # noqa: RUF009  # it is frozen
    zone_chosen: bool = False
    channels: tuple[ChannelId, ...] = ()  # where games may be played; everywhere if empty
    language: str | None = None  # its code; otherwise words and public text are English
    pack: str | None = None
    daily_length: int | None = None  # otherwise it is drawn as a game with no options is
    hard: bool = False
    season: int = 1
    recap: RecapPlan | None = None
    blocked: frozenset[str] = frozenset()
    own_packs: tuple[str, ...] = ()
    tracked_channels: tuple[ChannelId, ...] = ()  # where results from elsewhere are counted
    ladder: Ladder = Ladder.ALL  # what the leaderboard shows unless asked for another
    today: TodayPlan = TodayPlan()  # noqa: RUF009  # it is frozen

    @property
    def recap_channel_id(self) -> ChannelId | None:
        return self.recap.channel_id if self.recap else None

    @property
    def today_channel_id(self) -> ChannelId | None:
        """Where the Today post goes, if anywhere."""
        return None if self.today.off else self.today.moved_to or self.recap_channel_id

    def daily_length_among(self, lengths: Collection[int]) -> int | None:
        """Returns the chosen length, or None while the default pack, with these `lengths`, lacks it."""
        return self.daily_length if self.daily_length in lengths else None

    def allows_game_in(self, places: Collection[ChannelId | None], *, private: bool) -> bool:
        """Whether a game may be played in `places`: a channel and, if that is a thread, its parent."""
        if not self.channels or any(place in self.channels for place in places):
            return True
        # The Play buttons of the bot's own posts have to work, and a private game makes no noise there.
        with_play_button = {self.recap_channel_id, self.today_channel_id} - {None}
        return private and not with_play_button.isdisjoint(places)

    def without_channel(self, deleted: ChannelId) -> Self:
        """Drops a deleted channel. The recap keeps it, so that moderators can be told why it has stopped."""
        return replace(
            self,
            channels=tuple(channel for channel in self.channels if channel != deleted),
            tracked_channels=tuple(channel for channel in self.tracked_channels if channel != deleted),
            today=TodayPlan() if self.today.moved_to == deleted else self.today,
        )
