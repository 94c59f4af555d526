"""Each player's results, and the totals that leaderboards read."""

from collections.abc import AsyncIterator, Iterator
from datetime import date
from typing import NamedTuple

from db import personal, players
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import UserId
from engine.outcome import Outcome
from engine.ranking import Ladder, Period, Result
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
_ADD_TO_TOTALS = """
    INSERT INTO totals (scope, season, ladder, period, start, user_id, games, wins, score, points, streak)
    VALUES (:scope, :season, :ladder, :period, :start, :user, 1, :wins, :score, :points, :wins)
    ON CONFLICT (scope, season, ladder, period, start, user_id) DO UPDATE
    SET games = totals.games + 1, wins = totals.wins + :wins, score = totals.score + :score,
        points = totals.points + :points, streak = (totals.streak + 1) * :wins
"""
_ON_LADDER = f"{_PLAYER} AND season = :season AND ladder = :ladder"
_IN_PERIOD = f"{_ON_LADDER} AND period = :period AND start = :start"
# A streak runs across periods. The current periods' rows get a copy, so that ranking by it needs no join.
_COPY_WIN_STREAK = f"""
    UPDATE totals SET streak = (
        SELECT streak FROM totals WHERE {_ON_LADDER} AND period = '{Period.ALL}' AND start = '{date.min}'
    ) WHERE {_IN_PERIOD}
"""
# Yesterday's board stays open past midnight, so its result may come after today's.
_SET_DAY_STREAK = f"""
    UPDATE totals
    SET streak = :day_streak, streak_day = CASE WHEN streak_day > :day THEN streak_day ELSE :day END
    WHERE {_IN_PERIOD}
"""
_EXPORT_BATCH = 500


class _TotalsKey(NamedTuple):
    season: int
    ladder: str
    period: str
    start: str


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


def _totals_keys(result: Result, day: date) -> Iterator[_TotalsKey]:
    """The rows, for the periods that hold `day`, of each ladder that the result counts toward."""
    for ladder in result.ladder.counts_toward if result.ranked else ():
        for period in Period:
            yield _TotalsKey(result.season, ladder.value, period.value, period.start(day).isoformat())


def record(result: Result, today: date, day_streak: int = 0) -> list[Statement]:
    """`day_streak` is the player's run of days with this result, on a ladder that has one a day."""
    outcome = result.outcome
    values = outcome._asdict() | {
        "scope": scope_key(result.scope),
        "user": result.user_id,
        "ladder": result.ladder.value,
        "season": result.season,
        "day": result.day.isoformat(),
        "ranked": result.ranked,
        "hard": result.hard,
        "game": result.game_id,
        "wins": int(outcome.won),
        "score": outcome.score,
        "points": outcome.points,
        "day_streak": day_streak,
    }
    statements = [Statement(_ADD_RESULT, values)]
    if result.game_id is None:  # results are ranked, exported and erased by way of their player's row
        statements.append(players.add_nameless(result.scope, result.user_id))
    statements += [
        Statement(_ADD_TO_TOTALS, values | key._asdict()) for key in _totals_keys(result, result.day)
    ]
    for key in _totals_keys(result, today):
        if Ladder(key.ladder).one_a_day:
            statements.append(Statement(_SET_DAY_STREAK, values | key._asdict()))
        elif key.period != Period.ALL:
            statements.append(Statement(_COPY_WIN_STREAK, values | key._asdict()))
    return statements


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
            ranked,
            hard,
            game_id,
        )
        for ladder, season, day, won, guesses, turns, ranked, hard, game_id in rows
    ]


async def days_played(database: Database, scope: Scope, user_id: UserId, ladder: Ladder) -> dict[date, bool]:
    """Whether the player won, for each day that they played on a ladder that has one result a day."""
    sql = f"SELECT day, won FROM results WHERE {_PLAYER} AND ladder = :ladder"
    rows = await database.read(sql, scope=scope_key(scope), user=user_id, ladder=ladder.value)
    return {date.fromisoformat(day): won for day, won in rows}


async def remove(database: Database, scope: Scope, user_id: UserId) -> list[Statement]:
    """Totals go by their keys: a search by player would read the whole server while guesses wait."""
    player = {"scope": scope_key(scope), "user": user_id}
    played = await of_player(database, scope, user_id)
    keys = {key for result in played for key in _totals_keys(result, result.day)}
    return [
        Statement(f"DELETE FROM results WHERE {_PLAYER}", player),
        *(Statement(f"DELETE FROM totals WHERE {_IN_PERIOD}", player | key._asdict()) for key in keys),
    ]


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
    return [personal.delete_scope(table, scope) for table in ("results", "totals")]
