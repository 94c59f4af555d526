"""Each player's results."""

from collections.abc import AsyncIterator
from datetime import date
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.games import players
from db.personal import GAMES_ERASED_AT_ONCE, Batches
from engine.ids import GameId, UserId
from engine.outcome import Outcome
from engine.ranking import Ladder, Result, SideLadder, Totals, ladder_named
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
_KEY = "scope, user_id, position"
_REMOVED_AT_ONCE = 250
_EXPORT_BATCH = 500


class SoloResult(NamedTuple):
    position: int
    outcome: Outcome
    ranked: bool
    game_id: GameId | None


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


async def solo_after(
    database: Database, scope: Scope, user_id: UserId, position: int, most: int
) -> list[SoloResult]:
    """The next results of the server's own kind of game, oldest first."""
    rows = await database.read(
        f"""
        SELECT position, won, guesses, turns, ranked, game_id FROM results
        WHERE {_PLAYER} AND position > :position AND ladder IN ('{Ladder.DAILY}', '{Ladder.FREE}')
        ORDER BY position LIMIT :most
        """,
        **_player(scope, user_id),
        position=position,
        most=most,
    )
    return [
        SoloResult(position, Outcome(won, guesses, turns), ranked, game_id)
        for position, won, guesses, turns, ranked, game_id in rows
    ]


async def totals_on(database: Database, scope: Scope, user_id: UserId, ladder: Ladder) -> Totals:
    """From every season, on a ladder that has one result a day."""
    rows = await database.read(
        f"SELECT won, guesses, turns, COUNT(*) FROM results WHERE {_ON_DAY_LADDER} GROUP BY 1, 2, 3",
        **_player(scope, user_id),
        ladder=ladder.value,
    )
    return Totals.of(
        [one for won, guesses, turns, times in rows for one in [Outcome(won, guesses, turns)] * times]
    )


async def on_side_ladders(database: Database, scope: Scope, user_id: UserId) -> list[SideTally]:
    """From every season, the most played first."""
    rows = await database.read(
        f"""
        SELECT ladder, COUNT(*), COUNT(CASE WHEN won THEN 1 END) FROM results
        WHERE {_PLAYER} AND ladder <> '{Ladder.FREE}' AND ladder NOT IN ('{Ladder.DAILY}', '{Ladder.NYT}')
        GROUP BY ladder ORDER BY 2 DESC, 1
        """,
        **_player(scope, user_id),
    )
    named = ((ladder_named(name), games, wins) for name, games, wins in rows)
    return [SideTally(ladder, games, wins) for ladder, games, wins in named if isinstance(ladder, SideLadder)]


async def days_played(
    database: Database, scope: Scope, user_id: UserId, ladder: Ladder, after: date = date.min
) -> dict[date, bool]:
    """Whether the player won, for each day that they played on a ladder that has one result a day."""
    sql = f"SELECT day, won FROM results WHERE {_ON_DAY_LADDER} AND day > :after ORDER BY day"
    rows = await database.read(sql, **_player(scope, user_id), ladder=ladder.value, after=after.isoformat())
    return {date.fromisoformat(day): won for day, won in rows}


async def latest_days_played(
    database: Database, scope: Scope, user_id: UserId, ladder: Ladder, last: date, most: int, *, hard: bool
) -> dict[date, bool]:
    """Likewise for their latest days up to `last`, in any mode or in hard mode alone."""
    rows = await database.read(
        f"""
        SELECT day, won FROM results WHERE {_ON_DAY_LADDER} AND day <= :last {"AND hard" if hard else ""}
        ORDER BY day DESC LIMIT :most
        """,
        **_player(scope, user_id),
        ladder=ladder.value,
        last=last.isoformat(),
        most=most,
    )
    return {date.fromisoformat(day): won for day, won in rows}


def remove(scope: Scope, user_id: UserId, ladder: Ladder | None) -> Statement:
    """From one ladder, or from all."""
    if ladder is None:
        return Statement(f"DELETE FROM results WHERE {_PLAYER}", _player(scope, user_id))
    sql = f"DELETE FROM results WHERE {_PLAYER} AND ladder = :ladder"
    return Statement(sql, _player(scope, user_id) | {"ladder": ladder.value})


async def remove_in_batches(database: Database, scope: Scope, user_id: UserId) -> None:
    await database.delete_in_batches("results", _KEY, _PLAYER, scope=scope_key(scope), user=user_id)


async def remove_all_but_the_last_few(database: Database, scope: Scope, user_id: UserId) -> None:
    """In batches, and their games stop counting. If it is cut short, some are left to ask about again."""
    older, player = f"{_PLAYER} AND position < :kept", _player(scope, user_id)
    first_kept = f"SELECT position FROM results WHERE {_PLAYER} ORDER BY position LIMIT 1 OFFSET :skip"
    uncount = f"UPDATE games SET counted = FALSE WHERE id IN (SELECT game_id FROM results WHERE {older})"
    while kept := await database.read_value(first_kept, skip=_REMOVED_AT_ONCE, **player):
        values = player | {"kept": kept}
        await database.write_batch(
            Statement(uncount, values), Statement(f"DELETE FROM results WHERE {older}", values)
        )


async def export_scope(database: Database, scope: Scope, now: int) -> AsyncIterator[list[ExportedResult]]:
    """In batches."""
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
    """Their totals and summaries are left out, being only sums of these."""
    sql = f"""
        SELECT scope AS server, position, ladder, season, day, won, guesses, turns, ranked, hard, game_id,
               skill
        FROM results WHERE {_PLAYER}
    """
    for scope in sorted(map(scope_key, await players.scopes_of(database, user_id))):
        async for batch in personal.export_in_batches(database, sql, user_id, by="position", scope=scope):
            yield batch


async def erase_scope(database: Database, scope: Scope) -> None:
    """In small batches, since each result's entry in the index of games is on a page of its own."""
    await database.delete_in_batches(
        "results", _KEY, "scope = :scope", at_once=GAMES_ERASED_AT_ONCE, scope=scope_key(scope)
    )
