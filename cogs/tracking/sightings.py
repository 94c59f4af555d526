"""Reads what tracking needs out of Discord's raw messages, and leaves the rest behind."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

import discord

from bot.ui.text.names import is_visible
from engine.ids import ChannelId, MessageId, UserId
from engine.tracking.activity import ACTIVITY_ID, DELETED_USER_ID, Recap, read_playing, read_recap, read_share
from engine.tracking.pastes import SharedResult, read_paste
from engine.tracking.skips import Skip

Json = Mapping[str, Any]

_SPOKEN = (discord.MessageType.default.value, discord.MessageType.reply.value)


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


def sightings_in(messages: Iterable[Json]) -> list[Sighting]:
    return list(filter(None, map(sighting_in, messages)))


def sighting_in(message: Json) -> Sighting | None:
    """None for ordinary chat. It may come from the gateway, from history or with a command."""
    author = message["author"]
    if int(author["id"]) == ACTIVITY_ID:
        return _from_the_activity(message)
    if author.get("bot") or message.get("webhook_id") or message["type"] not in _SPOKEN:
        return None
    if forwarded := message.get("message_snapshots"):
        has_a_result = read_paste(forwarded[0]["message"].get("content", ""))
        return Sighting(*_place(message), Skip.QUOTED) if has_a_result else None
    found = read_paste(message["content"])
    if found is None:
        return None
    if _is_deleted(author):
        return Sighting(*_place(message), Skip.DELETED)
    edited = message.get("edited_timestamp")
    edit_id = discord.utils.time_snowflake(datetime.fromisoformat(edited), high=True) if edited else None
    return Sighting(*_place(message), found, (person(author, message.get("member")),), edit_id=edit_id)


def person(user: Json, member: Json | None) -> Person:
    """A nickname may be blank. A username never is."""
    name = (member or {}).get("nick") or user.get("global_name") or ""
    return Person(UserId(int(user["id"])), name if is_visible(name) else user["username"], member is not None)


def _from_the_activity(message: Json) -> Sighting | None:
    """Its edits are trusted: it may post a message first, and fill it in later."""
    text = message["content"] or next(_texts(message.get("components", ())), "")
    if recap := read_recap(text):
        users = [user for user in message.get("mentions", ()) if not _is_deleted(user)]
        mentioned = tuple(person(user, user.get("member")) for user in users)
        return Sighting(*_place(message), recap, mentioned, from_activity=True)
    launcher = (message.get("interaction_metadata") or {}).get("user")
    name = read_playing(text)
    found = Playing(name) if name else read_share(text)
    if launcher is None or found is None:
        return None
    if _is_deleted(launcher):
        return None if name else Sighting(*_place(message), Skip.DELETED)
    return Sighting(*_place(message), found, (person(launcher, None),), from_activity=True)


def _is_deleted(user: Json) -> bool:
    return int(user["id"]) == DELETED_USER_ID


def _place(message: Json) -> tuple[ChannelId, MessageId]:
    return ChannelId(int(message["channel_id"])), MessageId(int(message["id"]))


def _texts(components: Iterable[Json]) -> Iterator[str]:
    for component in components:
        if component["type"] == discord.ComponentType.text_display.value:
            yield component["content"]
        yield from _texts(component.get("components", ()))
