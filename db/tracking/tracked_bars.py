"""Who has opted out of tracking, erased their data, or been removed from a server."""

from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import UserId
from engine.scope import Scope

_EVERYWHERE = 0


class Bar(NamedTuple):
    opted_out: bool = False
    cleared_at: int = 0  # when their results were last erased or removed, if ever


def _key(scope: Scope | None) -> int:
    return scope_key(scope) if scope else _EVERYWHERE


async def load(database: Database, user_id: UserId, scope: Scope | None = None) -> Bar:
    """What holds in every server, together with what holds in that one."""
    sql = f"""
        SELECT opted_out, cleared_at FROM tracked_bars
        WHERE user_id = :user AND scope IN ({_EVERYWHERE}, :scope)
    """
    bars = [Bar(), *await database.read_as(Bar, sql, user=user_id, scope=_key(scope))]
    return Bar(any(bar.opted_out for bar in bars), max(bar.cleared_at for bar in bars))


def opt_out(user_id: UserId) -> Statement:
    sql = f"""
        INSERT INTO tracked_bars (user_id, scope, opted_out, cleared_at)
        VALUES (:user, {_EVERYWHERE}, TRUE, 0)
        ON CONFLICT (user_id, scope) DO UPDATE SET opted_out = TRUE
    """
    return Statement(sql, {"user": user_id})


def opt_in(user_id: UserId) -> list[Statement]:
    return personal.about_player(
        user_id,
        "UPDATE tracked_bars SET opted_out = FALSE WHERE user_id = :user",
        "DELETE FROM tracked_bars WHERE user_id = :user AND cleared_at = 0",
    )


def note_cleared(user_id: UserId, scope: Scope | None, now: int) -> list[Statement]:
    """In one server, or in all. The latter says all that the former did, which then goes."""
    sql = """
        INSERT INTO tracked_bars (user_id, scope, opted_out, cleared_at) VALUES (:user, :scope, FALSE, :now)
        ON CONFLICT (user_id, scope) DO UPDATE SET cleared_at = :now
    """
    covered = [] if scope else [f"DELETE FROM tracked_bars WHERE user_id = :user AND scope <> {_EVERYWHERE}"]
    return personal.about_player(user_id, sql, *covered, scope=_key(scope), now=now)


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = f"""
        SELECT NULLIF(scope, {_EVERYWHERE}) AS server_id, opted_out, NULLIF(cleared_at, 0) AS cleared_at
        FROM tracked_bars WHERE user_id = :user ORDER BY scope
    """
    return await personal.export(database, sql, user_id)


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("tracked_bars", scope)
