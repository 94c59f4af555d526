"""/help, /preferences and /privacy."""

import asyncio

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.delivery.replies import respond, take_time, update
from bot.features.help.messages import CHOOSE_STYLE, help_message, preferences_message
from bot.features.privacy.players import ASK_TO_ERASE, ERASE, EXPORTED, data_file
from bot.render.files import within
from bot.text.catalogue import translatable
from cogs.base import Cog, choices, handles
from engine.preferences import Style


class Personal(Cog):
    privacy = app_commands.Group(name="privacy", description=translatable("Your data"))

    @app_commands.command(description=translatable("Learn how to play"))
    async def help(self, interaction: Interaction) -> None:
        rules, viewer = self.core.words.rules, await self.viewer(interaction)
        for_moderator = interaction.guild_id is not None and is_moderator(interaction)
        await respond(interaction, help_message(rules, viewer, for_moderator=for_moderator))

    @app_commands.command(description=translatable("Choose how boards look for you, and how you play"))
    @app_commands.describe(
        style=translatable(
            "Tiles, high-contrast tiles, plain squares, shapes, or sentences for screen readers"
        ),
        hard=translatable("Start your games in hard mode"),
        chat=translatable("Take the words that you type in a server as guesses"),
    )
    @app_commands.choices(style=choices(Style))
    async def preferences(
        self,
        interaction: Interaction,
        style: str | None = None,
        hard: bool | None = None,
        chat: bool | None = None,
    ) -> None:
        store = self.core.preferences
        chosen = await store.change(
            caller_of(interaction).user_id, Style(style) if style else None, hard, chat
        )
        await respond(interaction, preferences_message(chosen, store.viewer_with(chosen)))

    @handles(CHOOSE_STYLE)
    async def choose_style(self, interaction: Interaction, style: Style) -> None:
        store = self.core.preferences
        chosen = await store.change(caller_of(interaction).user_id, style)
        await update(interaction, preferences_message(chosen, store.viewer_with(chosen)))

    @privacy.command(description=translatable("Download what this bot stores about you"))
    async def export(self, interaction: Interaction) -> None:
        await take_time(interaction)
        sections = await self.features.privacy.export(caller_of(interaction).user_id)
        file = await asyncio.to_thread(lambda: within(interaction.filesize_limit, data_file(sections)))
        await respond(interaction, EXPORTED.message(await self.viewer(interaction))._replace(file=file))

    @privacy.command(description=translatable("Erase what this bot stores about you, in every server"))
    async def erase(self, interaction: Interaction) -> None:
        await self.tell(interaction, ASK_TO_ERASE)

    @handles(ERASE)
    async def confirm_erase(self, interaction: Interaction) -> None:
        caller = caller_of(interaction)
        await interaction.response.defer()
        await self.tell_in_place(interaction, await self.features.privacy.erase(caller.user_id, caller.now))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Personal(bot))
