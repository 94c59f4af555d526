"""Reports of games of the Times' puzzle. Of a player's reports on one puzzle, the earliest stands."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from db import personal
from db.columns import scope_from, scope_key
from db.database import Database, Row, Statement
from db.personal import Batches
from engine.ids import UserId
from engine.outcome import Outcome
from engine.scope import Scope
from engine.tracking.numbers import TURNS, puzzle_on

NOBODY = UserId(0)
REMOVED = 0  # the score with which a moderator strikes a result out
BEFORE_ANY_MESSAGE = 0  # when a moderator's report counts as posted, so that it always stands

_KEY = "scope, puzzle, posted, user_id, name"
_WAITING = "(user_id = 0 OR NOT dated)"
_PLAYER = "user_id = :user AND scope = :scope"
# By way of their keys, or SQLite would read the whole server's rows rather than use an index.
_OF_PLAYER = f"({_KEY}) IN (SELECT {_KEY} FROM tracked_reports WHERE {_PLAYER})"
_WITH_NAME = f"""
    ({_KEY}) IN (SELECT {_KEY} FROM tracked_reports WHERE scope = :scope AND name <> '' AND name = :name)
"""


class Source(StrEnum):
    """The values are stored."""

    PASTE = "paste"
    SHARE = "share"
    RECAP = "recap"
    MODERATOR = "moderator"


class Report(NamedTuple):
    puzzle: int
    posted: int  # an id of Discord's kind, which orders it
    user_id: UserId
    name: str  # the plain name that a recap gave, if it did
    source: Source
    score: int
    hard: bool = False
    squares: str = ""  # each row's marks, with spaces between the rows
    dated: bool = True  # if not, `puzzle` is only near the truth
    open_until: int = 0  # until then, a recap's line may wait, and the match of its name may be doubted
    import_id: int | None = None

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.score <= TURNS, min(self.score, TURNS), TURNS)

    @property
    def is_waiting(self) -> bool:
        return self.user_id == NOBODY or not self.dated


class DayResult(NamedTuple):
    user_id: UserId
    name: str
    outcome: Outcome
    hard: bool
    rows: tuple[str, ...]


class NameUse(NamedTuple):
    """The lines of recaps that give one plain name, and have gone to one player or to nobody."""

    name: str
    user_id: UserId
    lines: int
    last_puzzle: int


_COLUMNS = ", ".join(Report._fields)
_ADD = f"INSERT INTO tracked_reports (scope, {_COLUMNS}) VALUES (:scope, :{', :'.join(Report._fields)})"
_REMOVE = """
    DELETE FROM tracked_reports
    WHERE scope = :scope AND puzzle = :puzzle AND posted = :posted AND user_id = :user_id AND name = :name
"""


def standing(reports: Iterable[Report]) -> dict[tuple[UserId, int], Report]:
    """The report that is each player's result on each puzzle."""
    earliest: dict[tuple[UserId, int], Report] = {}
    for report in sorted(reports, key=lambda report: report.posted):
        if not report.is_waiting:
            earliest.setdefault((report.user_id, report.puzzle), report)
    return {key: report for key, report in earliest.items() if report.score != REMOVED}


def _report(row: Row) -> Report:
    puzzle, posted, user_id, name, source, score, hard, squares, dated, *rest = row
    return Report(
        puzzle, posted, user_id, name, Source(source), score, bool(hard), squares, bool(dated), *rest
    )


async def _where(database: Database, scope: Scope, condition: str, **values: object) -> list[Report]:
    sql = f"SELECT {_COLUMNS} FROM tracked_reports WHERE {condition}"
    return list(map(_report, await database.read_bulk(sql, scope=scope_key(scope), **values)))


async def on_puzzles(database: Database, scope: Scope, first: int, last: int) -> list[Report]:
    return await _where(
        database, scope, "scope = :scope AND puzzle BETWEEN :first AND :last", first=first, last=last
    )


async def of_player(database: Database, scope: Scope, user_id: UserId) -> list[Report]:
    return await _where(database, scope, _OF_PLAYER, user=user_id)


