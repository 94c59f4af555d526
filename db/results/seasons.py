"""The day on which each of a server's seasons began. The first has no row, since it reaches back for ever."""

from datetime import date

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId
from engine.scope import Scope


def begin(scope: Scope, season: int, day: date, announce_in: ChannelId | None) -> Statement:
    """Stores a new season, with the channel where the last one's winners are to be announced."""
    return Statement(
        """
        INSERT INTO seasons (scope, season, first_day, announce_in) VALUES (:scope, :season, :day, :channel)
        """,
        {"scope": scope_key(scope), "season": season, "day": day.isoformat(), "channel": announce_in},
    )


async def unannounced(database: Database, scope: Scope) -> list[tuple[int, ChannelId]]:
    """The new seasons that are yet to be announced, each with its channel."""
    sql = "SELECT season, announce_in FROM seasons WHERE scope = :scope AND announce_in IS NOT NULL"
    return sorted(await database.read(sql, scope=scope_key(scope)))


def mark_announced(scope: Scope, season: int) -> Statement:
    sql = "UPDATE seasons SET announce_in = NULL WHERE scope = :scope AND season = :season"
    return Statement(sql, {"scope": scope_key(scope), "season": season})


async def first_days(database: Database, scope: Scope) -> dict[int, date]:
    sql = "SELECT season, first_day FROM seasons WHERE scope = :scope"
    rows = await database.read(sql, scope=scope_key(scope))
    return {season: date.fromisoformat(day) for season, day in rows}


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("seasons", scope)
