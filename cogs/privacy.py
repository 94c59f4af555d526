"""/privacy."""

import asyncio

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time
from bot.features.privacy.players import ASK_TO_ERASE, ERASE, EXPORTED
from bot.render.files import within
from bot.text.catalogue import translatable
from cogs.base import Cog, handles


class Privacy(Cog):
    privacy = app_commands.Group(name="privacy", description=translatable("Your data"))

    @privacy.command(description=translatable("Download what this bot stores about you"))
    async def export(self, interaction: Interaction) -> None:
        await take_time(interaction)
        message = EXPORTED.message(await self.viewer(interaction))
        async with self.features.privacy.export(caller_of(interaction).user_id) as file:
            fitting = await asyncio.to_thread(within, interaction.filesize_limit, file)
            await respond(interaction, message._replace(file=fitting))

    @privacy.command(description=translatable("Erase what this bot stores about you, in every server"))
    async def erase(self, interaction: Interaction) -> None:
        await self.tell(interaction, ASK_TO_ERASE)

    @handles(ERASE)
    async def confirm_erase(self, interaction: Interaction) -> None:
        await interaction.response.defer()
        await self.tell_in_place(interaction, await self.features.privacy.erase(caller_of(interaction)))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Privacy(bot))
