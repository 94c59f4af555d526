"""Who is asking, and where."""

from typing import NamedTuple

from engine.ids import ChannelId, EventId, UserId
from engine.scope import Scope


class Caller(NamedTuple):
    scope: Scope
    user_id: UserId
    name: str
    channel_id: ChannelId
    event_id: EventId
    now: int
    in_dm: bool = False
    parent_id: ChannelId | None = None  # the channel that a thread is in
