"""Each player's results."""

from collections.abc import AsyncIterator
from datetime import date
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import UserId
from engine.outcome import Outcome
from engine.ranking import Ladder, Result
from engine.scope import Scope

_PLAYER = "scope = :scope AND user_id = :user"
_ADD_RESULT = f"""
    INSERT INTO results
        (scope, user_id, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id)
    VALUES (
        :scope, :user, (SELECT COALESCE(MAX(position), 0) + 1 FROM results WHERE {_PLAYER}),
        :ladder, :season, :day, :won, :guesses, :turns, :ranked, :hard, :game
    )
"""
# The first condition is the index's own, without which it is not used.
_ON_DAY_LADDER = f"{_PLAYER} AND ladder <> '{Ladder.FREE}' AND ladder = :ladder"
_EXPORT_BATCH = 500


class ExportedResult(NamedTuple):
    user_id: UserId
    position: int
    name: str
    season: int
    day: str
    ladder: str
    pack: str
    hard: bool
    ranked: bool
    won: bool
    guesses: int


def _player(scope: Scope, user_id: UserId) -> dict[str, object]:
    return {"scope": scope_key(scope), "user": user_id}


def _values(result: Result) -> dict[str, object]:
    return {
        **_player(result.scope, result.user_id),
        **result.outcome._asdict(),
        "ladder": result.ladder.value,
        "season": result.season,
        "day": result.day.isoformat(),
        "ranked": result.ranked,
        "hard": result.hard,
        "game": result.game_id,
    }


def add(result: Result) -> Statement:
    return Statement(_ADD_RESULT, _values(result))


def remove_day(result: Result) -> Statement:
    """From a ladder that has one result a day."""
    return Statement(f"DELETE FROM results WHERE {_ON_DAY_LADDER} AND day = :day", _values(result))


async def between(
    database: Database, scope: Scope, user_id: UserId, ladder: Ladder, first: date, last: date
) -> dict[date, Result]:
    """The player's results from `first` to `last`, on a ladder that has one a day."""
    rows = await database.read(
        f"""
        SELECT season, day, won, guesses, turns, ranked, hard, game_id FROM results
        WHERE {_ON_DAY_LADDER} AND day BETWEEN :first AND :last
        """,
        **_player(scope, user_id),
        ladder=ladder.value,
        first=first.isoformat(),
        last=last.isoformat(),
    )
    found = (
        Result(scope, user_id, ladder, season, date.fromisoformat(day), Outcome(won, guesses, turns), *rest)
        for season, day, won, guesses, turns, *rest in rows
    )
    return {result.day: result for result in found}


async def of_player(database: Database, scope: Scope, user_id: UserId) -> list[Result]:
    """Oldest first."""
    rows = await database.read(
        f"""
        SELECT ladder, season, day, won, guesses, turns, ranked, hard, game_id FROM results
        WHERE {_PLAYER} ORDER BY position
        """,
        scope=scope_key(scope),
        user=user_id,
    )
    return [
        Result(
            scope,
            user_id,
            Ladder(ladder),
            season,
            date.fromisoformat(day),
            Outcome(won, guesses, turns),
            *rest,
        )
        for ladder, season, day, won, guesses, turns, *rest in rows
    ]


async def days_played(
    database: Database, scope: Scope, user_id: UserId, ladder: Ladder, after: date = date.min
) -> dict[date, bool]:
    """Whether the player won, for each day that they played on a ladder that has one result a day."""
    sql = f"SELECT day, won FROM results WHERE {_ON_DAY_LADDER} AND day > :after ORDER BY day"
    rows = await database.read(sql, **_player(scope, user_id), ladder=ladder.value, after=after.isoformat())
    return {date.fromisoformat(day): won for day, won in rows}


async def latest_days_played(
    database: Database, scope: Scope, user_id: UserId, ladder: Ladder, most: int, *, hard: bool
) -> dict[date, bool]:
    """Likewise for their last days, in any mode or in hard mode alone."""
    in_mode = "AND hard" if hard else ""
    sql = f"SELECT day, won FROM results WHERE {_ON_DAY_LADDER} {in_mode} ORDER BY day DESC LIMIT :most"
    rows = await database.read(sql, **_player(scope, user_id), ladder=ladder.value, most=most)
    return {date.fromisoformat(day): won for day, won in rows}


async def seasons_played(database: Database, scope: Scope, user_id: UserId) -> list[int]:
    sql = f"SELECT DISTINCT season FROM results WHERE {_PLAYER}"
    return await database.read_column(sql, **_player(scope, user_id))


def remove(scope: Scope, user_id: UserId, ladder: Ladder) -> Statement:
    sql = f"DELETE FROM results WHERE {_PLAYER} AND ladder = :ladder"
    return Statement(sql, _player(scope, user_id) | {"ladder": ladder.value})


async def export_scope(database: Database, scope: Scope) -> AsyncIterator[list[ExportedResult]]:
    """In batches. They hold no words, so they spoil nothing."""
    user_id = position = 0
    while batch := await database.read_as(
        ExportedResult,
        """
        SELECT r.user_id, r.position, player.name, r.season, r.day, r.ladder, COALESCE(p.pack, ''), r.hard,
               r.ranked, r.won, r.guesses
        FROM results r
        JOIN players player ON player.scope = r.scope AND player.user_id = r.user_id
        LEFT JOIN games g ON g.id = r.game_id
        LEFT JOIN puzzles p ON p.id = g.puzzle_id
        WHERE r.scope = :scope AND (r.user_id, r.position) > (:user, :position)
        ORDER BY r.user_id, r.position LIMIT :most
        """,
        scope=scope_key(scope),
        user=user_id,
        position=position,
        most=_EXPORT_BATCH,
    ):
        user_id, position = batch[-1].user_id, batch[-1].position
        yield batch


async def export_player(database: Database, user_id: UserId) -> Records:
    """Their totals are left out, being only sums of these."""
    return await personal.export(
        database,
        """
        SELECT scope AS server, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id
        FROM results WHERE scope IN (SELECT scope FROM players WHERE user_id = :user) AND user_id = :user
        ORDER BY scope, position
        """,
        user_id,
    )


def erase_scope(scope: Scope) -> list[Statement]:
    return [personal.delete_scope(table, scope) for table in ("results", "totals", "seasons")]
