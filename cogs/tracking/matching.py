"""Finds whose a recap's plain name is. In doubt it is nobody's, and waits."""

from cogs.tracking.sheet import Sheet
from db.tracking import tracked_names
from db.tracking.tracked import NOBODY, Report
from db.tracking.tracked_names import Bearer
from engine.ids import UserId


class Matcher:
    """A name is whoever's a moderator says, or else that of the only person who has been seen with it."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._bearers: dict[str, dict[tuple[UserId, bool], Bearer]] = {}
        self._looked_up: set[str] = set()
        self._changed: set[str] = set()

    async def note(self, name: str, user_id: UserId, import_id: int | None) -> None:
        """Someone has been seen with this name."""
        bearers = await self._of(name)
        known = bearers.get((user_id, False))
        if known is None:
            self._changed.add(name)
        if known is None or (import_id is None and known.import_id is not None):
            self._save(name, Bearer(user_id, False, import_id))

    async def note_players_called(self, name: str, import_id: int | None) -> None:
        """Noted for good, so that a later swap of names moves no result."""
        if name not in self._looked_up:
            self._looked_up.add(name)
            for user_id in await tracked_names.players_called(self._sheet.database, self._sheet.scope, name):
                await self.note(name, user_id, import_id)

    async def seen_with(self, name: str) -> list[UserId]:
        return sorted(user_id for user_id, assigned in await self._of(name) if not assigned)

    async def assignee(self, name: str) -> UserId | None:
        return next((user_id for user_id, assigned in await self._of(name) if assigned), None)

    async def assign(self, name: str, user_id: UserId) -> None:
        """To `NOBODY`, it waits whoever is seen with it."""
        bearers, before = await self._of(name), await self.assignee(name)
        if before is not None:
            del bearers[before, True]
        self._sheet.changes.add(tracked_names.unassign(self._sheet.scope, name))
        self._save(name, Bearer(user_id, True, None))

    async def owner(self, name: str) -> UserId:
        assignee, seen = await self.assignee(name), await self.seen_with(name)
        if assignee is not None:
            return assignee
        return seen[0] if len(seen) == 1 else NOBODY

    async def give(self, line: Report, user_id: UserId) -> bool:
        """Adds a line that is not on the sheet. False if it is barred, and so dropped."""
        own = await self._sheet.own(user_id, line.puzzle) if user_id != NOBODY else []
        if rival := next((other for other in own if other.posted == line.posted), None):
            # Nobody is in one recap twice. A mention is sure; of two mere matches, neither is.
            if line.name:
                user_id = NOBODY
            if not line.name or (await self._is_only_matched(rival) and await self._is_only_matched(line)):
                self._sheet.remove(rival)
                await self.give(rival, NOBODY)
        if user_id == NOBODY and line.user_id != NOBODY:
            line = line._replace(open_until=self._sheet.open_until)
        line = line._replace(user_id=user_id)
        if await self._sheet.is_barred(line):
            return False
        self._sheet.add(line)
        return True

    async def lines_of(self, name: str) -> list[Report]:
        await self._sheet.load_name(name)
        return sorted(report for report in self._sheet.reports if report.name == name)

    async def match_again(self, name: str) -> None:
        """A match that has stood for its 30 days stays: a newcomer of the same name does not unsettle it."""
        owner = await self.owner(name)
        for line in await self.lines_of(name):
            if line.user_id != owner and line.open_until > self._sheet.now:
                self._sheet.remove(line)
                await self.give(line, owner)

    async def follow_what_was_noted(self) -> None:
        while self._changed:
            name = self._changed.pop()
            if await self.assignee(name) is None:
                await self.match_again(name)

    async def _is_only_matched(self, line: Report) -> bool:
        """Whether it may be doubted: it is no mention, no moderator's word, and has not stood for long."""
        is_open = line.open_until > self._sheet.now
        return bool(line.name) and is_open and await self.assignee(line.name) is None

    async def _of(self, name: str) -> dict[tuple[UserId, bool], Bearer]:
        if name not in self._bearers:
            stored = await tracked_names.bearers(self._sheet.database, self._sheet.scope, name)
            self._bearers[name] = {(bearer.user_id, bool(bearer.assigned)): bearer for bearer in stored}
        return self._bearers[name]

    def _save(self, name: str, bearer: Bearer) -> None:
        self._bearers[name][bearer.user_id, bearer.assigned] = bearer
        self._sheet.changes.add(tracked_names.save(self._sheet.scope, name, bearer))
