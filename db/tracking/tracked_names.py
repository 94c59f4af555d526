"""Who has gone by each name in a server, and the names that its leaderboard shows for tracked players."""

from hashlib import blake2b
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import UserId
from engine.scope import Scope

_NAME = "scope = :scope AND digest = :digest"
_PLAYER = "scope = :scope AND user_id = :user"


class Bearer(NamedTuple):
    user_id: UserId
    assigned: bool  # by a moderator
    import_id: int | None


def digest_of(scope: Scope, name: str) -> int:
    """Stands for a name, which can then be recognised without being kept."""
    hashed = blake2b(f"{scope.owner_id} {name}".encode(), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def _name_values(scope: Scope, name: str) -> dict[str, object]:
    return {"scope": scope_key(scope), "digest": digest_of(scope, name)}


async def bearers(database: Database, scope: Scope, name: str) -> list[Bearer]:
    sql = f"SELECT user_id, assigned, import_id FROM tracked_names WHERE {_NAME}"
    return await database.read_as(Bearer, sql, **_name_values(scope, name))


async def players_called(database: Database, scope: Scope, name: str) -> list[UserId]:
    sql = "SELECT user_id FROM players WHERE scope = :scope AND name = :name"
    return [user_id for (user_id,) in await database.read_bulk(sql, scope=scope_key(scope), name=name)]


async def digests_of_import(database: Database, scope: Scope, import_id: int) -> set[int]:
    sql = "SELECT digest FROM tracked_names WHERE scope = :scope AND import_id = :import_id"
    return set(await database.read_column(sql, scope=scope_key(scope), import_id=import_id))


def save(scope: Scope, name: str, bearer: Bearer) -> Statement:
    return Statement(
        """
        INSERT INTO tracked_names (scope, digest, assigned, user_id, import_id)
        VALUES (:scope, :digest, :assigned, :user_id, :import_id)
        ON CONFLICT (scope, digest, assigned, user_id) DO UPDATE SET import_id = :import_id
        """,
        _name_values(scope, name) | bearer._asdict(),
    )


def unassign(scope: Scope, name: str) -> Statement:
    return Statement(f"DELETE FROM tracked_names WHERE {_NAME} AND assigned", _name_values(scope, name))


def undo_import(scope: Scope, import_id: int) -> Statement:
    sql = "DELETE FROM tracked_names WHERE scope = :scope AND import_id = :import_id"
    return Statement(sql, {"scope": scope_key(scope), "import_id": import_id})


async def nameless(database: Database, scope: Scope) -> list[UserId]:
    sql = "SELECT user_id FROM players WHERE scope = :scope AND name = '' ORDER BY user_id"
    return [user_id for (user_id,) in await database.read_bulk(sql, scope=scope_key(scope))]


async def is_named(database: Database, scope: Scope, user_id: UserId) -> bool:
    sql = f"SELECT name FROM players WHERE {_PLAYER}"
    return bool(await database.read_value(sql, scope=scope_key(scope), user=user_id))


def show_as(scope: Scope, user_id: UserId, name: str, *, replace: bool) -> Statement:
    """Names a player. Someone with no result or game here stays unknown."""
    outdated = "name <> :name" if replace else "name = ''"
    sql = f"UPDATE players SET name = :name WHERE {_PLAYER} AND {outdated}"
    return Statement(sql, {"scope": scope_key(scope), "user": user_id, "name": name})


def drop_player_if_unused(scope: Scope, user_id: UserId) -> Statement:
    """For one who was known here only by tracked results, once those are gone."""
    sql = f"""
        DELETE FROM players WHERE {_PLAYER}
          AND NOT EXISTS (SELECT 1 FROM results WHERE {_PLAYER})
          AND NOT EXISTS (SELECT 1 FROM seats WHERE {_PLAYER})
          AND NOT EXISTS (SELECT 1 FROM challenges WHERE host_id = :user)
          AND NOT EXISTS (SELECT 1 FROM recap_ranks WHERE server_id = :scope AND user_id = :user)
    """
    return Statement(sql, {"scope": scope_key(scope), "user": user_id})


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = """
        SELECT scope AS server, CAST(digest AS TEXT) AS digest, assigned, import_id FROM tracked_names
        WHERE user_id = :user ORDER BY 1, 2, 3
    """
    return await personal.export(database, sql, user_id)


async def erase_scope(database: Database, scope: Scope) -> None:
    key = "scope, digest, assigned, user_id"
    await database.delete_in_batches("tracked_names", key, "scope = :scope", scope=scope_key(scope))
