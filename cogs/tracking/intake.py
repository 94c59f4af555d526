"""The way in for results, whether they are seen as they are posted or read by an import."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import groupby

from bot.client import Guildle
from bot.state.settings import SettingsChanged
from cogs.tracking.book import Book
from cogs.tracking.dating import Dating
from cogs.tracking.entry import Entry
from cogs.tracking.matching import Matcher
from cogs.tracking.sheet import Sheet
from cogs.tracking.sightings import Sighting
from cogs.tracking.tally import Added, Tally
from db.changes import Changes
from db.tracking import tracked, tracked_names, tracked_recaps
from db.tracking.tracked import NOBODY, Report
from engine.ids import ServerId, UserId
from engine.scope import Scope
from engine.tracking.numbers import day_of

_DATING_TIMER = "tracked_dates"
_PUZZLES_AT_ONCE = 16


class Intake:
    def __init__(self, bot: Guildle, book: Book) -> None:
        self._bot, self._database, self._book = bot, bot.database, book
        bot.timers.handle(_DATING_TIMER, self._date_recaps)
        bot.settings.on_change(self._follow_zone)

    @asynccontextmanager
    async def taking(
        self,
        scope: Scope,
        sightings: Sequence[Sighting],
        now: int,
        changes: Changes | None = None,
        *,
        import_id: int | None = None,
    ) -> AsyncIterator[Tally]:
        """The results are committed when the block ends, with `changes`. The server waits meanwhile."""
        zone = await self._zone(scope)
        async with self._book.editing(scope, now, changes) as sheet:
            entry = Entry(sheet, zone, import_id)
            tally = await entry.enter(sightings)
            if not entry.is_settled:
                self._bot.timers.schedule(sheet.changes, _DATING_TIMER, scope.owner_id, scope, now)
            yield tally

    async def added_by(self, scope: Scope, import_id: int, now: int) -> Added:
        await self._date_recaps(ServerId(scope.owner_id), now)
        games: set[tuple[UserId, int]] = set()
        waiting_names, undated = set(), set()
        for first, last in await self._stretches(scope, import_id):
            reports = await tracked.on_puzzles(self._database, scope, first, last)
            games |= _games_owed_to(import_id, reports)
            own = [report for report in reports if report.import_id == import_id]
            waiting_names |= {report.name for report in own if report.user_id == NOBODY}
            undated |= {report.posted for report in own if not report.dated}
        days = {day_of(puzzle) for _, puzzle in games}
        players = {user_id for user_id, _ in games}
        first_day, last_day = min(days, default=None), max(days, default=None)
        return Added(len(games), len(players), first_day, last_day, len(waiting_names), len(undated))

    async def undo(self, scope: Scope, import_id: int, now: int) -> int:
        """Returns how many results go. What they displaced stands again. It may be repeated if cut short."""
        gone = 0
        # A recap may move meanwhile, and take its lines to a stretch that is done.
        while stretches := await self._stretches(scope, import_id):
            for first, last in stretches:
                async with self._book.editing(scope, now) as sheet:
                    await sheet.load_puzzles(first, last)
                    gone += len(_games_owed_to(import_id, list(sheet.reports)))
                    await self._remove_import(sheet, import_id, first, last)
        async with self._book.editing(scope, now) as sheet:
            sheet.changes.add(*tracked_recaps.undo_import(scope, import_id))
        await self._forget_names(scope, import_id, now)
        await self._date_recaps(ServerId(scope.owner_id), now)
        return gone

    async def _remove_import(self, sheet: Sheet, import_id: int, first: int, last: int) -> None:
        dating = await Dating.load(sheet, await self._zone(sheet.scope))
        for report in sheet.reports:
            if report.import_id == import_id:
                sheet.remove(report)
        await dating.weigh(first, last)
        dating.store()

    async def _forget_names(self, scope: Scope, import_id: int, now: int) -> None:
        """Other lines may have been matched by what the import learned."""
        digests = await tracked_names.digests_of_import(self._database, scope, import_id)
        await self._database.write(tracked_names.undo_import(scope, import_id))
        for name in {use.name for use in await tracked.name_uses(self._database, scope)}:
            if tracked_names.digest_of(scope, name) in digests:
                async with self._book.editing(scope, now) as sheet:
                    matcher = Matcher(sheet)
                    await matcher.note_players_called(name, None)
                    await matcher.match_again(name)

    async def _stretches(self, scope: Scope, import_id: int) -> list[tuple[int, int]]:
        """The first and last puzzle of each of the short stretches that hold an import's reports."""
        puzzles = await tracked.puzzles_of_import(self._database, scope, import_id)
        stretches = [list(held) for _, held in groupby(puzzles, lambda puzzle: puzzle // _PUZZLES_AT_ONCE)]
        return [(held[0], held[-1]) for held in stretches]

    async def _date_recaps(self, server_id: ServerId, now: int) -> None:
        scope, is_settled = Scope.of_server(server_id), False
        while not is_settled:
            zone = await self._zone(scope)
            async with self._book.editing(scope, now) as sheet:
                dating = await Dating.load(sheet, zone)
                is_settled = await dating.settle()
                dating.store()

    async def _follow_zone(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        if after.calendar.zone != before.calendar.zone and await tracked_recaps.exist(
            self._database, after.scope
        ):
            self._bot.timers.schedule(changes, _DATING_TIMER, after.scope.owner_id, after.scope, now)

    async def _zone(self, scope: Scope) -> str:
        return (await self._bot.settings.get(scope)).calendar.zone


def _games_owed_to(import_id: int, reports: list[Report]) -> set[tuple[UserId, int]]:
    """The players and puzzles that would have no result without that import."""
    others = [report for report in reports if report.import_id != import_id]
    return tracked.standing(reports).keys() - tracked.standing(others).keys()
