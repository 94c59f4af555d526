"""Reads what tracking needs out of a Discord message, and leaves the rest behind."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import discord

from bot.delivery.events import name_of
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from engine.ids import ChannelId, MessageId, UserId
from engine.tracking.activity import ACTIVITY_ID, DELETED_USER_ID, Recap, read_playing, read_recap, read_share
from engine.tracking.pastes import SharedResult, read_paste
from engine.tracking.reports import Source
from engine.tracking.skips import Skip

_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


class Person(NamedTuple):
    user_id: UserId
    name: str
    is_current: bool  # whether that is their name in the server. History gives only their account's


class ResultPost(NamedTuple):
    """A player's paste, or the activity's share of one game."""

    message_id: MessageId
    posted: int  # an edited paste counts as posted at its edit, so that nobody can rewrite an early message
    source: Source
    player: Person
    result: SharedResult


class RecapPost(NamedTuple):
    """The activity's list of yesterday's results."""

    message_id: MessageId
    channel_id: ChannelId
    recap: Recap
    mentioned: tuple[Person, ...]


class PlayingPost(NamedTuple):
    """The activity's "NAME is playing", which tells whose that name is."""

    user_id: UserId
    name: str


Post = ResultPost | RecapPost | PlayingPost


def read_post(message: discord.Message) -> Post | Skip | None:
    """Returns what a message says of Wordle, why that does not count, or None for ordinary chat."""
    author = message.author
    if author.id == ACTIVITY_ID:
        return _from_the_activity(message)
    if author.bot or message.webhook_id or message.type not in _SPOKEN:
        return None
    if forwarded := message.message_snapshots:
        return Skip.QUOTED if read_paste(forwarded[0].content) else None
    result = read_paste(message.content)
    if not isinstance(result, SharedResult):
        return result
    if author.id == DELETED_USER_ID:
        return Skip.DELETED
    posted = discord.utils.time_snowflake(message.edited_at, high=True) if message.edited_at else message.id
    return ResultPost(MessageId(message.id), posted, Source.PASTE, person(author), result)


def person(user: discord.abc.User) -> Person:
    return Person(UserId(user.id), name_of(user), isinstance(user, discord.Member))


def chosen_person(user: discord.abc.User) -> Person:
    """Returns the player whom a moderator has picked, and refuses a bot."""
    if user.bot:
        raise Refused(Text("Choose a person, not a bot."))
    return person(user)


def time_of(discord_id: int) -> int:
    return int(discord.utils.snowflake_time(discord_id).timestamp())


def _from_the_activity(message: discord.Message) -> Post | Skip | None:
    """Reads a message of the activity's. Its edits are trusted, since it may fill a message in later."""
    message_id, text = MessageId(message.id), message.content or next(_texts(message.components), "")
    recap = read_recap(text)
    if isinstance(recap, Recap):
        mentioned = tuple(person(user) for user in message.mentions if user.id in recap.mentioned)
        return RecapPost(message_id, ChannelId(message.channel.id), recap, mentioned)
    if recap or message.interaction_metadata is None:
        return recap
    launcher, name, result = message.interaction_metadata.user, read_playing(text), read_share(text)
    if launcher.id == DELETED_USER_ID:
        return Skip.DELETED if result else None
    if name:
        return PlayingPost(UserId(launcher.id), name)
    return ResultPost(message_id, message_id, Source.SHARE, person(launcher), result) if result else None


def _texts(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))
