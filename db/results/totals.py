"""The sums of ranked results that leaderboards read: one row for each player on each leaderboard."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import product
from typing import Any, NamedTuple

from db.columns import day_from, day_text, scope_key
from db.database import Database, Statement
from engine.ids import UserId
from engine.outcome import Outcome
from engine.ranking import AnyLadder, Period, Result
from engine.runs import Run
from engine.scope import Scope

_KEY = "scope, season, ladder, period, start, user_id"
_SERIES = "scope = :scope AND season = :season AND ladder = :ladder AND period = :period"
_ROW = f"{_SERIES} AND start = :start AND user_id = :user"
# A run of days is set afterwards, over the run of wins that this keeps.
_ADD = """
    INSERT INTO totals (scope, season, ladder, period, start, user_id, games, wins, score, points, streak)
    VALUES (:scope, :season, :ladder, :period, :start, :user, :games, :wins, :score, :points, :wins)
    ON CONFLICT (scope, season, ladder, period, start, user_id) DO UPDATE
    SET games = totals.games + :games, wins = totals.wins + :wins, score = totals.score + :score,
        points = totals.points + :points, streak = CASE WHEN :wins > 0 THEN totals.streak + 1 ELSE 0 END
"""
# A streak runs across periods. The current periods' rows get a copy, so that ranking by it needs no join.
_COPY_WIN_STREAK = f"""
    UPDATE totals SET streak = (
        SELECT streak FROM totals
        WHERE scope = :scope AND season = :season AND ladder = :ladder AND period = '{Period.ALL}'
          AND start = '{date.min}' AND user_id = :user
    ) WHERE {_ROW}
"""
_SET_RUN = f"""
    UPDATE totals
    SET streak = :days, streak_day = :last_day, gap_day = :gap_day, streak_since_gap = :since_gap
    WHERE {_ROW}
"""


def _distinct(column: str, condition: str) -> str:
    """The query steps from each value to the next, where DISTINCT would read every player's row."""
    return f"""
        WITH RECURSIVE steps (found) AS (
            SELECT MIN({column}) FROM totals WHERE {condition}
            UNION ALL
            SELECT (SELECT MIN({column}) FROM totals WHERE {condition} AND {column} > found)
            FROM steps WHERE found IS NOT NULL
        )
        SELECT found FROM steps WHERE found IS NOT NULL
    """


_STARTS = _distinct("start", _SERIES)
_LADDERS = _distinct("ladder", "scope = :scope AND season = :season")


class _Key(NamedTuple):
    scope: int
    season: int
    ladder: str
    period: str
    start: str
    user: UserId


def ladder_key(ladder: AnyLadder, *, hard: bool) -> str:
    """Hard-mode games are summed a second time, on ladders of their own."""
    return f"hard {ladder}" if hard else ladder.value


def _keys(scope: Scope, user_id: UserId, season: int, ladder: str, day: date) -> Iterator[_Key]:
    for period in Period:
        yield _Key(scope_key(scope), season, ladder, period.value, period.start(day).isoformat(), user_id)


def _keys_of(result: Result, ladders: Iterable[AnyLadder], day: date) -> Iterator[_Key]:
    """The result's rows on those ladders, in the periods that hold `day`."""
    modes = (False, True) if result.hard else (False,)
    for ladder, hard in product(ladders if result.ranked else (), modes):
        yield from _keys(result.scope, result.user_id, result.season, ladder_key(ladder, hard=hard), day)


def _figures(outcome: Outcome) -> dict[str, int]:
    return {"games": 1, "wins": int(outcome.won), "score": outcome.score, "points": outcome.points}


