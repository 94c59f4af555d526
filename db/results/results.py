"""Each player's results."""

from collections.abc import AsyncIterator, Sequence
from datetime import date
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.games import players
from db.personal import GAMES_ERASED_AT_ONCE, Batches
from engine.ids import UserId
from engine.outcome import Outcome
from engine.ranking import AnyLadder, Ladder, Result, SideLadder, ladder_named
from engine.scope import Scope

_PLAYER = "scope = :scope AND user_id = :user"
# SQLite uses a partial index only if a query repeats the index's condition, as each of these does.
ON_SIDE_LADDER = f"ladder NOT IN ('{Ladder.DAILY}', '{Ladder.FREE}', '{Ladder.NYT}')"
ON_DAILY_PUZZLE = f"ladder <> '{Ladder.FREE}' AND ladder = :ladder"
_ON_DAY = f"{_PLAYER} AND {ON_DAILY_PUZZLE} AND day = :day"
_ADD = f"""
    INSERT INTO results
        (scope, user_id, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id)
    SELECT :scope, :user, (SELECT COALESCE(MAX(position), 0) + 1 FROM results WHERE {_PLAYER}),
           :ladder, :season, :day, :won, :guesses, :turns, :ranked, :hard, :game
"""
_KEY = "scope, user_id, position"
_EXPORT_BATCH = 500


class OwnResult(NamedTuple):
    outcome: Outcome
    ranked: bool
    is_daily: bool


class SideTally(NamedTuple):
    ladder: SideLadder
    games: int
    wins: int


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
    answers: str  # one a line; empty while anyone can still play them


def on_ladder(ladder: AnyLadder) -> str:
    """The condition that picks a ladder's results. It may name :ladder."""
    return f"ladder IN ('{Ladder.DAILY}', '{Ladder.FREE}')" if ladder is Ladder.ALL else "ladder = :ladder"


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
    return Statement(_ADD, _values(result))


def add_or_replace(results: Sequence[Result]) -> list[Statement]:
    """Stores results of a daily puzzle. One that replaces another keeps its season."""
    replace = f"UPDATE results SET won = :won, guesses = :guesses, hard = :hard WHERE {_ON_DAY}"
    add_if_new = f"{_ADD} WHERE NOT EXISTS (SELECT 1 FROM results WHERE {_ON_DAY})"
    return [Statement(sql, _values(result)) for sql in (replace, add_if_new) for result in results]


def remove_day(scope: Scope, user_id: UserId, ladder: Ladder, day: date) -> Statement:
    values = _player(scope, user_id) | {"ladder": ladder.value, "day": day.isoformat()}
    return Statement(f"DELETE FROM results WHERE {_ON_DAY}", values)


async def of_player(database: Database, scope: Scope, user_id: UserId, ladder: Ladder) -> list[OwnResult]:
    """A player's results from every season, oldest first."""
    rows = await database.read_bulk(
        f"""
        SELECT won, guesses, turns, ranked, ladder FROM results WHERE {_PLAYER} AND {on_ladder(ladder)}
        ORDER BY {"day" if ladder.one_a_day else "position"}
        """,
        **_player(scope, user_id),
        ladder=ladder.value,
    )
    return [
        OwnResult(Outcome(won, guesses, turns), ranked, name != Ladder.FREE)
        for won, guesses, turns, ranked, name in rows
    ]


async def on_side_ladders(database: Database, scope: Scope, user_id: UserId) -> list[SideTally]:
    """Counts a player's games at other lengths and variants, the most played first."""
    rows = await database.read(
        f"""
        SELECT ladder, COUNT(*), COUNT(CASE WHEN won THEN 1 END) FROM results
        WHERE {_PLAYER} AND {ON_SIDE_LADDER}
        GROUP BY ladder ORDER BY 2 DESC, 1
        """,
        **_player(scope, user_id),
    )
    named = ((ladder_named(name), games, wins) for name, games, wins in rows)
    return [SideTally(ladder, games, wins) for ladder, games, wins in named if isinstance(ladder, SideLadder)]


def remove(scope: Scope, user_id: UserId, ladder: Ladder | None) -> Statement:
    """Removes a player's results from one ladder, or from all."""
    if ladder is None:
        return Statement(f"DELETE FROM results WHERE {_PLAYER}", _player(scope, user_id))
    sql = f"DELETE FROM results WHERE {_PLAYER} AND ladder = :ladder"
    return Statement(sql, _player(scope, user_id) | {"ladder": ladder.value})


async def remove_in_batches(database: Database, scope: Scope, user_id: UserId) -> None:
    await database.delete_in_batches("results", _KEY, _PLAYER, scope=scope_key(scope), user=user_id)


async def export_scope(database: Database, scope: Scope, now: int) -> AsyncIterator[list[ExportedResult]]:
    """Reads a server's results in batches."""
    user_id = position = 0
    while rows := await database.read_bulk(
        """
        SELECT r.user_id, r.position, player.name, r.season, r.day, r.ladder, COALESCE(p.pack, ''), r.hard,
               r.ranked, r.won, r.guesses,
               CASE WHEN p.closes_at > :now THEN '' ELSE COALESCE(g.answer, p.answers, '') END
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
        now=now,
    ):
        batch = [ExportedResult(*row) for row in rows]
        user_id, position = batch[-1].user_id, batch[-1].position
        yield batch


async def export_player(database: Database, user_id: UserId) -> Batches:
    sql = f"""
        SELECT scope AS server, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id,
               skill
        FROM results WHERE {_PLAYER}
    """
    for scope in sorted(map(scope_key, await players.scopes_of(database, user_id))):
        async for batch in personal.export_in_batches(database, sql, user_id, by="position", scope=scope):
            yield batch


async def erase_scope(database: Database, scope: Scope) -> None:
    """Deletes in small batches, since each result's entry in the index of games is on a page of its own."""
    await database.delete_in_batches(
        "results", _KEY, "scope = :scope", at_once=GAMES_ERASED_AT_ONCE, scope=scope_key(scope)
    )
