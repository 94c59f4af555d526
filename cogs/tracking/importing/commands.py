"""/moderate import and /moderate imports."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time, update
from bot.ui.text.catalogue import translatable
from cogs.tracking.importing import messages
from cogs.tracking.importing.imports import Imports
from cogs.tracking.importing.sources import Chosen, readable_channel
from engine.ids import EventId


class ChannelWithHistory(app_commands.Transformer[Guildle]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        return [kind.text, kind.news, kind.voice, kind.public_thread, kind.news_thread, kind.private_thread]

    async def transform(self, interaction: Interaction, value: Chosen, /) -> Chosen:
        return value


class ImportCommands(ModeratorCog):
    group = "moderate"

    def __init__(self, bot: Guildle, jobs: Imports) -> None:
        super().__init__(bot)
        self.jobs = jobs

    @app_commands.command(
        name="import", description=translatable("Count the Wordle results in a channel's history")
    )
    @app_commands.describe(channel=translatable("Which channel or thread (default: this one)"))
    async def start(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[Chosen, ChannelWithHistory] | None = None,
    ) -> None:
        channel_id = readable_channel(interaction, channel)
        await take_time(interaction)
        await self.tell(interaction, await self.jobs.start(caller_of(interaction), channel_id))

    @handles(messages.STOP)
    async def stop(self, interaction: Interaction, import_id: EventId) -> None:
        await interaction.response.defer()
        notice = await self.jobs.stop(caller_of(interaction).scope, import_id)
        assert interaction.message
        if interaction.message.flags.ephemeral:  # its counts are only for those who can see its channel
            await self.tell_in_place(interaction, messages.STOPPED)
        else:
            await update(interaction, notice)

    @handles(messages.RESUME)
    async def resume(self, interaction: Interaction, import_id: EventId) -> None:
        """Its button is only on the notice, which is in the imported channel."""
        readable_channel(interaction, None)
        await interaction.response.defer()
        await update(interaction, await self.jobs.resume(caller_of(interaction).scope, import_id))

    @app_commands.command(description=translatable("List this server's imports, to undo one"))
    async def imports(self, interaction: Interaction) -> None:
        await take_time(interaction)
        scope, viewer = caller_of(interaction).scope, await self.viewer(interaction)
        await respond(interaction, await self.jobs.listing(scope, 1, viewer))

    @handles(messages.TURN_PAGE)
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await interaction.response.defer()
        scope, viewer = caller_of(interaction).scope, await self.viewer(interaction)
        await update(interaction, await self.jobs.listing(scope, page, viewer))

    @handles(messages.ASK_TO_UNDO)
    async def ask_to_undo(self, interaction: Interaction, import_id: EventId) -> None:
        await take_time(interaction)
        await self.tell(interaction, await self.jobs.ask_to_undo(caller_of(interaction).scope, import_id))

    @handles(messages.UNDO)
    async def undo(self, interaction: Interaction, import_id: EventId) -> None:
        await interaction.response.defer()
        await self.tell_in_place(interaction, await self.jobs.undo(caller_of(interaction).scope, import_id))
