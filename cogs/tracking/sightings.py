"""Reads what tracking needs out of Discord's messages, and leaves the rest behind."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import discord

from bot.delivery.events import name_of
from engine.ids import ChannelId, MessageId, UserId
from engine.tracking.activity import ACTIVITY_ID, DELETED_USER_ID, Recap, read_playing, read_recap, read_share
from engine.tracking.pastes import SharedResult, read_paste
from engine.tracking.skips import Skip

_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class Person(NamedTuple):
    user_id: UserId
    name: str
    is_current: bool  # whether that is their name in the server. History gives only their account's


class Playing(NamedTuple):
    """The name under which the activity knows whoever launched it."""

    name: str


class Sighting(NamedTuple):
    channel_id: ChannelId
    message_id: MessageId
    found: SharedResult | Recap | Playing | Skip
    people: tuple[Person, ...] = ()  # whoever pasted, shared or is playing; or those that a recap mentions
    from_activity: bool = False
    edit_id: int | None = None  # for an edited paste, an id of the moment of its edit


def time_of(discord_id: int) -> int:
    return int(discord.utils.snowflake_time(discord_id).timestamp())


def sightings_in(messages: Iterable[discord.Message]) -> list[Sighting]:
    return list(filter(None, map(sighting_in, messages)))


def sighting_in(message: discord.Message) -> Sighting | None:
    """None for ordinary chat. It may come from the gateway, from history or with a command."""
    author = message.author
    if author.id == ACTIVITY_ID:
        return _from_the_activity(message)
    if author.bot or message.webhook_id or message.type not in _SPOKEN:
        return None
    if forwarded := message.message_snapshots:
        return Sighting(*_place(message), Skip.QUOTED) if read_paste(forwarded[0].content) else None
    found = read_paste(message.content)
    if found is None:
        return None
    if author.id == DELETED_USER_ID:
        return Sighting(*_place(message), Skip.DELETED)
    edit_id = discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else None
    return Sighting(*_place(message), found, (person(author),), edit_id=edit_id)


def person(user: discord.abc.User) -> Person:
    return Person(UserId(user.id), name_of(user), isinstance(user, discord.Member))


def _from_the_activity(message: discord.Message) -> Sighting | None:
    """Its edits are trusted: it may post a message first, and fill it in later."""
    text = message.content or next(_texts(message.components), "")
    if recap := read_recap(text):
        mentioned = tuple(person(user) for user in message.mentions if user.id != DELETED_USER_ID)
        return Sighting(*_place(message), recap, mentioned, from_activity=True)
    name = read_playing(text)
    found = Playing(name) if name else read_share(text)
    if message.interaction_metadata is None or found is None:
        return None
    launcher = message.interaction_metadata.user
    if launcher.id == DELETED_USER_ID:
        return None if name else Sighting(*_place(message), Skip.DELETED)
    return Sighting(*_place(message), found, (person(launcher),), from_activity=True)


def _place(message: discord.Message) -> tuple[ChannelId, MessageId]:
    return ChannelId(message.channel.id), MessageId(message.id)


def _texts(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))
