"""What an import has done to a server's results, and the undoing of it."""

from datetime import date
from typing import NamedTuple

from cogs.tracking.store import ReportStore
from db.database import Database
from db.tracking import names, recaps, tracked
from db.tracking.imports import Import
from engine.ids import UserId
from engine.tracking.numbers import day_of
from engine.tracking.reports import NOBODY, standing

_PUZZLES_AT_ONCE = 16


class Effects(NamedTuple):
    """How the results differ from what they would be without one import."""

    added: int
    changed: int  # results that would have another score
    players: int  # who have any of those
    days: list[date]  # of those, in order
    waiting_names: int
    undated_recaps: int


async def effects_of(database: Database, job: Import) -> Effects:
    added, changed = set[tuple[UserId, int]](), set[tuple[UserId, int]]()
    waiting_names, undated = set[str](), set[int]()
    for first, last in await stretches_of(database, job):
        reports = await tracked.on_puzzles(database, job.scope, first, last)
        own = [report for report in reports if report.import_id == job.id]
        now, without = standing(reports), standing(one for one in reports if one.import_id != job.id)
        added |= now.keys() - without.keys()
        changed |= {game for game in now.keys() & without.keys() if now[game].score != without[game].score}
        waiting_names |= {report.name for report in own if report.user_id == NOBODY}
        undated |= {report.posted for report in own if not report.dated}
    players = {user_id for user_id, _ in added | changed}
    days = sorted({day_of(puzzle) for _, puzzle in added | changed})
    return Effects(len(added), len(changed), len(players), days, len(waiting_names), len(undated))


async def undo_import(store: ReportStore, job: Import) -> None:
    """Removes an import's reports, so that what they displaced counts again. It is safe to repeat."""
    database, scope = store.database, job.scope
    # A recap may be dated meanwhile, and take its lines to a stretch that is done.
    while stretches := await stretches_of(database, job):
        for first, last in stretches:
            async with store.editing(scope) as edit:
                for report in await tracked.on_puzzles(database, scope, first, last):
                    if report.import_id == job.id:
                        edit.remove(report)
    async with store.editing(scope) as edit:
        edit.changes.add(recaps.drop_those_without_lines(scope), names.undo_import(scope, job.id))


async def stretches_of(database: Database, job: Import) -> list[tuple[int, int]]:
    """Returns the first and last puzzle of each short stretch that holds some of an import's reports."""
    puzzles = await tracked.puzzles_of_import(database, job.scope, job.id)
    firsts = sorted({puzzle - puzzle % _PUZZLES_AT_ONCE for puzzle in puzzles})
    return [(first, first + _PUZZLES_AT_ONCE - 1) for first in firsts]
