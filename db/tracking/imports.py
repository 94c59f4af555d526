"""Imports of channels' history, and how far each has read."""

import json
from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from db.columns import scope_from, scope_key
from db.database import Database, Row, Statement
from engine.ids import ChannelId, EventId, MessageId
from engine.scope import Scope


class State(StrEnum):
    READING = "reading"
    DONE = "done"
    STOPPED = "stopped"
    NO_ACCESS = "no_access"
    NO_INTENT = "no_intent"
    UNDOING = "undoing"


class Import(NamedTuple):
    id: EventId
    scope: Scope
    channel_id: ChannelId
    notice_id: MessageId | None
    state: State
    started_at: int
    messages: int = 0
    known: int = 0  # results that were there already
    skipped: Mapping[str, int] = MappingProxyType({})  # by reason


class Cursor(NamedTuple):
    channel_id: ChannelId
    before_id: MessageId | None  # None until its newest page is read


_COLUMNS = ", ".join(Import._fields)


async def get(database: Database, import_id: EventId) -> Import | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM imports WHERE id = :id", id=import_id)
    return _import_from(rows[0]) if rows else None


async def of_server(database: Database, scope: Scope) -> list[Import]:
    """Returns a server's imports, newest first."""
    sql = f"SELECT {_COLUMNS} FROM imports WHERE scope = :scope ORDER BY id DESC"
    return [_import_from(row) for row in await database.read(sql, scope=scope_key(scope))]


def _import_from(row: Row) -> Import:
    import_id, scope, channel_id, notice_id, state, started_at, messages, known, skipped = row
    job = Import(import_id, scope_from(scope), channel_id, notice_id, State(state), started_at)
    return job._replace(messages=messages, known=known, skipped=json.loads(skipped))


def _values(job: Import) -> dict[str, object]:
    stored = {
        "scope": scope_key(job.scope),
        "state": job.state.value,
        "skipped": json.dumps(dict(job.skipped)),
    }
    return job._asdict() | stored


def add(job: Import) -> Statement:
    sql = f"INSERT INTO imports ({_COLUMNS}) VALUES (:{', :'.join(Import._fields)})"
    return Statement(sql, _values(job))


def save_counts(job: Import) -> Statement:
    sql = "UPDATE imports SET messages = :messages, known = :known, skipped = :skipped WHERE id = :id"
    return Statement(sql, _values(job))


def set_state(import_id: EventId, state: State) -> Statement:
    sql = "UPDATE imports SET state = :state WHERE id = :id"
    return Statement(sql, {"id": import_id, "state": state.value})


def end_reading(import_id: EventId, state: State) -> Statement:
    """Sets an import's final state, unless it has ended already."""
    sql = f"UPDATE imports SET state = :state WHERE id = :id AND state = '{State.READING}'"
    return Statement(sql, {"id": import_id, "state": state.value})


async def next_cursor(database: Database, import_id: EventId) -> Cursor | None:
    """Returns where an import reads next. A channel is older than its threads, so it comes first."""
    sql = "SELECT channel_id, before_id FROM import_cursors WHERE import_id = :id ORDER BY channel_id LIMIT 1"
    return next(iter(await database.read_as(Cursor, sql, id=import_id)), None)


def put_cursor(import_id: EventId, cursor: Cursor) -> Statement:
    return Statement(
        """
        INSERT INTO import_cursors (import_id, channel_id, before_id) VALUES (:id, :channel_id, :before_id)
        ON CONFLICT (import_id, channel_id) DO UPDATE SET before_id = excluded.before_id
        """,
        {"id": import_id, **cursor._asdict()},
    )


def drop_cursor(import_id: EventId, channel_id: ChannelId) -> Statement:
    sql = "DELETE FROM import_cursors WHERE import_id = :id AND channel_id = :channel"
    return Statement(sql, {"id": import_id, "channel": channel_id})


def delete(import_id: EventId) -> list[Statement]:
    queries = "DELETE FROM import_cursors WHERE import_id = :id", "DELETE FROM imports WHERE id = :id"
    return [Statement(sql, {"id": import_id}) for sql in queries]
