"""Stores a server's reports, and keeps the results on its leaderboard in step with them."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date

from bot import clock
from bot.locks import Locks
from bot.state.result_store import ResultStore
from bot.state.timers import Timers
from cogs.tracking.name_lookups import LOOKUP_TIMER
from cogs.tracking.posts import Person
from db.changes import Changes
from db.database import Database
from db.games import players
from db.tracking import exclusions, names, tracked, tracked_players
from db.tracking.exclusions import Exclusion
from engine.ids import UserId
from engine.ranking import DayResult, Ladder
from engine.scope import Scope
from engine.tracking.numbers import day_of
from engine.tracking.reports import NOBODY, Report, Source, standing

WAITING_DAYS = 30  # how long a recap's line is kept while its name is unmatched


class Edit:
    """The reports that one transaction adds to a server and removes from it."""

    def __init__(self, database: Database, scope: Scope) -> None:
        self.database, self.scope, self.changes = database, scope, Changes()
        self.open_until = clock.now() + WAITING_DAYS * clock.DAY_SECONDS  # for a line that begins to wait
        self.added: set[Report] = set()
        self.removed: set[Report] = set()
        self.people: dict[UserId, Person] = {}  # whose names the leaderboard should show
        self.exclusions: dict[UserId, Exclusion] = {}  # as they were when this edit first asked

    async def add(self, report: Report) -> bool:
        """Adds a report, unless its player is excluded. Returns whether it did."""
        if report.user_id != NOBODY and await self._is_excluded(report):
            return False
        self.added.add(report)
        return True

    def remove(self, report: Report) -> None:
        self.removed.add(report)

    async def replace(self, old: Report, new: Report) -> bool:
        self.remove(old)
        return await self.add(new)

    async def reports_of(self, user_id: UserId, first: int, last: int) -> set[Report]:
        """Returns a player's reports on the puzzles from `first` to `last`, as this edit leaves them."""
        stored = await tracked.of_player(self.database, self.scope, user_id, first, last)
        added = {one for one in self.added if one.user_id == user_id and first <= one.puzzle <= last}
        return set(stored) - self.removed | added

    async def exclusion_of(self, user_id: UserId) -> Exclusion:
        if user_id not in self.exclusions:
            self.exclusions[user_id] = await exclusions.load(self.database, user_id, self.scope)
        return self.exclusions[user_id]

    async def _is_excluded(self, report: Report) -> bool:
        """Whether a report must not be stored. Only an opt-out holds against a moderator's."""
        exclusion = await self.exclusion_of(report.user_id)
        return exclusion.opted_out if report.source is Source.MODERATOR else exclusion.covers(report.puzzle)


class ReportStore:
    """The only writer of reports and of NYT Wordle results."""

    def __init__(self, database: Database, result_store: ResultStore, timers: Timers) -> None:
        self.database, self._result_store, self._timers = database, result_store, timers
        self._locks = Locks()

    @asynccontextmanager
    async def editing(self, scope: Scope) -> AsyncIterator[Edit]:
        """Yields an edit, which is committed when the block ends. A server has one at a time."""
        async with self._locks.of(scope):
            yield (edit := Edit(self.database, scope))
            await self._commit(edit)

    async def clear(self, changes: Changes, scope: Scope, user_id: UserId) -> None:
        """Deletes a player's reports and results in a server. The caller adds their exclusion."""
        if name := await players.name_of(self.database, scope, user_id):
            changes.add(names.note_cleared(scope, name, user_id))
        await self._result_store.clear(changes, scope, user_id, Ladder.NYT)
        changes.add(tracked.remove_player(scope, user_id), tracked_players.drop_if_unused(scope, user_id))

    async def _commit(self, edit: Edit) -> None:
        scope, changes = edit.scope, edit.changes
        changes.add(*(tracked.remove(scope, report) for report in edit.removed))
        changes.add(*(tracked.add(scope, report) for report in edit.added))
        puzzles_of: defaultdict[UserId, set[int]] = defaultdict(set)
        for report in edit.removed | edit.added:
            if not report.is_waiting:
                puzzles_of[report.user_id].add(report.puzzle)
        for user_id, puzzles in puzzles_of.items():
            await self._rank(edit, user_id, puzzles)
        for user_id, name, is_current in edit.people.values():
            changes.add(tracked_players.show_as(scope, user_id, name, replace=is_current))
        await changes.commit(self.database)
        await self._clear_the_newly_excluded(edit)

    async def _rank(self, edit: Edit, user_id: UserId, puzzles: set[int]) -> None:
        scope, changes, now = edit.scope, edit.changes, clock.now()
        await edit.exclusion_of(user_id)
        results = standing(await edit.reports_of(user_id, min(puzzles), max(puzzles)))
        days: dict[date, DayResult | None] = {}
        for puzzle in puzzles:
            report = results.get((user_id, puzzle))
            days[day_of(puzzle)] = DayResult(report.outcome, report.hard) if report else None
        await self._result_store.set_days(changes, scope, user_id, Ladder.NYT, days, now)
        if None in days.values():
            changes.add(tracked_players.drop_if_unused(scope, user_id))
        if user_id not in edit.people and not await players.name_of(self.database, scope, user_id):
            self._timers.schedule(changes, LOOKUP_TIMER, scope.owner_id, scope, now)

    async def _clear_the_newly_excluded(self, edit: Edit) -> None:
        """Clears anyone who opted out or erased their data during the edit, perhaps in another process."""
        changes = Changes()
        for user_id, before in edit.exclusions.items():
            if (await exclusions.load(self.database, user_id, edit.scope)).cleared_at != before.cleared_at:
                await self.clear(changes, edit.scope, user_id)
        await changes.commit(self.database)
