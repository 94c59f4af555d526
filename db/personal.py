"""What the queries that export and erase data share."""

from collections.abc import AsyncIterator
from typing import Any

from db.columns import scope_from, scope_key
from db.database import Database, Statement
from engine.ids import UserId
from engine.scope import Scope

Records = list[dict[str, Any]]
Batches = AsyncIterator[Records]

_EXPORTED_AT_ONCE = 200
GAMES_ERASED_AT_ONCE = 50  # each has some twenty entries in tables and indexes

OWN_GAMES = "SELECT game_id FROM seats WHERE user_id = :user"
OWN_PUZZLES = f"SELECT puzzle_id FROM games WHERE id IN ({OWN_GAMES})"


def scope_label(key: int) -> str:
    scope = scope_from(key)
    return "personal" if scope.personal else str(scope.owner_id)


async def export(database: Database, sql: str, user_id: UserId, **values: object) -> Records:
    """Returns the rows of a query about :user, where they are few."""
    return _readable(await database.read_dicts(sql, **values, **_player_values(user_id)))


async def export_in_batches(
    database: Database, sql: str, user_id: UserId, *, by: str, **values: object
) -> Batches:
    """Yields the rows of a query about :user in batches, ordered by the unique column `by`."""
    values |= _player_values(user_id)
    rows, in_order = f"SELECT * FROM ({sql}) AS exported", f"ORDER BY {by} LIMIT {_EXPORTED_AT_ONCE}"
    batch = await database.read_dicts(f"{rows} {in_order}", **values)
    while batch:
        last = batch[-1][by]
        yield _readable(batch)
        batch = await database.read_dicts(f"{rows} WHERE {by} > :after {in_order}", after=last, **values)


def _readable(records: Records) -> Records:
    """Turns ids into text, since many JSON readers round large numbers."""
    for record in records:
        for name, value in record.items():
            if name == "server":
                record[name] = scope_label(value)
            elif name.endswith("_id") and value is not None:
                record[name] = str(value)
    return records


def about_player(user_id: UserId, *queries: str, **values: object) -> list[Statement]:
    """Makes statements of queries that name :user or :own_scope."""
    return [Statement(sql, values | _player_values(user_id)) for sql in queries]


def _player_values(user_id: UserId) -> dict[str, object]:
    return {"user": user_id, "own_scope": scope_key(Scope.of_person(user_id))}


def delete_scope(table: str, scope: Scope, column: str = "scope") -> Statement:
    return Statement(f"DELETE FROM {table} WHERE {column} = :scope", {"scope": scope_key(scope)})
