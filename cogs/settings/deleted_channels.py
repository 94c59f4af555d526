"""Drops deleted channels from the settings that name them."""

import discord

from bot.cog import Cog
from db.settings import servers
from engine.ids import ChannelId, ServerId
from engine.scope import Scope


class DeletedChannels(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.timers.every_hour(self._drop_deleted_channels))

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._drop_channel(ServerId(channel.guild.id), ChannelId(channel.id))

    async def _drop_deleted_channels(self, now: int) -> None:
        """Drops the channels that were deleted while the bot was down."""
        for server_id, channel_ids in (await servers.chosen_channels(self.bot.database)).items():
            for channel_id in channel_ids:
                if self.bot.directory.is_deleted(server_id, channel_id):
                    await self._drop_channel(server_id, channel_id)

    async def _drop_channel(self, server_id: ServerId, channel_id: ChannelId) -> None:
        async with self.bot.settings.editing(Scope.of_server(server_id)) as edit:
            edit.settings = edit.settings.without_channel(channel_id)
