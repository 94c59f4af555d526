"""/daily, and the Play button that opens it."""

from datetime import date
from functools import partial

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import HARD, Cog, handles
from bot.delivery.events import caller_of
from bot.games.members import as_member
from bot.ui import actions
from bot.ui.text.catalogue import translatable
from cogs.daily.mode import Daily
from cogs.daily.outages import excuse_days
from engine.ids import ServerId
from engine.scope import Scope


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

    @app_commands.command(description=translatable("Play today's word"))
    @app_commands.describe(hard=HARD)
    async def daily(self, interaction: Interaction, hard: bool | None = None) -> None:
        caller = caller_of(interaction)
        await self.replies(interaction).answer(await self.mode.start(caller, hard, or_in_dm=caller.in_dm))

    @handles(actions.PLAY_DAILY)
    async def play(self, interaction: Interaction, recapped_day: date | None = None) -> None:
        """Opens today's word. The recaps of earlier releases also pass their day, which is ignored."""
        await self.replies(interaction).answer(await self.mode.start(caller_of(interaction)))

    @handles(actions.PLAY_DAILY_IN_DM)
    async def play_in_dm(self, interaction: Interaction, server_id: ServerId) -> None:
        """Opens a server's daily in a DM, from a reminder or an earlier day's board."""
        await interaction.response.defer()
        member = await as_member(self.bot, Scope.of_server(server_id), caller_of(interaction))
        await self.replies(interaction).answer(await self.mode.start(member))
