"""/daily, and the Play button that opens it."""

from datetime import date
from functools import partial

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import HARD, Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.ui import actions
from bot.ui.text.catalogue import translatable
from cogs.daily import messages
from cogs.daily.mode import Daily
from cogs.daily.outages import excuse_days


class DailyCommands(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.mode = Daily(bot)

    async def cog_load(self) -> None:
        await super().cog_load()
        bot, mode = self.bot, self.mode
        self.until_unloaded(
            bot.games.add_mode(mode),
            bot.timers.handle(mode.name, mode.close),
            bot.timers.every_hour(mode.drop_old_marks),
            bot.timers.heartbeat.on_outage(partial(excuse_days, bot.database, bot.settings)),
        )

    @app_commands.command(
        description=translatable("Play today's word, the same for everyone here, on a private board")
    )
    @app_commands.describe(hard=HARD)
    async def daily(self, interaction: Interaction, hard: bool | None = None) -> None:
        await self._start(interaction, hard)

    @handles(actions.PLAY_DAILY)
    async def play(self, interaction: Interaction, recapped_day: date | None = None) -> None:
        """A recap's button carries its day, but opens today's word like any other."""
        await self._start(interaction, None)

    async def _start(self, interaction: Interaction, hard: bool | None) -> None:
        shown = await self.mode.start(caller_of(interaction), hard)
        if (
            not shown.note
            and is_moderator(interaction)
            and not (await self.settings_of(interaction)).zone_chosen
        ):
            shown = shown._replace(note=messages.ZONE_TIP)
        await self.replies(interaction).answer(shown)
