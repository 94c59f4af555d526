"""Builds the parts of tracking, and gives up and erases what they keep."""

from functools import partial

from bot.features.tracking.assigning import Assigning
from bot.features.tracking.book import Book
from bot.features.tracking.channels import TrackedChannels
from bot.features.tracking.consent import Consent
from bot.features.tracking.corrections import Corrections
from bot.features.tracking.intake import Intake
from bot.features.tracking.lookups import Lookups
from bot.features.tracking.own_paste import OwnPastes
from bot.play.core import Core
from bot.state.keeper import DataKeeper
from db import tracked, tracked_bars, tracked_channels, tracked_names, tracked_recaps
from db.changes import Changes
from engine.ids import UserId
from engine.scope import Scope


class Tracking(DataKeeper):
    def __init__(self, core: Core) -> None:
        self._database = core.database
        book = Book(core)
        self.intake = Intake(core, book)
        self.channels = TrackedChannels(core)
        self.own_pastes = OwnPastes(core, self.intake)
        self.corrections = Corrections(core, book)
        self.assigning = Assigning(core, book)
        self.consent = Consent(core, book)
        self._lookups = Lookups(core, book)
        core.timers.prune_hourly(partial(tracked.expire, core.database))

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
