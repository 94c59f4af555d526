"""/privacy."""

import asyncio

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time
from bot.ui.files import within
from bot.ui.text.catalogue import translatable
from cogs.privacy.players import ASK_TO_ERASE, ERASE, EXPORTED, PlayerPrivacy


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description=translatable("Your data"))

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.players = PlayerPrivacy(bot)

    @privacy.command(description=translatable("Download what this bot stores about you"))
    async def export(self, interaction: Interaction) -> None:
        await take_time(interaction)
        message = EXPORTED.message(await self.viewer(interaction))
        async with self.players.export(caller_of(interaction).user_id) as file:
            fitting = await asyncio.to_thread(within, interaction.filesize_limit, file)
            await respond(interaction, message._replace(file=fitting))

    @privacy.command(description=translatable("Erase what this bot stores about you, in every server"))
    async def erase(self, interaction: Interaction) -> None:
        await self.tell(interaction, ASK_TO_ERASE)

    @handles(ERASE)
    async def confirm_erase(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        await self.tell_in_place(interaction, await self.players.erase(caller_of(interaction)))
