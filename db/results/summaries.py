"""What the older part of a long history comes to, so that only the rest need be read.

A summary is never the only copy of anything: without it, the history is read from its start.
"""

import json
from collections import Counter
from dataclasses import astuple
from typing import Any, NamedTuple

from db.columns import day_from, day_text, scope_key
from db.database import Database, Statement
from engine.ids import GameId, UserId
from engine.ranking import Ladder, Totals
from engine.runs import Runs
from engine.scope import Scope
from engine.stats import EndedStreak, Record, Streak

WHOLE_SERVER = UserId(0)

_RECORD, _DAILY_RUNS = "record", "daily runs"
_OWNER = "scope = :scope AND user_id = :user"
# Each checks that the last thing summed is still there, since it may have been erased since it was read.
_HAS_GAME = "SELECT 1 FROM results WHERE game_id = :game"
_HAS_DAILY = f"""
    SELECT 1 FROM results
    WHERE {_OWNER} AND ladder <> '{Ladder.FREE}' AND ladder = '{Ladder.DAILY}' AND day = :day
"""
_HAS_PUZZLE = "SELECT 1 FROM puzzles WHERE scope = :scope AND day = :day"


class RecordSoFar(NamedTuple):
    record: Record
    position: int  # of the last result in it


async def record(database: Database, scope: Scope, user_id: UserId) -> RecordSoFar:
    stored = await _load(database, scope, user_id, _RECORD)
    if stored is None:
        return RecordSoFar(Record(), 0)
    position, totals, streak, wins_by_guesses, *rest = stored
    return RecordSoFar(
        Record(Totals(*totals), Streak(*streak), Counter(dict(wins_by_guesses)), *rest), position
    )


def save_record(scope: Scope, user_id: UserId, so_far: RecordSoFar, last_game_id: GameId | None) -> Statement:
    record, position = so_far
    content = [
        position,
        astuple(record.totals),
        record.streak,
        list(record.wins_by_guesses.items()),
        record.scores,
        record.ended_streak,
        record.turns,
        record.unranked_games,
    ]
    return _save(scope, user_id, _RECORD, content, _HAS_GAME, game=last_game_id)


async def daily_runs(database: Database, scope: Scope, user_id: UserId) -> Runs:
    stored = await _load(database, scope, user_id, _DAILY_RUNS)
    if stored is None:
        return Runs()
    last_day, streak, ended_days, ended_on = stored
    ended_day = day_from(ended_on)
    return Runs(
        day_from(last_day), Streak(*streak), EndedStreak(ended_days, ended_day) if ended_day else None
    )


def save_daily_runs(scope: Scope, user_id: UserId, runs: Runs) -> Statement:
    last_day, (ended_days, ended_day) = day_text(runs.last_day), runs.ended or (0, None)
    content = [last_day, runs.streak, ended_days, day_text(ended_day)]
    source = _HAS_PUZZLE if user_id == WHOLE_SERVER else _HAS_DAILY
    return _save(scope, user_id, _DAILY_RUNS, content, source, day=last_day)


def remove(scope: Scope, user_id: UserId) -> Statement:
    return Statement(f"DELETE FROM summaries WHERE {_OWNER}", {"scope": scope_key(scope), "user": user_id})


async def erase_scope(database: Database, scope: Scope) -> None:
    await database.delete_in_batches(
        "summaries", "scope, user_id, kind", "scope = :scope", scope=scope_key(scope)
    )


async def _load(database: Database, scope: Scope, user_id: UserId, kind: str) -> Any:
    sql = f"SELECT content FROM summaries WHERE {_OWNER} AND kind = :kind"
    return json.loads(
        await database.read_value(sql, scope=scope_key(scope), user=user_id, kind=kind) or "null"
    )


def _save(
    scope: Scope, user_id: UserId, kind: str, content: object, source: str, **values: object
) -> Statement:
    return Statement(
        f"""
        INSERT INTO summaries (scope, user_id, kind, content)
        SELECT :scope, :user, :kind, :content WHERE EXISTS ({source})
        ON CONFLICT (scope, user_id, kind) DO UPDATE SET content = excluded.content
        """,
        values
        | {
            "scope": scope_key(scope),
            "user": user_id,
            "kind": kind,
            "content": json.dumps(content, separators=(",", ":")),
        },
    )
