"""Who has opted out of tracking, erased their data, or been removed from a server, and when."""

from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from db.timers import timers
from engine.ids import UserId
from engine.scope import Scope
from engine.tracking.numbers import newest_puzzle

ERASURE_TIMER, OPT_OUT_TIMER = "erasure", "tracked_opt_out"

_EVERYWHERE = 0


class Exclusion(NamedTuple):
    """What keeps a player's tracked results out of one server."""

    opted_out: bool
    cleared_at: int  # when their results were last deleted, or 0

    def covers(self, puzzle: int) -> bool:
        """Whether a result on that puzzle is refused: any that had opened could be a second try."""
        return self.opted_out or puzzle <= newest_puzzle(self.cleared_at)


class _Row(NamedTuple):
    opted_out: bool = False
    opted_out_at: int = 0
    cleared_at: int = 0  # by an erasure or, in one server, by a moderator


def _key(scope: Scope | None) -> int:
    return scope_key(scope) if scope else _EVERYWHERE


async def _rows(database: Database, user_id: UserId, scope: Scope | None) -> list[_Row]:
    sql = f"""
        SELECT opted_out, opted_out_at, cleared_at FROM tracked_bars
        WHERE user_id = :user AND scope IN ({_EVERYWHERE}, :scope)
    """
    return await database.read_as(_Row, sql, user=user_id, scope=_key(scope)) or [_Row()]


async def load(database: Database, user_id: UserId, scope: Scope | None = None) -> Exclusion:
    """Returns what holds in every server, together with what holds in that one."""
    rows = await _rows(database, user_id, scope)
    cleared_at = max(max(row.opted_out_at, row.cleared_at) for row in rows)
    return Exclusion(any(row.opted_out for row in rows), cleared_at)


def opt_out(user_id: UserId, now: int) -> Statement:
    sql = f"""
        INSERT INTO tracked_bars (user_id, scope, opted_out, opted_out_at, cleared_at)
        VALUES (:user, {_EVERYWHERE}, TRUE, :now, 0)
        ON CONFLICT (user_id, scope) DO UPDATE SET opted_out = TRUE, opted_out_at = :now
    """
    return Statement(sql, {"user": user_id, "now": now})


def opt_in(user_id: UserId) -> Statement:
    return Statement("UPDATE tracked_bars SET opted_out = FALSE WHERE user_id = :user", {"user": user_id})


def note_cleared(user_id: UserId, scope: Scope | None, now: int) -> list[Statement]:
    """Notes a removal from one server or, without a scope, an erasure, which replaces those notes."""
    sql = """
        INSERT INTO tracked_bars (user_id, scope, opted_out, cleared_at) VALUES (:user, :scope, FALSE, :now)
        ON CONFLICT (user_id, scope) DO UPDATE SET cleared_at = :now
    """
    covered = [] if scope else [f"DELETE FROM tracked_bars WHERE user_id = :user AND scope <> {_EVERYWHERE}"]
    return personal.about_player(user_id, sql, *covered, scope=_key(scope), now=now)


async def carry_over(restored: Database, replaced_rows: Records) -> int:
    """Gives a restored backup the erasures and opt-outs that it lacks, and returns for how many players.

    `replaced_rows` are those of tracked_bars, for every server, in the database that the backup replaces.
    Timers delete the players' data at the next start.
    """
    statements, players = list[Statement](), set[UserId]()
    for row in replaced_rows:
        user_id, own_scope = UserId(row["user_id"]), Scope.of_person(row["user_id"])
        later = _Row(row["opted_out"], row.get("opted_out_at", 0), row["cleared_at"])
        (earlier,) = await _rows(restored, user_id, None)
        if later.cleared_at > earlier.cleared_at:
            statements += note_cleared(user_id, None, later.cleared_at)
            statements.append(timers.schedule(ERASURE_TIMER, user_id, own_scope, later.cleared_at))
            players.add(user_id)
        if later.opted_out_at > earlier.opted_out_at or (later.opted_out and not earlier.opted_out):
            statements.append(opt_out(user_id, later.opted_out_at))
            statements.append(timers.schedule(OPT_OUT_TIMER, user_id, own_scope, later.opted_out_at))
            statements += [] if later.opted_out else [opt_in(user_id)]
            players.add(user_id)
    if statements:
        await restored.write(*statements)
    return len(players)


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = f"""
        SELECT NULLIF(scope, {_EVERYWHERE}) AS server_id, opted_out, NULLIF(opted_out_at, 0) AS opted_out_at,
               NULLIF(cleared_at, 0) AS cleared_at
        FROM tracked_bars WHERE user_id = :user ORDER BY scope
    """
    return await personal.export(database, sql, user_id)
