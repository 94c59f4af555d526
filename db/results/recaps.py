"""How far each server's recaps have come, and the ranks that the last one saw."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from db import personal
from db.columns import day_from, day_text, scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.days import DAY
from engine.ids import UserId
from engine.ranking import Standing
from engine.scope import Scope

_OWN_RANKS = "server_id IN (SELECT scope FROM players WHERE user_id = :user) AND user_id = :user"


class Progress(NamedTuple):
    next_day: date | None = None  # the oldest day to recap; None while recaps are off
    attempted: bool = False  # whether that day's recap may be in the channel already
    recapped_day: date | None = None  # the latest day that is done with

    def after(self, day: date) -> "Progress":
        return Progress(day + DAY, recapped_day=max(day, self.recapped_day or day))


async def progress(database: Database, scope: Scope) -> Progress:
    sql = "SELECT next_day, attempted, recapped_day FROM recaps WHERE server_id = :scope"
    for next_day, attempted, recapped_day in await database.read(sql, scope=scope_key(scope)):
        return Progress(day_from(next_day), attempted, day_from(recapped_day))
    return Progress()


def set_progress(scope: Scope, progress: Progress) -> Statement:
    return Statement(
        """
        INSERT INTO recaps (server_id, next_day, attempted, recapped_day)
        VALUES (:scope, :next_day, :attempted, :recapped_day)
        ON CONFLICT (server_id) DO UPDATE
        SET next_day = :next_day, attempted = :attempted, recapped_day = :recapped_day
        """,
        {
            "scope": scope_key(scope),
            "next_day": day_text(progress.next_day),
            "attempted": progress.attempted,
            "recapped_day": day_text(progress.recapped_day),
        },
    )


async def last_ranks(database: Database, scope: Scope) -> dict[UserId, int]:
    sql = "SELECT user_id, rank FROM recap_ranks WHERE server_id = :scope"
    return dict(await database.read(sql, scope=scope_key(scope)))


def set_ranks(scope: Scope, standings: Iterable[Standing]) -> list[Statement]:
    """Replaces the stored ranks, passing over anyone erased since the standings were read."""
    add = """
        INSERT INTO recap_ranks (server_id, user_id, rank)
        SELECT scope, user_id, :rank FROM players WHERE scope = :scope AND user_id = :user
    """
    return [
        personal.delete_scope("recap_ranks", scope, "server_id"),
        *(
            Statement(add, {"scope": scope_key(scope), "user": one.user_id, "rank": one.rank})
            for one in standings
        ),
    ]


def remove_rank(scope: Scope, user_id: UserId) -> Statement:
    sql = "DELETE FROM recap_ranks WHERE server_id = :scope AND user_id = :user"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = f"SELECT server_id AS server, rank FROM recap_ranks WHERE {_OWN_RANKS}"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, f"DELETE FROM recap_ranks WHERE {_OWN_RANKS}")


def erase_scope(scope: Scope) -> list[Statement]:
    return [personal.delete_scope(table, scope, "server_id") for table in ("recaps", "recap_ranks")]
