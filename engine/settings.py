"""What a server's moderators have chosen. A person's own games follow the defaults."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from engine.days import Calendar
from engine.ids import ChannelId, RoleId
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


@dataclass(frozen=True, slots=True)
class ScopeSettings:
    scope: Scope
    calendar: Calendar = Calendar()  # noqa: RUF009  # it is frozen
    zone_chosen: bool = False
    channels: tuple[ChannelId, ...] = ()  # where games may be played; everywhere if empty
    pack: str | None = None
    hard: bool = False
    season: int = 1
    recap: RecapPlan | None = None
    blocked: frozenset[str] = frozenset()
    own_packs: tuple[str, ...] = ()

    def allows_game_in(self, places: Collection[ChannelId | None], *, private: bool) -> bool:
        """`places` is a channel and, if that is a thread, its parent."""
        if not self.channels or any(place in self.channels for place in places):
            return True
        # The recap's Play button has to work, and a private game makes no noise there.
        return private and self.recap is not None and self.recap.channel_id in places
