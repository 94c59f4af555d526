"""Reads what the features need out of discord.py's objects."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord

from bot import clock
from bot.caller import ELSEWHERE, Caller
from bot.ui.actions import BOARD_ACTIONS, ENTER, split_custom_id
from bot.ui.text.catalogue import code_of
from bot.ui.text.names import is_visible
from engine.ids import ChannelId, EventId, GameId, PuzzleId, ServerId, UserId
from engine.scope import Scope


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    speaks = code_of(interaction.locale.value)
    if is_user_install(interaction):
        return _user_install_caller(interaction.id, interaction.user, speaks)
    return _caller(interaction.id, interaction.user, interaction.guild_id, interaction.channel, speaks)


def is_user_install(interaction: discord.Interaction[Any]) -> bool:
    """Whether only a person's own install brings Guildle here. It need not be the caller's."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    return not (interaction.is_guild_integration() or interaction.client.get_guild(interaction.guild_id))


def lacks_bot(interaction: discord.Interaction[Any]) -> bool:
    """Whether this is a server that has installed the commands, but not the bot as a member."""
    server_id = interaction.guild_id
    return bool(
        server_id and interaction.is_guild_integration() and not interaction.client.get_guild(server_id)
    )


def author_of(message: discord.Message) -> Caller:
    return _caller(message.id, message.author, server_of(message), message.channel)


def server_of(message: discord.Message) -> ServerId | None:
    """Gives a message's server. Just after a start, only its channel may know it."""
    guild = message.guild
    return ServerId(guild.id) if guild else getattr(message.channel, "guild_id", None)


def name_of(user: discord.abc.User) -> str:
    """Gives the name to show: the nickname or, if that is blank, the username."""
    name = user.display_name
    return name if is_visible(name) else user.name


def _caller(
    event_id: int,
    user: discord.abc.User,
    guild_id: int | None,
    channel: discord.abc.Snowflake | None,
    speaks: str | None = None,
) -> Caller:
    user_id = UserId(user.id)
    return Caller(
        scope=Scope.of_server(ServerId(guild_id)) if guild_id else Scope.of_person(user_id),
        user_id=user_id,
        name=name_of(user),
        channel_id=ChannelId(channel.id if channel else 0),
        event_id=EventId(event_id),
        now=clock.now(),
        in_dm=guild_id is None,
        parent_id=ChannelId(channel.parent_id) if isinstance(channel, discord.Thread) else None,
        speaks=speaks,
    )


def _user_install_caller(event_id: int, user: discord.abc.User, speaks: str) -> Caller:
    """Makes a caller that holds nothing of the place: no server, channel or nickname."""
    user_id, name = UserId(user.id), user.global_name or ""
    return Caller(
        scope=Scope.of_person(user_id),
        user_id=user_id,
        name=name if is_visible(name) else user.name,
        channel_id=ELSEWHERE,
        event_id=EventId(event_id),
        now=clock.now(),
        is_user_install=True,
        speaks=speaks,
    )


def button_ids(message: discord.Message) -> list[str]:
    return list(_custom_ids(message.components))


def _custom_ids(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if custom_id := getattr(component, "custom_id", None):
            yield custom_id
        yield from _custom_ids(getattr(component, "children", ()))


def game_shown_in(message: discord.Message) -> GameId | None:
    """Finds the game whose board this message of the bot's is."""
    for action, arguments in map(split_custom_id, button_ids(message)):
        if action in BOARD_ACTIONS:
            return GameId(int(arguments[0]))
    return None


def puzzle_offered_in(message: discord.Message) -> PuzzleId | None:
    """Finds the puzzle that this post of the bot's lets players enter."""
    for action, arguments in map(split_custom_id, button_ids(message)):
        if action == ENTER:
            return PuzzleId(int(arguments[0]))
    return None


def custom_id(interaction: discord.Interaction[Any]) -> str | None:
    """Gives the id of the button or form that was used."""
    data: Mapping[str, Any] = interaction.data or {}
    return data.get("custom_id")


def chosen_values(interaction: discord.Interaction[Any]) -> list[str]:
    """Gives what was picked in a menu."""
    data: Mapping[str, Any] = interaction.data or {}
    return list(data.get("values", ()))


def form_values(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """Gives what was typed in a submitted form, by the name of its box."""
    return dict(_typed(interaction.data or {}))


def _typed(component: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for child in [*component.get("components", ()), *filter(None, [component.get("component")])]:
        yield from _typed(child)
