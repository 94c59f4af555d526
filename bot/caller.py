"""Who is asking, and where."""

from typing import NamedTuple

from engine.ids import ChannelId, EventId, UserId
from engine.scope import Scope

ELSEWHERE = ChannelId(0)  # stands for the channel of a user install, which is never stored


class Caller(NamedTuple):
    scope: Scope
    user_id: UserId
    name: str
    channel_id: ChannelId
    event_id: EventId
    now: int
    in_dm: bool = False  # with the bot, where nobody else reads
    parent_id: ChannelId | None = None  # the channel that a thread is in
    is_user_install: bool = False  # in a server without Guildle, or a DM with other people
    speaks: str | None = None  # the code of their Discord's language, which only an interaction tells
