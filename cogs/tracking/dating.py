"""Files the lines of each of the activity's recaps under its puzzle, which later messages may reveal."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from cogs.tracking.sheet import Sheet
from cogs.tracking.sightings import Sighting, time_of
from db.tracking import tracked, tracked_recaps
from db.tracking.tracked import Source
from db.tracking.tracked_recaps import StoredRecap
from engine.ids import ChannelId, MessageId
from engine.tracking.recap_days import SeenRecap, place_recaps, possible_puzzles

_MOVED_AT_ONCE = 120  # recaps: more than a page of history can hold, and a short write


class Dating:
    def __init__(self, sheet: Sheet, recaps: list[StoredRecap], zone: str) -> None:
        self._sheet, self._zone = sheet, zone
        self._recaps = {recap.message_id: recap for recap in recaps}
        self._changed: set[MessageId] = set()

    @classmethod
    async def load(cls, sheet: Sheet, zone: str) -> "Dating":
        return cls(sheet, await tracked_recaps.of_scope(sheet.database, sheet.scope), zone)

    def note(self, sighting: Sighting, streak: int, import_id: int | None) -> StoredRecap:
        """The recap as it is filed. A new one is undated until `settle`."""
        message_id, open_until = sighting.message_id, self._sheet.open_until
        if known := self._recaps.get(message_id):
            if import_id is None:
                self._put(known._replace(import_id=None))
        else:
            near = _possible(message_id)[1]
            self._put(
                StoredRecap(message_id, sighting.channel_id, streak, near, False, open_until, import_id)
            )
        return self._recaps[message_id]

    async def weigh(self, first: int, last: int) -> None:
        """Compares the recaps that could be about those puzzles with the pastes and shares."""
        near = [recap for recap in self._recaps.values() if first - 2 <= recap.puzzle <= last + 2]
        if near:
            await self._sheet.load_puzzles(first - 4, last + 4)
        for recap in near:
            support = tuple(self._support(recap, puzzle) for puzzle in _possible(recap.message_id))
            self._put(recap._replace(support=support))

    @property
    def has_news(self) -> bool:
        return bool(self._changed)

    async def settle(self) -> bool:
        """Dates the recaps. False if there are more to move than one write should hold."""
        moves = sorted(
            self._moves(), key=lambda move: (move.message_id not in self._changed, move.message_id)
        )
        for recap in moves[:_MOVED_AT_ONCE]:
            await self._move(recap)
        return len(moves) <= _MOVED_AT_ONCE

    def store(self) -> None:
        scope = self._sheet.scope
        self._sheet.changes.add(*(tracked_recaps.save(scope, self._recaps[one]) for one in self._changed))

    def _support(self, recap: StoredRecap, puzzle: int) -> int:
        """Only mentions are compared, since who a name is may change."""
        numbered = [one for one in self._sheet.on(puzzle) if one.source in (Source.PASTE, Source.SHARE)]
        scores = {user_id: report.score for (user_id, _), report in tracked.standing(numbered).items()}
        return sum(
            1 if scores[line.user_id] == line.score else -1
            for line in self._sheet.lines_of(recap.message_id, recap.puzzle)
            if not line.name and line.user_id in scores
        )

    def _moves(self) -> Iterator[StoredRecap]:
        """The recaps that are filed wrongly, as they should be. A date that has stood is not doubted."""
        by_channel: defaultdict[ChannelId, list[SeenRecap]] = defaultdict(list)
        for recap in self._recaps.values():
            support = dict(zip(_possible(recap.message_id), recap.support, strict=False))
            seen = SeenRecap(recap.message_id, time_of(recap.message_id), recap.streak, support)
            by_channel[recap.channel_id].append(seen)
        for recaps in by_channel.values():
            for message_id, puzzle in place_recaps(recaps, self._zone).items():
                recap = self._recaps[message_id]
                if puzzle is not None and not (recap.dated and recap.puzzle == puzzle):
                    yield recap._replace(puzzle=puzzle, dated=True)
                elif puzzle is None and recap.dated and recap.open_until > self._sheet.now:
                    yield recap._replace(puzzle=_possible(message_id)[1], dated=False)

    async def _move(self, recap: StoredRecap) -> None:
        sheet, possible = self._sheet, _possible(recap.message_id)
        await sheet.load_puzzles(possible[0], possible[-1])
        for line in sheet.lines_of(recap.message_id, self._recaps[recap.message_id].puzzle):
            moved = line._replace(puzzle=recap.puzzle, dated=recap.dated)
            sheet.remove(line)
            if not await sheet.is_barred(moved):
                sheet.add(moved)
        self._put(recap)

    def _put(self, recap: StoredRecap) -> None:
        if recap != self._recaps.get(recap.message_id):
            self._recaps[recap.message_id] = recap
            self._changed.add(recap.message_id)


@lru_cache(2048)  # an import asks it of every recap, for every page
def _possible(message_id: MessageId) -> range:
    return possible_puzzles(time_of(message_id))
