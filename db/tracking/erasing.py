"""Deletes all that tracking stores for a server."""

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.scope import Scope

_SMALL_TABLES = "imports", "tracked_marks", "tracked_recaps", "tracked_bars"
_KEYS_OF_LARGE_TABLES = {
    "tracked_reports": "scope, puzzle, posted, user_id, name",
    "tracked_names": "scope, digest, assigned, user_id",
}


async def erase_server(database: Database, scope: Scope) -> None:
    cursors = "DELETE FROM import_cursors WHERE import_id IN (SELECT id FROM imports WHERE scope = :scope)"
    await database.write(
        Statement(cursors, {"scope": scope_key(scope)}),
        *(personal.delete_scope(table, scope) for table in _SMALL_TABLES),
    )
    for table, key in _KEYS_OF_LARGE_TABLES.items():
        await database.delete_in_batches(table, key, "scope = :scope", scope=scope_key(scope))
