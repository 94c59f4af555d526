"""What the bot needs in a channel, and what it lacks there."""

from typing import Any

import discord

from bot.delivery.events import is_user_install, lacks_bot
from bot.ui.notices import Refused
from bot.ui.reader import ChatAccess
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, channel_link
from engine.ids import ChannelId

_NAMES = {
    "view_channel": Text("View Channel"),
    "send_messages": Text("Send Messages"),
    "send_messages_in_threads": Text("Send Messages in Threads"),
    "read_message_history": Text("Read Message History"),
    "embed_links": Text("Embed Links"),
    "attach_files": Text("Attach Files"),
}
# The bot does as well without Add Reactions, so its lack is never reported.
WANTED = discord.Permissions(add_reactions=True, **dict.fromkeys(_NAMES, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=WANTED)


def missing_bot(interaction: discord.Interaction[Any]) -> Text | None:
    """Says what to tell a server that has the commands without the bot."""
    if not lacks_bot(interaction):
        return None
    return Text(
        "I am not a member of this server, so I cannot read chat or run races, challenges and recaps. "
        "A moderator can [add me]({link}).",
        link=_invite_link_here(interaction),
    )


def require_bot(interaction: discord.Interaction[Any]) -> None:
    """Refuses a server without the bot, for whatever reads a channel, posts in one or looks one up."""
    if text := missing_bot(interaction):
        raise Refused(text)


def _invite_link_here(interaction: discord.Interaction[Any]) -> Markup:
    """Gives the invite link in angle brackets, which keep Discord from showing a preview."""
    return Markup(f"<{invite_link(interaction.application_id)}&guild_id={interaction.guild_id}>")


def lacking(permissions: discord.Permissions) -> list[Text]:
    """Names the permissions that the bot lacks, but none that another missing one implies."""
    if not permissions.view_channel:
        return [_NAMES["view_channel"]]
    implied = () if permissions.send_messages else ("embed_links", "attach_files")
    return [name for flag, name in _NAMES.items() if not getattr(permissions, flag) and flag not in implied]


def needed_to_post(channel: object, permissions: discord.Permissions) -> Text | None:
    if not permissions.view_channel:
        return _NAMES["view_channel"]
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return None if getattr(permissions, sending) else _NAMES[sending]


def require_access(channel_id: ChannelId, missing: Text | None) -> None:
    if missing:
        text = Text(
            "I cannot post in {channel}. I need {permission} there.",
            channel=channel_link(channel_id),
            permission=missing,
        )
        raise Refused(text)


def in_channel_of(message: discord.Message) -> discord.Permissions | None:
    """Gives what the bot may do in the channel of a message, or None in a DM."""
    channel = message.channel
    if isinstance(channel, discord.PartialMessageable):  # not known yet, just after a start
        return discord.Permissions(view_channel=True, send_messages=True)
    return channel.permissions_for(channel.guild.me) if channel.guild else None


def chat_access(
    client: discord.Client, channel: object, permissions: discord.Permissions | None
) -> ChatAccess:
    if permissions is None:
        return ChatAccess()
    return ChatAccess(
        needed_to_post(channel, permissions),
        needs_mention=not client.intents.message_content,
        may_attach=permissions.attach_files,
    )


def chat_access_of(interaction: discord.Interaction[Any]) -> ChatAccess:
    if is_user_install(interaction) or lacks_bot(interaction):
        return ChatAccess(
            _NAMES["view_channel"], is_absent=True, may_attach=interaction.app_permissions.attach_files
        )
    channel = interaction.channel
    access = chat_access(
        interaction.client, channel, interaction.app_permissions if interaction.guild else None
    )
    # Discord tells a bot of a private thread only once the bot may read it.
    if (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not channel.guild.get_thread(channel.id)
    ):
        return access._replace(missing_permission=Text("an @mention to add me"))
    return access


def user_may_post(interaction: discord.Interaction[Any]) -> bool:
    """Whether the user could post in the channel. The bot posts for nobody who could not."""
    if interaction.guild is None:
        return True
    if is_user_install(interaction) and not interaction.permissions.use_external_apps:
        return False  # Discord makes every answer private
    return needed_to_post(interaction.channel, interaction.permissions) is None


def is_moderator(interaction: discord.Interaction[Any]) -> bool:
    """Whether the user manages a server that has Guildle."""
    allowed = interaction.permissions
    return (allowed.manage_guild or allowed.administrator) and not is_user_install(interaction)
