"""The day on which each of a server's seasons began. The first has no row, since it reaches back for ever."""

from datetime import date

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.scope import Scope


def begin(scope: Scope, season: int, day: date) -> Statement:
    return Statement(
        """
        INSERT INTO seasons (scope, season, first_day) VALUES (:scope, :season, :day)
        ON CONFLICT (scope, season) DO UPDATE SET first_day = :day
        """,
        {"scope": scope_key(scope), "season": season, "day": day.isoformat()},
    )


async def first_days(database: Database, scope: Scope) -> dict[int, date]:
    sql = "SELECT season, first_day FROM seasons WHERE scope = :scope"
    rows = await database.read(sql, scope=scope_key(scope))
    return {season: date.fromisoformat(day) for season, day in rows}


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("seasons", scope)
