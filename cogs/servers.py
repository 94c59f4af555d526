"""What Discord tells of servers, and the start and stop of timed work."""

import discord

from bot import clock
from bot.client import Guildle
from cogs.base import Cog
from engine.ids import ChannelId, ServerId


class Servers(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        self.core.timers.start()

    async def cog_unload(self) -> None:
        self.core.timers.stop()
        self.core.tidier.stop()

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.features.departures.note_present([ServerId(guild.id)])

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.features.departures.note_departed([ServerId(guild.id)], clock.now())

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.features.server_choices.drop_deleted_channel(
            ServerId(channel.guild.id), ChannelId(channel.id)
        )


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Servers(bot))
