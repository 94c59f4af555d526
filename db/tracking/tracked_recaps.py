"""The activity's recaps. They hold no player: their lines are reports."""

import json
from typing import NamedTuple

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId, MessageId
from engine.scope import Scope


class StoredRecap(NamedTuple):
    message_id: MessageId
    channel_id: ChannelId
    streak: int
    puzzle: int  # the one that its lines are filed under
    dated: bool  # if not, `puzzle` is only near the truth
    open_until: int  # until then, its date may be doubted again
    import_id: int | None
    support: tuple[int, ...] = ()  # how well pastes agree with it, for each puzzle that it could be about


_COLUMNS = ", ".join(StoredRecap._fields)
_SAVE = f"""
    INSERT INTO tracked_recaps (scope, {_COLUMNS}) VALUES (:scope, :{", :".join(StoredRecap._fields)})
    ON CONFLICT (scope, message_id) DO UPDATE
    SET puzzle = :puzzle, dated = :dated, open_until = :open_until, import_id = :import_id, support = :support
"""


async def of_scope(database: Database, scope: Scope) -> list[StoredRecap]:
    sql = f"SELECT {_COLUMNS} FROM tracked_recaps WHERE scope = :scope"
    rows = await database.read_bulk(sql, scope=scope_key(scope))
    return [
        StoredRecap(
            message, channel, streak, puzzle, bool(dated), until, import_id, tuple(json.loads(support))
        )
        for message, channel, streak, puzzle, dated, until, import_id, support in rows
    ]


async def exist(database: Database, scope: Scope) -> bool:
    sql = "SELECT 1 FROM tracked_recaps WHERE scope = :scope LIMIT 1"
    return bool(await database.read(sql, scope=scope_key(scope)))


def save(scope: Scope, recap: StoredRecap) -> Statement:
    return Statement(
        _SAVE, recap._asdict() | {"scope": scope_key(scope), "support": json.dumps(recap.support)}
    )


def undo_import(scope: Scope, import_id: int) -> list[Statement]:
    """A recap to which another import has added a line passes to that one, for no line may be without it."""
    own = "scope = :scope AND import_id = :import_id"
    heir = """
        SELECT MIN(line.import_id) FROM tracked_reports line
        WHERE line.scope = :scope AND line.puzzle = tracked_recaps.puzzle
          AND line.posted = tracked_recaps.message_id AND line.import_id <> :import_id
    """
    queries = (
        f"UPDATE tracked_recaps SET import_id = COALESCE(({heir}), import_id) WHERE {own}",
        f"DELETE FROM tracked_recaps WHERE {own}",
    )
    return [Statement(sql, {"scope": scope_key(scope), "import_id": import_id}) for sql in queries]


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("tracked_recaps", scope)