async def with_name(database: Database, scope: Scope, name: str) -> list[Report]:
    return await _where(database, scope, _WITH_NAME, name=name)


async def results_on(database: Database, scope: Scope, day: date) -> list[DayResult]:
    """Best first, and then in the order that they were posted."""
    puzzle = puzzle_on(day)
    results = standing(await on_puzzles(database, scope, puzzle, puzzle)).values()
    names = await database.read(
        """
        SELECT p.user_id, p.name FROM tracked_reports r
        JOIN players p ON p.scope = r.scope AND p.user_id = r.user_id
        WHERE r.scope = :scope AND r.puzzle = :puzzle
        """,
        scope=scope_key(scope),
        puzzle=puzzle,
    )
    name_of: dict[UserId, str] = dict(names)
    return [
        DayResult(
            one.user_id, name_of.get(one.user_id, ""), one.outcome, one.hard, tuple(one.squares.split())
        )
        for one in sorted(results, key=lambda one: (one.score, one.posted, one.user_id))
    ]


async def name_uses(database: Database, scope: Scope) -> list[NameUse]:
    sql = """
        SELECT name, user_id, COUNT(*), MAX(puzzle) FROM tracked_reports WHERE scope = :scope AND name <> ''
        GROUP BY name, user_id
    """
    return [NameUse(*row) for row in await database.read_bulk(sql, scope=scope_key(scope))]


async def puzzles_of_import(database: Database, scope: Scope, import_id: int) -> list[int]:
    sql = "SELECT DISTINCT puzzle FROM tracked_reports WHERE scope = :scope AND import_id = :import_id"
    return sorted(
        row[0] for row in await database.read_bulk(sql, scope=scope_key(scope), import_id=import_id)
    )


async def scopes_of(database: Database, user_id: UserId) -> list[Scope]:
    sql = "SELECT DISTINCT scope FROM tracked_reports WHERE user_id = :user ORDER BY scope"
    return list(map(scope_from, await database.read_column(sql, user=user_id)))


def add(scope: Scope, report: Report) -> Statement:
    return Statement(_ADD, report._asdict() | {"scope": scope_key(scope), "source": report.source.value})


def remove(scope: Scope, report: Report) -> Statement:
    return Statement(_REMOVE, report._asdict() | {"scope": scope_key(scope)})


async def expire(database: Database, now: int) -> None:
    """Deletes the lines, in this process's servers, that have waited for as long as they may."""
    condition = f"{_WAITING} AND open_until <= :now AND {database.shards.own('scope')}"
    await database.delete_in_batches("tracked_reports", _KEY, condition, now=now)


def strike_out_corrections(scope: Scope, user_id: UserId) -> Statement:
    """Leaves only that a moderator ruled on those puzzles."""
    sql = f"""
        UPDATE tracked_reports SET score = {REMOVED}, hard = FALSE, squares = ''
        WHERE {_OF_PLAYER} AND source = '{Source.MODERATOR}'
    """
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def clear(database: Database, scope: Scope, user_id: UserId, *, keep_removals: bool) -> None:
    condition = f"{_OF_PLAYER} AND score <> {REMOVED}" if keep_removals else _PLAYER
    await database.delete_in_batches("tracked_reports", _KEY, condition, scope=scope_key(scope), user=user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM tracked_reports WHERE user_id = :user")


async def export_player(database: Database, user_id: UserId) -> Batches:
    """A batch for each server: a player has a few reports a day there at most."""
    sql = f"""
        SELECT scope AS server, puzzle, posted AS message_id, source, name, score, hard, squares, dated,
               open_until, import_id
        FROM tracked_reports WHERE {_OF_PLAYER} ORDER BY puzzle, posted
    """
    for scope in await scopes_of(database, user_id):
        yield await personal.export(database, sql, user_id, scope=scope_key(scope))


async def erase_scope(database: Database, scope: Scope) -> None:
    await database.delete_in_batches("tracked_reports", _KEY, "scope = :scope", scope=scope_key(scope))
