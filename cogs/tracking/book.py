"""The one way to change a server's reports, which keeps the results that are ranked in step with them."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

from bot.client import Guildle
from bot.locks import Locks
from cogs.tracking.sheet import Sheet, forbids
from db.changes import Changes
from db.games import players
from db.tracking import tracked, tracked_bars, tracked_names
from db.tracking.tracked import NOBODY, Report
from db.tracking.tracked_names import Bearer
from engine.ids import UserId
from engine.ranking import DayResult, Ladder
from engine.scope import Scope
from engine.tracking.numbers import day_of

NAMES_TIMER = "tracked_names"


class Book:
    """Nothing else writes the ladder `nyt`, so a lock for each server stands in for its players' locks."""

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._database, self._ledger = bot, bot.database, bot.ledger
        self._locks = Locks()

    @asynccontextmanager
    async def editing(self, scope: Scope, now: int, changes: Changes | None = None) -> AsyncIterator[Sheet]:
        """The sheet is stored when the block ends, together with `changes`."""
        async with self._locks.of(scope):
            yield (sheet := Sheet(self._database, scope, now, changes or Changes()))
            added = await self._write(sheet)
            await sheet.changes.commit(self._database)
            await self._heed_new_bars(scope, added)

    async def clear(self, scope: Scope, user_id: UserId, *, keep_removals: bool = False) -> None:
        """Deletes a player's reports and results. Store their bar first, or more may come meanwhile."""
        async with self._locks.of(scope):
            await self._clear(scope, user_id, keep_removals=keep_removals)

    async def _write(self, sheet: Sheet) -> set[Report]:
        """Adds the statements, and returns the reports that are new."""
        scope, changes, reports = sheet.scope, sheet.changes, sheet.reports
        removed, added = sheet.stored - reports, reports - sheet.stored
        changes.add(*(tracked.remove(scope, report) for report in removed))
        changes.add(*(tracked.add(scope, report) for report in added))
        puzzles_of: defaultdict[UserId, set[int]] = defaultdict(set)
        for report in removed | added:
            if not report.is_waiting:
                puzzles_of[report.user_id].add(report.puzzle)
        for user_id, puzzles in puzzles_of.items():
            await self._rank(sheet, user_id, puzzles)
        for user_id, (name, replace) in sheet.names_to_show.items():
            changes.add(tracked_names.show_as(scope, user_id, name, replace=replace))
        if await self._leaves_someone_nameless(sheet, {one.user_id for one in added if not one.is_waiting}):
            self._bot.timers.schedule(changes, NAMES_TIMER, scope.owner_id, scope, sheet.now)
        return added

    async def _rank(self, sheet: Sheet, user_id: UserId, puzzles: set[int]) -> None:
        days: dict[date, DayResult | None] = {}
        for puzzle in puzzles:
            report = tracked.standing(await sheet.own(user_id, puzzle)).get((user_id, puzzle))
            days[day_of(puzzle)] = DayResult(report.outcome, report.hard) if report else None
        await self._ledger.set_days(sheet.changes, sheet.scope, user_id, Ladder.NYT, days, sheet.now)
        if None in days.values():
            sheet.changes.add(tracked_names.drop_player_if_unused(sheet.scope, user_id))

    async def _leaves_someone_nameless(self, sheet: Sheet, user_ids: set[UserId]) -> bool:
        for user_id in user_ids - sheet.names_to_show.keys():
            if not await tracked_names.is_named(self._database, sheet.scope, user_id):
                return True
        return False

    async def _heed_new_bars(self, scope: Scope, added: set[Report]) -> None:
        """A player may have opted out or erased their data meanwhile, in any process, and missed these."""
        for user_id in {report.user_id for report in added} - {NOBODY}:
            bar = await tracked_bars.load(self._database, user_id, scope)
            if any(forbids(bar, report) for report in added if report.user_id == user_id):
                await self._clear(scope, user_id, keep_removals=bar.opted_out)

    async def _clear(self, scope: Scope, user_id: UserId, *, keep_removals: bool) -> None:
        """The reports go last: if it is cut short, they are how the next attempt finds this server."""
        changes = Changes(tracked.strike_out_corrections(scope, user_id))
        name = await players.name_of(self._database, scope, user_id)
        if name:  # so that recaps which give that name go to no namesake
            changes.add(tracked_names.save(scope, name, Bearer(user_id, False, None)))
        await self._ledger.clear(changes, scope, user_id, Ladder.NYT)
        changes.add(tracked_names.drop_player_if_unused(scope, user_id))
        await changes.commit(self._database)
        await tracked.clear(self._database, scope, user_id, keep_removals=keep_removals)
