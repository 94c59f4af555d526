"""/help and /preferences."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery import permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, update
from bot.features.help.messages import CHOOSE_STYLE, Occasion, help_message, preferences_message
from bot.features.reminders.messages import hour_label, reminder_lines
from bot.render.message import Message
from bot.text.catalogue import translatable
from cogs.base import Cog, choices, handles, suggest
from engine.preferences import Preferences, Style
from engine.reminders import WallClock

_OFF = "off"
_HOURS: dict[str, int] = {hour_label(hour): hour for hour in range(24)}


class Personal(Cog):
    @app_commands.command(description=translatable("Learn how to play"))
    async def help(self, interaction: Interaction) -> None:
        settings, shelf = await self.settings_of(interaction), self.core.shelf
        rules = await shelf.usual_rules(settings)
        takes_any_letters = (await shelf.choose(settings)).takes_any_letters(rules.length)
        occasion = Occasion(
            for_moderator=interaction.guild_id is not None and permissions.is_moderator(interaction),
            reads_chat=not (takes_any_letters or permissions.chat_access_of(interaction).is_absent),
            is_visit=caller_of(interaction).is_visit,
            warning=permissions.missing_bot(interaction),
        )
        await respond(interaction, help_message(rules, await self.viewer(interaction), occasion))

    @app_commands.command(
        description=translatable("Choose how boards look for you, how you play, and a reminder")
    )
    @app_commands.describe(
        style=translatable(
            "Tiles, high-contrast tiles, plain squares, shapes, or sentences for screen readers"
        ),
        hard=translatable("Start your games in hard mode"),
        chat=translatable("Take the words that you type in a server as guesses"),
        reminder=translatable(
            "A DM at this hour of the server's day, on days that you have not played its daily"
        ),
    )
    @app_commands.choices(style=choices(Style), reminder=suggest([_OFF, *_HOURS]))
    async def preferences(
        self,
        interaction: Interaction,
        style: str | None = None,
        hard: bool | None = None,
        chat: bool | None = None,
        reminder: str | None = None,
    ) -> None:
        caller = caller_of(interaction)
        if reminder == _OFF:
            await self.features.reminders.stop(caller.scope, caller.user_id)
        elif reminder:
            permissions.require_bot(interaction)
            await self.features.reminders.ask(caller, _HOURS[reminder])
            await self.core.viewers.remember_language(caller)
        chosen = await self.core.preferences.change(
            caller.user_id, Style(style) if style else None, hard, chat
        )
        await respond(interaction, await self._draw(interaction, chosen))

    @handles(CHOOSE_STYLE)
    async def choose_style(self, interaction: Interaction, style: Style) -> None:
        chosen = await self.core.preferences.change(caller_of(interaction).user_id, style)
        await update(interaction, await self._draw(interaction, chosen))

    async def _draw(self, interaction: Interaction, chosen: Preferences) -> Message:
        caller, viewer = caller_of(interaction), await self.viewer(interaction)
        clock = WallClock((await self.settings_of(interaction)).calendar.zone, caller.now)
        reminder = reminder_lines(await self.features.reminders.of(caller), clock, viewer)
        return preferences_message(chosen, reminder, viewer)


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Personal(bot))
