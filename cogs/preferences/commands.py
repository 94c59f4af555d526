"""/preferences, and a reminder's Stop button."""

from discord import app_commands

from bot.caller import Caller
from bot.client import Interaction
from bot.cog import Cog, choices, handles, suggest
from bot.delivery import permissions
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, update
from bot.ui.message import Message
from bot.ui.text.catalogue import translatable
from cogs.preferences import reminder_messages
from cogs.preferences.messages import CHOOSE_STYLE, preferences_message
from cogs.preferences.reminder_messages import hour_label, reminder_lines
from cogs.preferences.reminders import look_for_reminders
from db.changes import Changes
from db.settings import reminders
from engine.ids import UserId
from engine.preferences import Preferences, Style
from engine.reminders import Stopped, WallClock
from engine.scope import Scope

_OFF = "off"
_HOURS: dict[str, int] = {hour_label(hour): hour for hour in range(24)}


class PreferencesCommands(Cog):
    @app_commands.command(description=translatable("Set colours and reminders"))
    @app_commands.describe(
        style=translatable("How boards look, with styles for colour-blind players and screen readers"),
        hard=translatable("Start your games in hard mode"),
        chat=translatable("Whether words that you type in a server's chat count as guesses"),
        reminder=translatable("Get a DM at this hour, in the server's time zone, if you have not played"),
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
            await self._stop_reminder(caller.scope, caller.user_id)
        elif reminder:
            permissions.require_bot(interaction)
            await self._set_reminder(caller, _HOURS[reminder])
        chosen = await self.bot.preferences.change(
            caller.user_id, Style(style) if style else None, hard, chat, event_id=caller.event_id
        )
        await respond(interaction, await self._draw(interaction, chosen))

    @handles(CHOOSE_STYLE)
    async def choose_style(self, interaction: Interaction, style: Style) -> None:
        chosen = await self.bot.preferences.change(caller_of(interaction).user_id, style)
        await update(interaction, await self._draw(interaction, chosen))

    @handles(reminder_messages.STOP)
    async def stop(self, interaction: Interaction, owner_id: int, personal: bool) -> None:
        """Stops a reminder. The button is pressed in a DM, so it carries the scope that it is about."""
        scope = Scope(owner_id, personal)
        await self._stop_reminder(scope, UserId(interaction.user.id))
        await self.tell_in_place(interaction, reminder_messages.stopped(scope))

    async def _set_reminder(self, caller: Caller, hour: int) -> None:
        channel_id = caller.parent_id or caller.channel_id  # a thread may not last
        changes = Changes(reminders.ask(caller.scope, caller.user_id, hour, channel_id, caller.now))
        look_for_reminders(self.bot.timers, changes, caller.scope, caller.now)
        await changes.commit(self.bot.database)
        await self.bot.viewers.remember_language(caller)

    async def _stop_reminder(self, scope: Scope, user_id: UserId) -> None:
        await self.bot.database.write(reminders.stop(scope, user_id, Stopped.BY_PLAYER))

    async def _draw(self, interaction: Interaction, chosen: Preferences) -> Message:
        caller, viewer = caller_of(interaction), await self.viewer(interaction)
        clock = WallClock((await self.settings_of(interaction)).calendar.zone, caller.now)
        reminder = await reminders.load(self.bot.database, caller.scope, caller.user_id)
        return preferences_message(chosen, reminder_lines(reminder, clock, viewer), viewer)
