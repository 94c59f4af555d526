"""/help and /preferences."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.delivery.replies import respond, update
from bot.features.help.messages import CHOOSE_STYLE, help_message, preferences_message
from bot.text.catalogue import translatable
from cogs.base import Cog, choices, handles
from engine.preferences import Style


class Personal(Cog):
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


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Personal(bot))
