"""Turns posts into reports, for tracking and imports alike. Reading one twice is harmless."""

from collections import Counter

import discord

from cogs.tracking.matching import give_lines, match_name, may_have_namesake
from cogs.tracking.posts import Person, PlayingPost, Post, RecapPost, ResultPost, time_of
from cogs.tracking.store import Edit
from db.tracking import names, recaps, tracked
from db.tracking.recaps import StoredRecap
from engine.ids import UserId
from engine.tracking.activity import Recap
from engine.tracking.numbers import timing_fault
from engine.tracking.recap_days import possible_puzzles
from engine.tracking.reports import NOBODY, Report, Source
from engine.tracking.skips import Skip


class Recorder:
    """Adds posts to an edit, and counts those that it leaves out."""

    def __init__(self, edit: Edit, guild: discord.Guild, zone: str, import_id: int | None = None) -> None:
        self._edit, self._guild, self._zone, self._import_id = edit, guild, zone, import_id
        self.known = 0  # results that were stored already
        self.skipped = Counter[Skip]()
        self._has_namesake: dict[str, bool] = {}  # by name

    async def record(self, post: Post | Skip | None) -> None:
        match post:
            case Skip():
                self.skipped[post] += 1
            case PlayingPost():
                self._note_name(post.name, post.user_id)
            case ResultPost():
                await self._record_result(post)
            case RecapPost():
                await self._record_recap(post)

    async def _record_result(self, post: ResultPost) -> None:
        (puzzle, outcome, hard, rows), user_id = post.result, post.player.user_id
        for moment in (post.message_id, post.posted):
            if fault := timing_fault(puzzle, time_of(moment), self._zone):
                self.skipped[fault] += 1
                return
        alike = [
            one for one in await self._edit.reports_of(user_id, puzzle, puzzle) if one.source is post.source
        ]
        if same := next((one for one in alike if one.posted == post.posted), None):
            await self._confirm(same)
        elif any(one.posted < post.posted and (self._import_id or not one.imported) for one in alike):
            self.known += 1  # a second try. A live one is kept behind an imported first, in case of Undo
        else:
            self._note_person(post.player)
            report = Report(
                puzzle, post.posted, user_id, "", post.source, outcome.score, hard, " ".join(rows)
            )
            if not await self._edit.add(report._replace(import_id=self._import_id)):
                self.skipped[Skip.EXCLUDED] += 1

    async def _record_recap(self, post: RecapPost) -> None:
        """Stores the lines of a recap that are new. The activity may have edited it since it was read."""
        edit, filed = self._edit, await self._file(post)
        unstored = self._lines(post.recap, filed)
        for stored in await tracked.of_message(edit.database, edit.scope, filed.puzzle, filed.message_id):
            player = stored.name or stored.user_id
            if player in unstored and unstored[player].score == stored.score:
                del unstored[player]
                await self._confirm(stored)
            else:
                edit.remove(stored)
        for person in post.mentioned:
            if person.user_id in unstored:
                self._note_person(person)
        owners = {line: await self._owner_of(line) for line in unstored.values()}
        if excluded := len(owners) - len(await give_lines(edit, owners)):
            self.skipped[Skip.EXCLUDED] += excluded

    async def _file(self, post: RecapPost) -> StoredRecap:
        """Returns the recap as it is stored. A new one is undated, until `date_recaps` runs."""
        edit = self._edit
        filed = await recaps.get(edit.database, edit.scope, post.message_id)
        if filed is None:
            near = possible_puzzles(time_of(post.message_id))[1]
            filed = StoredRecap(post.message_id, post.channel_id, post.recap.streak, near, dated=False)
            edit.changes.add(recaps.save(edit.scope, filed))
        return filed

    def _lines(self, recap: Recap, filed: StoredRecap) -> dict[UserId | str, Report]:
        """Returns a report for each player in a recap, by their id or plain name."""
        blank = Report(filed.puzzle, filed.message_id, NOBODY, "", Source.RECAP, 0)._replace(
            dated=bool(filed.dated), open_until=self._edit.open_until, import_id=self._import_id
        )
        lines: dict[UserId | str, Report] = {}
        for user_id, outcome in recap.mentioned.items():
            lines[user_id] = blank._replace(user_id=user_id, score=outcome.score, hard=user_id in recap.hard)
        for name, outcome in recap.named.items():
            lines[name] = blank._replace(name=name, score=outcome.score, hard=name in recap.hard)
        return lines

    async def _owner_of(self, line: Report) -> UserId:
        """Returns whose a line is. An import leaves plain names until it has read who goes by them."""
        if not line.name:
            return line.user_id
        owner = NOBODY if self._import_id else await match_name(self._edit.database, self._guild, line.name)
        return owner or await self._excluded_owner_of(line)

    async def _excluded_owner_of(self, line: Report) -> UserId:
        """Returns an excluded player if only such players go by the line's name, so that it is dropped."""
        edit, name = self._edit, line.name
        users = await names.users_of(edit.database, edit.scope, name)
        exclusions = [await edit.exclusion_of(user_id) for user_id in users.known]
        all_are_excluded = exclusions and all(one.covers(line.puzzle) for one in exclusions)
        if users.assignee is not None or not all_are_excluded:
            return NOBODY
        if name not in self._has_namesake:
            self._has_namesake[name] = await may_have_namesake(self._guild, users.known, name)
        return NOBODY if self._has_namesake[name] else users.known[0]

    async def _confirm(self, stored: Report) -> None:
        """Counts a report as known. If tracking finds what an import read first, Undo will leave it."""
        self.known += 1
        if stored.imported and self._import_id is None:
            await self._edit.replace(stored, stored._replace(import_id=None))

    def _note_person(self, person: Person) -> None:
        self._edit.people[person.user_id] = person
        self._note_name(person.name, person.user_id)

    def _note_name(self, name: str, user_id: UserId) -> None:
        self._edit.changes.add(names.note_seen(self._edit.scope, name, user_id, self._import_id))
