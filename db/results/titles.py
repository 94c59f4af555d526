"""Who won each month. A title is kept whatever is imported or corrected afterwards."""

from datetime import date

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import UserId
from engine.ranking import AnyLadder, Ladder
from engine.scope import Scope

_PLAYER = "scope = :scope AND user_id = :user"


def award(scope: Scope, month: date, user_id: UserId, ladder: AnyLadder) -> Statement:
    """Stores a title, unless its player has lost their results since the month was counted."""
    return Statement(
        f"""
        INSERT INTO titles (scope, month, user_id, ladder)
        SELECT :scope, :month, :user, :ladder WHERE EXISTS (SELECT 1 FROM results WHERE {_PLAYER})
        """,
        {"scope": scope_key(scope), "month": month.isoformat(), "user": user_id, "ladder": ladder.value},
    )


async def holders(database: Database, scope: Scope, month: date) -> list[tuple[UserId, str]]:
    """The month's winners, with their names."""
    sql = """
        SELECT t.user_id, COALESCE(p.name, '') FROM titles t
        LEFT JOIN players p ON p.scope = t.scope AND p.user_id = t.user_id
        WHERE t.scope = :scope AND t.month = :month ORDER BY t.user_id
    """
    return await database.read(sql, scope=scope_key(scope), month=month.isoformat())


async def months_won(database: Database, scope: Scope, user_id: UserId) -> list[date]:
    """The first day of each month that the player won, the latest first."""
    sql = f"SELECT month FROM titles WHERE {_PLAYER} ORDER BY month DESC"
    return list(
        map(date.fromisoformat, await database.read_column(sql, scope=scope_key(scope), user=user_id))
    )


def remove(scope: Scope, user_id: UserId, ladder: Ladder | None) -> Statement:
    """Removes a player's titles on one ladder, or on all."""
    sql = f"DELETE FROM titles WHERE {_PLAYER} {'AND ladder = :ladder' if ladder else ''}"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id, "ladder": ladder and ladder.value})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = "SELECT scope AS server, month, ladder FROM titles WHERE user_id = :user ORDER BY scope, month"
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM titles WHERE user_id = :user")


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("titles", scope)
