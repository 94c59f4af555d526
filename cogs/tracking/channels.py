"""/settings track, and the mark from which a newly tracked channel is read."""

from dataclasses import replace
from datetime import UTC, datetime

import discord
from discord import app_commands

from bot.client import Interaction
from bot.cog import ModeratorCog
from bot.delivery import permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.state.settings import SettingsChanged, channel_list
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import channel_link
from cogs.tracking import messages
from db.tracking import marks
from engine.ids import ChannelId

Trackable = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel


class TrackedChannels(ModeratorCog):
    group = "settings"

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.settings.on_change(_keep_marks))

    @app_commands.command(
        description=translatable("Count the NYT Wordle results that are posted in a channel")
    )
    @app_commands.describe(
        channel=translatable("The channel to track, with its threads (default: this one)"),
        off=translatable("Stop tracking that channel, or every channel if you choose none"),
    )
    async def track(
        self, interaction: Interaction, channel: Trackable | None = None, off: bool = False
    ) -> None:
        if off:
            await self._stop(interaction, ChannelId(channel.id) if channel else None)
        else:
            await self._start(interaction, channel)

    async def _start(self, interaction: Interaction, named: Trackable | None) -> None:
        permissions.require_bot(interaction)
        here = interaction.channel
        channel = named or (here.parent if isinstance(here, discord.Thread) else here)
        if not isinstance(channel, Trackable):
            raise Refused(Text("Name the `channel` to track."))
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            channels = channel_list([*edit.settings.tracked_channels, ChannelId(channel.id)])
            edit.settings = replace(edit.settings, tracked_channels=channels)
        allowed, intent = channel.permissions_for(channel.guild.me), self.bot.intents.message_content
        viewer = await self.viewer(interaction)
        await respond(
            interaction, messages.tracking_started(edit.settings, allowed, viewer, has_intent=intent)
        )

    async def _stop(self, interaction: Interaction, channel_id: ChannelId | None) -> None:
        """Stops tracking one channel or, given none, all of them."""
        async with self.bot.settings.editing(caller_of(interaction).scope) as edit:
            channels = edit.settings.tracked_channels
            if channel_id and channel_id not in channels:
                raise Refused(Text("{channel} is not tracked.", channel=channel_link(channel_id)))
            kept = tuple(one for one in channels if one != channel_id) if channel_id else ()
            edit.settings = replace(edit.settings, tracked_channels=kept)
        await respond(interaction, messages.tracking_stopped(edit.settings, await self.viewer(interaction)))


async def _keep_marks(event: SettingsChanged) -> None:
    """Gives a mark to each channel that any feature starts tracking, and drops it when that stops."""
    before, after, changes, now = event
    end_of_this_second = discord.utils.time_snowflake(datetime.fromtimestamp(now + 1, UTC))
    for channel_id in set(after.tracked_channels) - set(before.tracked_channels):
        changes.add(marks.add(after.scope, channel_id, end_of_this_second))
    for channel_id in set(before.tracked_channels) - set(after.tracked_channels):
        changes.add(marks.remove(after.scope, channel_id))
