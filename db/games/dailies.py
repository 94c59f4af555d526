"""Each scope's word of the day, and what streaks are made of."""

from collections.abc import Iterable
from datetime import date

from db import personal
from db.columns import day_from, scope_from, scope_key
from db.database import Database, Statement
from db.games import puzzles
from db.personal import OWN_PUZZLES, Records
from engine.board import Puzzle
from engine.ids import PuzzleId, UserId
from engine.packs import RECENT_ANSWERS
from engine.scope import Scope

_DAILIES = "puzzles WHERE scope = :scope AND day IS NOT NULL"


async def on(database: Database, scope: Scope, day: date) -> Puzzle | None:
    return await puzzles.find(
        database, "scope = :scope AND day = :day", scope=scope_key(scope), day=day.isoformat()
    )


async def latest_day(database: Database, scope: Scope) -> date | None:
    return day_from(await database.read_value(f"SELECT MAX(day) FROM {_DAILIES}", scope=scope_key(scope)))


async def recent_answers(database: Database, scope: Scope) -> list[str]:
    """Returns a scope's latest daily answers, newest first."""
    sql = f"SELECT answers FROM {_DAILIES} ORDER BY day DESC LIMIT :most"
    return await puzzles.read_answers(database, sql, scope=scope_key(scope), most=RECENT_ANSWERS)


async def solved_days(database: Database, scope: Scope, after: date = date.min) -> list[date]:
    sql = f"SELECT day FROM {_DAILIES} AND day > :after AND solved"
    days = await database.read_column(sql, scope=scope_key(scope), after=after.isoformat())
    return list(map(date.fromisoformat, days))


async def scopes_playing_since(database: Database, shard_id: int, day: date) -> list[Scope]:
    on_shard = database.shards.only(shard_id).own("scope")
    sql = f"SELECT DISTINCT scope FROM puzzles WHERE day >= :day AND {on_shard}"
    return list(map(scope_from, await database.read_column(sql, day=day.isoformat())))


def mark_solved(puzzle_id: PuzzleId) -> Statement:
    return Statement("UPDATE puzzles SET solved = TRUE WHERE id = :puzzle", {"puzzle": puzzle_id})


def set_closing(scope: Scope, day: date, closes_at: int) -> list[Statement]:
    values = {"scope": scope_key(scope), "day": day.isoformat(), "closes_at": closes_at}
    return [
        Statement(f"UPDATE {table} SET closes_at = :closes_at WHERE scope = :scope AND day = :day", values)
        for table in ("puzzles", "played_marks")
    ]


async def excused(database: Database, scope: Scope) -> set[date]:
    days = await database.read_column(
        "SELECT day FROM excused_days WHERE scope = :scope", scope=scope_key(scope)
    )
    return set(map(date.fromisoformat, days))


def excuse(scope: Scope, days: Iterable[date]) -> list[Statement]:
    sql = "INSERT INTO excused_days (scope, day) VALUES (:scope, :day) ON CONFLICT DO NOTHING"
    return [Statement(sql, {"scope": scope_key(scope), "day": day.isoformat()}) for day in days]


async def is_marked(database: Database, scope: Scope, day: date, user_id: UserId) -> bool:
    """Whether the player had this day's word before they were erased."""
    sql = "SELECT 1 FROM played_marks WHERE scope = :scope AND day = :day AND user_id = :user"
    return bool(await database.read(sql, scope=scope_key(scope), day=day.isoformat(), user=user_id))


def drop_old_marks(now: int) -> Statement:
    return Statement("DELETE FROM played_marks WHERE closes_at <= :now", {"now": now})


async def export_marks(database: Database, user_id: UserId) -> Records:
    sql = "SELECT scope AS server, day, closes_at FROM played_marks WHERE user_id = :user"
    return await personal.export(database, sql, user_id)


async def export_excused(database: Database, user_id: UserId) -> Records:
    """Exports the days that break no streak in the player's own games."""
    sql = "SELECT scope AS server, day FROM excused_days WHERE scope = :own_scope ORDER BY day"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId, now: int) -> list[Statement]:
    """Erases a player's excused days, and marks their open dailies so that they get no second try."""
    return personal.about_player(
        user_id,
        f"""
        INSERT INTO played_marks (scope, day, user_id, closes_at)
        SELECT scope, day, :user, closes_at FROM puzzles
        WHERE id IN ({OWN_PUZZLES}) AND day IS NOT NULL AND closes_at > :now
        """,
        "DELETE FROM excused_days WHERE scope = :own_scope",
        now=now,
    )


def erase_scope(scope: Scope) -> list[Statement]:
    return [personal.delete_scope(table, scope) for table in ("excused_days", "played_marks")]


async def has_finished_one(database: Database, scope: Scope, user_id: UserId) -> bool:
    sql = "SELECT 1 FROM results WHERE scope = :scope AND user_id = :user AND ladder = 'daily' LIMIT 1"
    return bool(await database.read(sql, scope=scope_key(scope), user=user_id))
