"""Enters the results in a batch of messages on a sheet."""

from collections.abc import Sequence

from cogs.tracking.dating import Dating
from cogs.tracking.matching import Matcher
from cogs.tracking.sheet import Sheet
from cogs.tracking.sightings import Person, Playing, Sighting, time_of
from cogs.tracking.tally import Refusal, Tally
from db.tracking import tracked
from db.tracking.tracked import NOBODY, Report, Source
from engine.ids import MessageId, UserId
from engine.tracking.activity import Recap
from engine.tracking.numbers import posted_in_time
from engine.tracking.pastes import SharedResult
from engine.tracking.recap_days import possible_puzzles
from engine.tracking.skips import Skip


class Entry:
    def __init__(self, sheet: Sheet, zone: str, import_id: int | None) -> None:
        self._sheet, self._zone, self._import_id = sheet, zone, import_id
        self._matcher, self._tally = Matcher(sheet), Tally()
        self._new: dict[tuple[int, UserId | str], MessageId] = {}  # the message of each new report
        self.is_settled = True  # whether every recap has been moved that had to be

    async def enter(self, sightings: Sequence[Sighting]) -> Tally:
        await self._note_names(sightings)
        numbered: list[tuple[Sighting, SharedResult]] = []
        recaps: list[tuple[Sighting, Recap]] = []
        for sighting in sorted(sightings, key=lambda sighting: sighting.edit_id or sighting.message_id):
            match sighting.found:
                case Skip() as reason:
                    self._tally.skipped[reason] += 1
                case SharedResult() as result if self._is_in_time(sighting, result):
                    numbered.append((sighting, result))
                case SharedResult():
                    self._tally.skipped[Refusal.LATE] += 1
                case Recap() as recap:
                    recaps.append((sighting, recap))
        if numbered or recaps:
            await self._enter_results(numbered, recaps)
        await self._matcher.follow_what_was_noted()
        self._count_new()
        if self._import_id is None:
            await self._count_unknown_names()
        return self._tally

    async def _note_names(self, sightings: Sequence[Sighting]) -> None:
        for sighting in sightings:
            if isinstance(sighting.found, Playing):
                await self._matcher.note(sighting.found.name, sighting.people[0].user_id, self._import_id)
            elif not isinstance(sighting.found, Skip):
                for person in sighting.people:
                    await self._matcher.note(person.name, person.user_id, self._import_id)

    def _is_in_time(self, sighting: Sighting, result: SharedResult) -> bool:
        moments = {sighting.message_id, sighting.edit_id or sighting.message_id}
        return all(posted_in_time(result.puzzle, time_of(moment), self._zone) for moment in moments)

    async def _enter_results(
        self, numbered: list[tuple[Sighting, SharedResult]], recaps: list[tuple[Sighting, Recap]]
    ) -> None:
        puzzles = {result.puzzle for _, result in numbered}
        puzzles.update(*(possible_puzzles(time_of(sighting.message_id)) for sighting, _ in recaps))
        await self._sheet.load_puzzles(min(puzzles), max(puzzles))
        for sighting, result in numbered:
            await self._enter_numbered(sighting, result)
        if not (recaps or self._new):
            return
        dating = await Dating.load(self._sheet, self._zone)
        for sighting, recap in recaps:
            await self._enter_recap(sighting, recap, dating)
        await dating.weigh(min(puzzles), max(puzzles))
        if dating.has_news:
            self.is_settled = await dating.settle()
            dating.store()

    async def _enter_numbered(self, sighting: Sighting, result: SharedResult) -> None:
        """An edited paste counts as posted at its edit, so that nobody can rewrite an early message."""
        (player,) = sighting.people
        report = Report(
            result.puzzle,
            sighting.edit_id or sighting.message_id,
            player.user_id,
            "",
            Source.SHARE if sighting.from_activity else Source.PASTE,
            result.outcome.score,
            result.hard,
            " ".join(result.rows),
            import_id=self._import_id,
        )
        own = await self._sheet.own(player.user_id, result.puzzle)
        if await self._sheet.is_barred(report._replace(posted=sighting.message_id)):
            self._tally.skipped[Refusal.BARRED] += 1
        elif same := next((other for other in own if other.posted == report.posted), None):
            self._confirm(same)
        elif any(_always_beats(other, report) for other in own):
            self._tally.known += 1
        else:
            self._sheet.add(report)
            self._new[_identity(report)] = sighting.message_id
            self._show(player)

    async def _enter_recap(self, sighting: Sighting, recap: Recap, dating: Dating) -> None:
        sheet, filed = self._sheet, dating.note(sighting, recap.streak, self._import_id)
        blank = Report(filed.puzzle, filed.message_id, NOBODY, "", Source.RECAP, 0)._replace(
            dated=filed.dated, open_until=sheet.open_until, import_id=self._import_id
        )
        lines = [blank._replace(user_id=user, score=got.score) for user, got in recap.mentioned.items()]
        lines += [blank._replace(name=name, score=got.score) for name, got in recap.named.items()]
        stored = {_identity(line): line for line in sheet.lines_of(filed.message_id, filed.puzzle)}
        if self._import_id is None:  # the activity may have edited it
            scores = {_identity(line): line.score for line in lines}
            for identity in [one for one, line in stored.items() if scores.get(one) != line.score]:
                sheet.remove(stored.pop(identity))
        for known in filter(None, (stored.get(_identity(line)) for line in lines)):
            self._confirm(known)  # first, since a new line may send one back to waiting
        for line in (line for line in lines if _identity(line) not in stored):
            if await self._add_line(line):
                self._new[_identity(line)] = sighting.message_id
            else:
                self._tally.skipped[Refusal.BARRED] += 1
        for person in sighting.people:
            self._show(person)

    async def _add_line(self, line: Report) -> bool:
        if not line.name:
            return await self._matcher.give(line, line.user_id)
        await self._matcher.note_players_called(line.name, self._import_id)
        return await self._matcher.give(line, await self._matcher.owner(line.name))

    def _confirm(self, known: Report) -> None:
        """What is seen live no longer belongs to the import that read it first."""
        self._tally.known += 1
        if self._import_id is None:
            self._sheet.swap(known, known._replace(import_id=None))

    def _show(self, person: Person) -> None:
        self._sheet.names_to_show[person.user_id] = person.name, person.is_current

    def _count_new(self) -> None:
        reports = self._sheet.reports
        before, after = tracked.standing(self._sheet.stored), tracked.standing(reports)
        for report in reports:
            if (message_id := self._new.get(_identity(report))) is None:
                continue
            game = report.user_id, report.puzzle
            if after.get(game) == report:
                self._tally.counted.add(message_id)
            if report.is_waiting:
                self._tally.waiting += 1
            elif after.get(game) == report and game not in before:
                self._tally.added += 1
            else:
                self._tally.known += 1

    async def _count_unknown_names(self) -> None:
        sheet = self._sheet
        names = _waiting_names(sheet.reports) - _waiting_names(sheet.stored)
        for name in names:
            await sheet.load_name(name)
        self._tally.unknown_names = len(names - _waiting_names(sheet.stored))


def _waiting_names(reports: set[Report]) -> set[str]:
    return {report.name for report in reports if report.user_id == NOBODY}


def _identity(report: Report) -> tuple[int, UserId | str]:
    """What stays the same when its recap is dated or its name is matched."""
    return report.posted, report.name or report.user_id


def _always_beats(other: Report, report: Report) -> bool:
    """Whether `report` could never stand, whatever is undone, and so need not be kept."""
    stays_put = other.source in (Source.PASTE, Source.SHARE)
    return stays_put and other.posted < report.posted and other.import_id is None
