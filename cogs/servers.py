"""What Discord tells of servers, and the start and stop of timed work."""

import asyncio

import discord

from bot import clock
from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from cogs.base import Cog
from engine.ids import ChannelId, ServerId


class Servers(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._joining = asyncio.Lock()  # Discord may tell of a join twice

    @Cog.listener()
    async def on_ready(self) -> None:
        self.core.timers.start()

    async def cog_unload(self) -> None:
        self.core.timers.stop()
        self.core.tidier.stop()

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        server_id, is_starting = ServerId(guild.id), not self.bot.is_ready()
        async with self._joining:
            is_new = not is_starting and await self.features.welcome.is_new(server_id)
            await self.features.departures.note_present([server_id])
        if is_new:
            self.bot.dispatch("new_server", guild)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.features.departures.note_departed([ServerId(guild.id)], clock.now())

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        await self.core.timers.heartbeat.catch_up()  # sooner than the hour, if the clock has jumped
        caller = caller_of(interaction)
        if not caller.scope.personal:
            await self.features.departures.note_use(ServerId(caller.scope.owner_id), caller.now)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.features.server_choices.drop_deleted_channel(
            ServerId(channel.guild.id), ChannelId(channel.id)
        )


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Servers(bot))
