"""Checks that a channel may be imported: that both the moderator and the bot can read it."""

from typing import Any

import discord
from discord.abc import GuildChannel
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.delivery import permissions
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link
from cogs.tracking.importing.messages import NEEDS_INTENT
from engine.ids import ChannelId

# As Discord gives them with the command, since an archived thread is in no cache.
Chosen = AppCommandChannel | AppCommandThread


def readable_channel(
    interaction: discord.Interaction[Any], chosen: Chosen | GuildChannel | None
) -> ChannelId:
    """Returns the chosen channel, or else the command's own, or refuses and says what is missing."""
    permissions.require_bot(interaction)
    if not interaction.client.intents.message_content:
        raise Refused(NEEDS_INTENT)
    if chosen is None or chosen.id == interaction.channel_id:
        assert interaction.channel_id
        channel_id, is_thread = (
            ChannelId(interaction.channel_id),
            isinstance(interaction.channel, discord.Thread),
        )
        _require_moderator_reads(channel_id, interaction.permissions)
        _require_bot_reads(channel_id, interaction.app_permissions, is_thread=is_thread)
        return channel_id
    channel_id, is_thread = ChannelId(chosen.id), isinstance(chosen, AppCommandThread)
    assert isinstance(interaction.user, discord.Member)
    allowed = chosen.permissions if isinstance(chosen, Chosen) else chosen.permissions_for(interaction.user)
    _require_moderator_reads(channel_id, allowed)
    # Permissions do not say who has been let into one.
    if chosen.type is discord.ChannelType.private_thread:
        raise Refused(Text("To import a private thread, use this command in it."))
    _require_bot_reads(channel_id, _bots_permissions(interaction, chosen), is_thread=is_thread)
    return channel_id


def _bots_permissions(
    interaction: discord.Interaction[Any], chosen: Chosen | GuildChannel
) -> discord.Permissions:
    """Returns what the bot may do in a channel. A thread has the permissions of its channel."""
    assert interaction.guild
    channel_id = chosen.parent_id if isinstance(chosen, AppCommandThread) else chosen.id
    channel = interaction.guild.get_channel(channel_id)
    return channel.permissions_for(interaction.guild.me) if channel else discord.Permissions.none()


def _reads(allowed: discord.Permissions) -> bool:
    return allowed.administrator or (allowed.view_channel and allowed.read_message_history)


def _require_moderator_reads(channel_id: ChannelId, allowed: discord.Permissions) -> None:
    if not _reads(allowed):
        raise Refused(
            Text(
                "You cannot import {channel}: you may not read its history.", channel=channel_link(channel_id)
            )
        )


def _require_bot_reads(channel_id: ChannelId, allowed: discord.Permissions, *, is_thread: bool) -> None:
    if not _reads(allowed):
        missing = Text("Read Message History") if allowed.view_channel else Text("View Channel")
    elif is_thread and not allowed.send_messages_in_threads:
        missing = Text("Send Messages in Threads")
    elif not is_thread and not allowed.send_messages:
        missing = Text("Send Messages")
    else:
        return
    raise Refused(
        Text(
            "I cannot import {channel}: I lack {permission} there.",
            channel=channel_link(channel_id),
            permission=missing,
        )
    )
