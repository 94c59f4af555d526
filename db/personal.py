"""What the queries that export and erase data share."""

from typing import Any

from db.columns import scope_from, scope_key
from db.database import Database, Statement
from engine.ids import UserId
from engine.scope import Scope

Records = list[dict[str, Any]]

OWN_GAMES = "SELECT game_id FROM seats WHERE user_id = :user"
OWN_PUZZLES = f"SELECT puzzle_id FROM games WHERE id IN ({OWN_GAMES})"


def scope_label(key: int) -> str:
    scope = scope_from(key)
    return "personal" if scope.personal else str(scope.owner_id)


async def export(database: Database, sql: str, user_id: UserId) -> Records:
    """The rows of a query about :user. Ids become text, since many JSON readers round large numbers."""
    records = await database.read_dicts(sql, **_player_values(user_id))
    for record in records:
        for name, value in record.items():
            if name == "server":
                record[name] = scope_label(value)
            elif name.endswith("_id") and value is not None:
                record[name] = str(value)
    return records


def about_player(user_id: UserId, *queries: str, **values: object) -> list[Statement]:
    """Statements that name :user or :own_scope."""
    return [Statement(sql, values | _player_values(user_id)) for sql in queries]


def _player_values(user_id: UserId) -> dict[str, object]:
    return {"user": user_id, "own_scope": scope_key(Scope.of_person(user_id))}


def delete_scope(table: str, scope: Scope, column: str = "scope") -> Statement:
    return Statement(f"DELETE FROM {table} WHERE {column} = :scope", {"scope": scope_key(scope)})
