"""Builds the parts of tracking, and gives up and erases what they keep."""

from functools import partial

import discord

from bot import clock
from bot.client import Guildle
from bot.cog import Cog
from bot.state.keeper import DataKeeper
from cogs.tracking.assigning import Assigning
from cogs.tracking.book import Book
from cogs.tracking.catching_up import CatchingUp
from cogs.tracking.channels import TrackedChannels
from cogs.tracking.consent import Consent
from cogs.tracking.corrections import Corrections
from cogs.tracking.intake import Intake
from cogs.tracking.lookups import Lookups
from cogs.tracking.own_paste import OwnPastes
from cogs.tracking.watcher import Watcher
from db.changes import Changes
from db.tracking import tracked, tracked_bars, tracked_channels, tracked_names, tracked_recaps
from engine.ids import UserId
from engine.scope import Scope


class Tracking(Cog, DataKeeper):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._database = bot.database
        book = Book(bot)
        self.intake = Intake(bot, book)
        self.channels = TrackedChannels(bot)
        self.own_pastes = OwnPastes(bot, self.intake)
        self.corrections = Corrections(bot, book)
        self.assigning = Assigning(bot, book)
        self.consent = Consent(bot, book)
        self._lookups = Lookups(bot, book)
        bot.timers.prune_hourly(partial(tracked.expire, bot.database))

    async def cog_load(self) -> None:
        await super().cog_load()
        await self.channels.load()
        self._watcher = Watcher(self.bot, self.bot, self.channels, self.intake)
        self._catching_up = CatchingUp(self.bot, self.bot.database, self._watcher)
        await self._catching_up.note_gaps()

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._watcher.see(message)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self._watcher.see(event.message)

    @Cog.listener()
    async def on_ready(self) -> None:
        await self._catching_up.read_gaps(clock.now())

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "tracked_reports": tracked.export_player(self._database, user_id),
            "tracked_names": await tracked_names.export_player(self._database, user_id),
            "tracking_marks": await tracked_bars.export_player(self._database, user_id),
        }

    async def erase_history(self, user_id: UserId, now: int) -> None:
        await self.consent.erase(user_id, now)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        """What they have posted since `erase_history`."""
        changes.add(*tracked.erase_player(user_id))

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        await self.consent.remove(scope, user_id, now)

    async def erase_server(self, scope: Scope) -> None:
        self.channels.remember(scope, ())
        await tracked.erase_scope(self._database, scope)
        await tracked_names.erase_scope(self._database, scope)
        await self._database.write(
            tracked_recaps.erase_scope(scope),
            tracked_bars.erase_scope(scope),
            tracked_channels.erase_scope(scope),
        )
