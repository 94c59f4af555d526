"""Work that is due at some time."""

from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import OWN_PUZZLES
from db.shards import Shards
from engine.ids import UserId
from engine.scope import Scope

_UNCHANGED = "key = :key AND kind = :kind AND version = :version"


class Timer(NamedTuple):
    kind: str
    key: int
    due_at: int
    version: int


async def earliest(database: Database, kind: str, most: int) -> list[Timer]:
    """Lists this process's timers of that kind that are due first."""
    return await database.read_as(
        Timer,
        f"""
        SELECT kind, key, due_at, version FROM timers WHERE kind = :kind AND {database.shards.own("scope")}
        ORDER BY due_at LIMIT :most
        """,
        kind=kind,
        most=most,
    )


async def keys_of(database: Database, kind: str) -> set[int]:
    sql = f"SELECT key FROM timers WHERE kind = :kind AND {database.shards.own('scope')}"
    return set(await database.read_column(sql, kind=kind))


async def due_at(database: Database, kind: str, key: int) -> int | None:
    sql = "SELECT due_at FROM timers WHERE key = :key AND kind = :kind"
    moment: int | None = await database.read_value(sql, kind=kind, key=key)
    return moment


def schedule(kind: str, key: int, scope: Scope, due_at: int) -> Statement:
    return Statement(
        """
        INSERT INTO timers (key, kind, scope, due_at) VALUES (:key, :kind, :scope, :due_at)
        ON CONFLICT (key, kind) DO UPDATE SET due_at = :due_at, version = timers.version + 1
        """,
        {"kind": kind, "key": key, "scope": scope_key(scope), "due_at": due_at},
    )


def cancel(kind: str, key: int) -> Statement:
    return Statement("DELETE FROM timers WHERE key = :key AND kind = :kind", {"kind": kind, "key": key})


def after_running(timer: Timer, again_at: int | None) -> Statement:
    """Moves or removes a timer that has run, unless it was set again meanwhile."""
    if again_at is None:
        return Statement(f"DELETE FROM timers WHERE {_UNCHANGED}", timer._asdict())
    return Statement(
        f"UPDATE timers SET due_at = :due_at WHERE {_UNCHANGED}", timer._asdict() | {"due_at": again_at}
    )


def bring_forward(user_id: UserId, now: int, puzzles_sql: str = OWN_PUZZLES) -> list[Statement]:
    """Makes the timers of a player's puzzles due, so that each puzzle is looked at again."""
    sql = f"UPDATE timers SET due_at = :now, version = version + 1 WHERE key IN ({puzzles_sql})"
    return personal.about_player(user_id, sql, now=now)


def shift(shards: Shards, kind: str, seconds: int) -> Statement:
    return Statement(
        f"""
        UPDATE timers SET due_at = due_at + :seconds, version = version + 1
        WHERE kind = :kind AND {shards.own("scope")}
        """,
        {"kind": kind, "seconds": seconds},
    )


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM timers WHERE scope = :own_scope")


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("timers", scope)
