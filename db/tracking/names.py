"""Who goes by each of the plain names that recaps give. A name is stored only as a digest."""

from hashlib import blake2b
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import UserId
from engine.scope import Scope

_NAME = "scope = :scope AND digest = :digest"
_INSERT = "INSERT INTO tracked_names (scope, digest, user_id, assigned, seen, import_id)"


class NameUsers(NamedTuple):
    """The people with one name in one server."""

    assignee: UserId | None  # whose a moderator says that it is, which may be NOBODY
    seen: list[UserId]  # with it in a paste or in the activity's messages
    known: list[UserId]  # those, and any who played under it before their results were cleared


def digest_of(scope: Scope, name: str) -> int:
    """Returns a number by which a name can be recognised without being kept."""
    hashed = blake2b(f"{scope.owner_id} {name}".encode(), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def _values(scope: Scope, name: str, **more: object) -> dict[str, object]:
    return {"scope": scope_key(scope), "digest": digest_of(scope, name), **more}


async def users_of(database: Database, scope: Scope, name: str) -> NameUsers:
    sql = f"SELECT user_id, assigned, seen FROM tracked_names WHERE {_NAME} ORDER BY user_id"
    rows = await database.read(sql, **_values(scope, name))
    return NameUsers(
        assignee=next((user_id for user_id, assigned, _ in rows if assigned), None),
        seen=[user_id for user_id, assigned, seen in rows if seen and not assigned],
        known=[user_id for user_id, assigned, _ in rows if not assigned],
    )


def note_seen(scope: Scope, name: str, user_id: UserId, import_id: int | None) -> Statement:
    """Notes that someone goes by a name. What is also seen live no longer belongs to an import."""
    sql = f"""
        {_INSERT} VALUES (:scope, :digest, :user, FALSE, TRUE, :import_id)
        ON CONFLICT (scope, digest, assigned, user_id) DO UPDATE
        SET seen = TRUE, import_id = CASE WHEN excluded.import_id IS NOT NULL THEN tracked_names.import_id END
    """
    return Statement(sql, _values(scope, name, user=user_id, import_id=import_id))


def note_cleared(scope: Scope, name: str, user_id: UserId) -> Statement:
    """Keeps the name of a player whose results were cleared, so that no import stores it again."""
    sql = f"""
        {_INSERT} VALUES (:scope, :digest, :user, FALSE, FALSE, NULL)
        ON CONFLICT (scope, digest, assigned, user_id) DO UPDATE SET import_id = NULL
    """
    return Statement(sql, _values(scope, name, user=user_id))


def assign(scope: Scope, name: str, user_id: UserId) -> list[Statement]:
    queries = (
        f"DELETE FROM tracked_names WHERE {_NAME} AND assigned",
        f"{_INSERT} VALUES (:scope, :digest, :user, TRUE, FALSE, NULL)",
    )
    return [Statement(sql, _values(scope, name, user=user_id)) for sql in queries]


def undo_import(scope: Scope, import_id: int) -> Statement:
    sql = "DELETE FROM tracked_names WHERE scope = :scope AND import_id = :import_id"
    return Statement(sql, {"scope": scope_key(scope), "import_id": import_id})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = """
        SELECT scope AS server, CAST(digest AS TEXT) AS digest, assigned, seen, import_id FROM tracked_names
        WHERE user_id = :user ORDER BY 1, 2, 3
    """
    return await personal.export(database, sql, user_id)
