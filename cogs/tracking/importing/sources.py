"""Checks that a channel may be imported: that both the moderator and the bot can read it."""

import discord
from discord import Permissions
from discord.abc import GuildChannel
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.client import Interaction
from bot.delivery import permissions
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import channel_link
from cogs.tracking.importing.messages import NEEDS_INTENT
from engine.ids import ChannelId

# As Discord gives them with the command, since an archived thread is in no cache.
Chosen = AppCommandChannel | AppCommandThread


def readable_channel(interaction: Interaction, chosen: Chosen | GuildChannel | None) -> ChannelId:
    """Returns the chosen channel, or else the command's own, or refuses and says what is missing."""
    permissions.require_bot(interaction)
    if not interaction.client.intents.message_content:
        raise Refused(NEEDS_INTENT)
    channel = chosen or interaction.channel
    assert channel
    if chosen is None or chosen.id == interaction.channel_id:
        moderators, bots = interaction.permissions, interaction.app_permissions
    else:
        moderators, bots = _permissions_in(chosen, interaction)
    link = channel_link(channel_id := ChannelId(channel.id))
    if not (moderators.administrator or (moderators.view_channel and moderators.read_message_history)):
        raise Refused(Text("You can import {channel} only if you can read its history.", channel=link))
    is_thread = isinstance(channel, discord.Thread | AppCommandThread)
    if missing := _lacking(bots, is_thread=is_thread):
        raise Refused(
            Text(
                "To import {channel}, I need the {permission} permission there.",
                channel=link,
                permission=missing,
            )
        )
    return channel_id


def _permissions_in(
    chosen: Chosen | GuildChannel, interaction: Interaction
) -> tuple[Permissions, Permissions]:
    """Returns what the moderator and the bot may do in another channel. A thread goes by its channel."""
    if chosen.type is discord.ChannelType.private_thread:  # permissions do not say who has been let in
        raise Refused(Text("To import a private thread, use this command in it."))
    member = interaction.user
    assert isinstance(member, discord.Member)
    channel = member.guild.get_channel(
        chosen.parent_id if isinstance(chosen, AppCommandThread) else chosen.id
    )
    moderators = chosen.permissions if isinstance(chosen, Chosen) else chosen.permissions_for(member)
    return moderators, channel.permissions_for(member.guild.me) if channel else Permissions.none()


def _lacking(allowed: Permissions, *, is_thread: bool) -> Text | None:
    if not allowed.view_channel:
        return Text("View Channel")
    if not allowed.read_message_history:
        return Text("Read Message History")
    if is_thread:
        return None if allowed.send_messages_in_threads else Text("Send Messages in Threads")
    return None if allowed.send_messages else Text("Send Messages")
