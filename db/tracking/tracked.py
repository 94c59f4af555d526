"""Reports of NYT Wordle games. The results that they decide are stored with all others."""

from datetime import date
from typing import NamedTuple

from db import personal
from db.columns import day_text, scope_from, scope_key
from db.database import Database, Row, Statement
from db.personal import Batches
from engine.ids import UserId
from engine.outcome import Outcome
from engine.ranking import DayResult, Ladder
from engine.scope import Scope
from engine.tracking.numbers import TURNS, day_of, puzzle_on
from engine.tracking.reports import NOBODY, Report, Source, standing

_KEY = "scope, puzzle, posted, user_id, name"
_PUZZLES = "scope = :scope AND puzzle BETWEEN :first AND :last"
_PLAYER = "user_id = :user AND scope = :scope"
# By way of their keys, or SQLite would read the whole server's rows rather than use an index.
_OF_PLAYER = f"({_KEY}) IN (SELECT {_KEY} FROM tracked_reports WHERE {_PLAYER})"
_WITH_NAME = f"""
    ({_KEY}) IN (SELECT {_KEY} FROM tracked_reports WHERE scope = :scope AND name <> '' AND name = :name)
"""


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


def _report(row: Row) -> Report:
    puzzle, posted, user_id, name, source, score, hard, squares, dated, *rest = row
    return Report(
        puzzle, posted, user_id, name, Source(source), score, bool(hard), squares, bool(dated), *rest
    )


async def _where(database: Database, scope: Scope, condition: str, **values: object) -> list[Report]:
    sql = f"SELECT {_COLUMNS} FROM tracked_reports WHERE {condition}"
    return list(map(_report, await database.read_bulk(sql, scope=scope_key(scope), **values)))


async def on_puzzles(database: Database, scope: Scope, first: int, last: int) -> list[Report]:
    return await _where(database, scope, _PUZZLES, first=first, last=last)


async def of_player(database: Database, scope: Scope, user_id: UserId, first: int, last: int) -> list[Report]:
    """Returns a player's reports on the puzzles from `first` to `last`."""
    condition = f"{_PUZZLES} AND user_id = :user"
    return await _where(database, scope, condition, user=user_id, first=first, last=last)


async def of_message(database: Database, scope: Scope, puzzle: int, message_id: int) -> list[Report]:
    condition = "scope = :scope AND puzzle = :puzzle AND posted = :message"
    return await _where(database, scope, condition, puzzle=puzzle, message=message_id)


async def has_had_name(database: Database, scope: Scope, user_id: UserId, name: str) -> bool:
    """Whether a recap's line with that plain name has gone to that player."""
    sql = f"SELECT 1 FROM tracked_reports WHERE {_PLAYER} AND name <> '' AND name = :name LIMIT 1"
    return bool(await database.read(sql, scope=scope_key(scope), user=user_id, name=name))


async def has_activity_recap(database: Database, scope: Scope, day: date) -> bool:
    """Whether the activity's recap of that day's puzzle has been stored."""
    sql = "SELECT 1 FROM tracked_recaps WHERE scope = :scope AND puzzle = :puzzle AND dated LIMIT 1"
    return bool(await database.read(sql, scope=scope_key(scope), puzzle=puzzle_on(day)))


async def ranked_result(database: Database, scope: Scope, user_id: UserId, puzzle: int) -> DayResult | None:
    """Returns the result that the leaderboard has for a player on a puzzle."""
    sql = f"SELECT won, guesses, hard FROM results WHERE {_PLAYER} AND ladder = '{Ladder.NYT}' AND day = :day"
    rows = await database.read(sql, scope=scope_key(scope), user=user_id, day=day_text(day_of(puzzle)))
    results = (DayResult(Outcome(bool(won), guesses, TURNS), bool(hard)) for won, guesses, hard in rows)
    return next(results, None)


async def with_name(database: Database, scope: Scope, name: str) -> list[Report]:
    return await _where(database, scope, _WITH_NAME, name=name)


async def results_on(database: Database, scope: Scope, day: date) -> list[Report]:
    """Returns the reports that count on a day, the best first and then in the order that they were posted."""
    puzzle = puzzle_on(day)
    results = standing(await on_puzzles(database, scope, puzzle, puzzle)).values()
    return sorted(results, key=lambda one: (one.score, one.posted, one.user_id))


async def name_uses(database: Database, scope: Scope) -> list[NameUse]:
    sql = """
        SELECT name, user_id, COUNT(*), MAX(puzzle) FROM tracked_reports WHERE scope = :scope AND name <> ''
        GROUP BY name, user_id
    """
    return [NameUse(*row) for row in await database.read_bulk(sql, scope=scope_key(scope))]


async def puzzles_of_import(database: Database, scope: Scope, import_id: int) -> list[int]:
    sql = "SELECT DISTINCT puzzle FROM tracked_reports WHERE scope = :scope AND import_id = :import_id"
    return [row[0] for row in await database.read_bulk(sql, scope=scope_key(scope), import_id=import_id)]


async def scopes_of(database: Database, user_id: UserId) -> list[Scope]:
    sql = "SELECT DISTINCT scope FROM tracked_reports WHERE user_id = :user ORDER BY scope"
    return list(map(scope_from, await database.read_column(sql, user=user_id)))


def add(scope: Scope, report: Report) -> Statement:
    return Statement(_ADD, report._asdict() | {"scope": scope_key(scope), "source": report.source.value})


def remove(scope: Scope, report: Report) -> Statement:
    return Statement(_REMOVE, report._asdict() | {"scope": scope_key(scope)})


async def expire(database: Database, now: int) -> None:
    """Deletes the lines, in this process's servers, whose name has gone unmatched for too long."""
    condition = f"user_id = {NOBODY} AND open_until <= :now AND {database.shards.own('scope')}"
    await database.delete_in_batches("tracked_reports", _KEY, condition, now=now)


def remove_player(scope: Scope, user_id: UserId) -> Statement:
    sql = f"DELETE FROM tracked_reports WHERE {_OF_PLAYER}"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def export_player(database: Database, user_id: UserId) -> Batches:
    """Yields a batch for each server, since a player has a few reports a day there at most."""
    sql = f"""
        SELECT scope AS server, puzzle, posted AS message_id, source, name, score, hard, squares, dated,
               open_until, import_id
        FROM tracked_reports WHERE {_OF_PLAYER} ORDER BY puzzle, posted
    """
    for scope in await scopes_of(database, user_id):
        yield await personal.export(database, sql, user_id, scope=scope_key(scope))
