"""The part of a server's reports that one change works on."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from cogs.tracking.sightings import time_of
from db.changes import Changes
from db.database import Database
from db.tracking import tracked, tracked_bars
from db.tracking.tracked import NOBODY, Report, Source
from db.tracking.tracked_bars import Bar
from engine.ids import UserId
from engine.scope import Scope
from engine.tracking.numbers import puzzle_on

OPEN_DAYS = 30
_DAY_SECONDS = 24 * 3600


class Sheet:
    """Load what is needed, then add and remove reports. `Book` stores the difference, and what follows."""

    def __init__(self, database: Database, scope: Scope, now: int, changes: Changes) -> None:
        self.database, self.scope, self.now, self.changes = database, scope, now, changes
        self.open_until = now + OPEN_DAYS * _DAY_SECONDS  # for a line that is read now
        self.stored: set[Report] = set()  # as they were loaded
        self.bars: dict[UserId, Bar] = {}  # likewise
        self.names_to_show: dict[UserId, tuple[str, bool]] = {}  # with whether to replace a known one
        self._on_puzzle: defaultdict[int, set[Report]] = defaultdict(set)
        self._whole_puzzles: set[int] = set()
        self._whole_players: set[UserId] = set()

    async def load_puzzles(self, first: int, last: int) -> None:
        if missing := set(range(first, last + 1)) - self._whole_puzzles:
            self._take(await tracked.on_puzzles(self.database, self.scope, min(missing), max(missing)))
            self._whole_puzzles |= missing

    async def load_name(self, name: str) -> None:
        self._take(await tracked.with_name(self.database, self.scope, name))

    async def own(self, user_id: UserId, puzzle: int) -> list[Report]:
        """All of a player's reports on a puzzle, loading them if need be."""
        if puzzle not in self._whole_puzzles and user_id not in self._whole_players:
            self._take(await tracked.of_player(self.database, self.scope, user_id))
            self._whole_players.add(user_id)
        return [report for report in self._on_puzzle[puzzle] if report.user_id == user_id]

    def _take(self, loaded: Iterable[Report]) -> None:
        for report in loaded:
            if report not in self.stored:
                self.stored.add(report)
                self.add(report)

    @property
    def reports(self) -> set[Report]:
        return set().union(*self._on_puzzle.values())

    def on(self, puzzle: int) -> list[Report]:
        return list(self._on_puzzle[puzzle])

    def lines_of(self, message_id: int, puzzle: int) -> list[Report]:
        return [report for report in self._on_puzzle[puzzle] if report.posted == message_id]

    def add(self, report: Report) -> None:
        self._on_puzzle[report.puzzle].add(report)

    def remove(self, report: Report) -> None:
        self._on_puzzle[report.puzzle].remove(report)

    def swap(self, old: Report, new: Report) -> None:
        self.remove(old)
        self.add(new)

    async def is_barred(self, report: Report) -> bool:
        if report.user_id == NOBODY:
            return False
        if report.user_id not in self.bars:
            self.bars[report.user_id] = await tracked_bars.load(self.database, report.user_id, self.scope)
        return forbids(self.bars[report.user_id], report)


def forbids(bar: Bar, report: Report) -> bool:
    """Of one whose results were cleared, only what they play afterwards counts, and never by an import."""
    if bar.opted_out or not bar.cleared_at:
        return bar.opted_out
    if report.import_id is not None:
        return True
    if report.source in (Source.PASTE, Source.SHARE):
        return time_of(report.posted) <= bar.cleared_at
    return report.puzzle <= puzzle_on(datetime.fromtimestamp(bar.cleared_at, UTC).date())