def add(result: Result, today: date) -> list[Statement]:
    """For the player's newest result, which extends or ends their runs of wins."""
    figures = _figures(result.outcome)
    ladders: Sequence[AnyLadder] = result.ladder.counts_toward
    by_wins = [ladder for ladder in ladders if not ladder.one_a_day]
    return [
        *(Statement(_ADD, figures | key._asdict()) for key in _keys_of(result, ladders, result.day)),
        *(
            Statement(_COPY_WIN_STREAK, key._asdict())
            for key in _keys_of(result, by_wins, today)
            if key.period != Period.ALL
        ),
    ]


def exchange(removed: Iterable[Result], added: Iterable[Result]) -> list[Statement]:
    """For results of any days, on a ladder that has no runs of wins. Each row is written once."""
    changes: dict[_Key, Counter[str]] = defaultdict(Counter)
    for apply, results in ((Counter.subtract, removed), (Counter.update, added)):
        for result in results:
            for key in _keys_of(result, [result.ladder], result.day):
                apply(changes[key], _figures(result.outcome))
    return [
        *(Statement(_ADD, {**change, **key._asdict()}) for key, change in changes.items()),
        *(
            Statement(f"DELETE FROM totals WHERE {_ROW} AND games <= 0", key._asdict())
            for key, change in changes.items()
            if change["games"] <= 0
        ),
    ]


def set_run(
    scope: Scope, user_id: UserId, season: int, ladder: str, run: Run, days: Iterable[date]
) -> list[Statement]:
    """In the periods that hold any of the `days`."""
    values = {
        "days": run.days,
        "last_day": day_text(run.last_day),
        "gap_day": day_text(run.gap_day),
        "since_gap": run.days_since_gap,
    }
    keys = dict.fromkeys(key for day in days for key in _keys(scope, user_id, season, ladder, day))
    return [Statement(_SET_RUN, values | key._asdict()) for key in keys]


async def stored_run(database: Database, scope: Scope, user_id: UserId, season: int, ladder: str) -> Run:
    """As `set_run` left it. It is empty if the player has no result in the season."""
    key = _Key(scope_key(scope), season, ladder, Period.ALL.value, date.min.isoformat(), user_id)
    sql = f"SELECT streak, streak_day, gap_day, streak_since_gap FROM totals WHERE {_ROW}"
    for days, last_day, gap_day, since_gap in await database.read(sql, **key._asdict()):
        return Run(days, day_from(last_day), day_from(gap_day), since_gap)
    return Run()


class Series(NamedTuple):
    """Leaderboards that differ only in which day, week or month they cover."""

    scope: Scope
    season: int
    ladder: str
    period: Period

    @property
    def values(self) -> dict[str, Any]:
        return self._asdict() | {"scope": scope_key(self.scope), "period": self.period.value}


async def ladders_played(database: Database, scope: Scope, season: int) -> list[str]:
    """The keys of those that have rows."""
    return await database.read_column(_LADDERS, scope=scope_key(scope), season=season)


async def every_series(database: Database, scope: Scope, last_season: int) -> list[Series]:
    return [
        Series(scope, season, ladder, period)
        for season in range(1, last_season + 1)
        for ladder in await ladders_played(database, scope, season)
        for period in Period
    ]


def remove(series: Series, user_id: UserId) -> Statement:
    """Rows go by their keys: a search by player would read the whole server while guesses wait."""
    sql = f"DELETE FROM totals WHERE {_SERIES} AND start IN ({_STARTS}) AND user_id = :user"
    return Statement(sql, series.values | {"user": user_id})


async def starts(database: Database, series: Series) -> list[date]:
    """The first day of each period that has rows, oldest first."""
    return sorted(
        date.fromisoformat(start) for (start,) in await database.read_bulk(_STARTS, **series.values)
    )


async def prune(database: Database, series: Series, up_to: date) -> None:
    await database.delete_in_batches(
        "totals", _KEY, f"{_SERIES} AND start <= :last", last=up_to.isoformat(), **series.values
    )


async def erase_scope(database: Database, scope: Scope) -> None:
    await database.delete_in_batches("totals", _KEY, "scope = :scope", scope=scope_key(scope))
