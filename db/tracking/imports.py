"""Imports of channels' history, and how far each has read."""

import json
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from db import personal
from db.columns import scope_from, scope_key
from db.database import Database, Row, Statement
from engine.ids import ChannelId, EventId, MessageId
from engine.scope import Scope

_COLUMNS = "id, scope, channel_id, asked_in, notice_id, state, started_at, messages, known, skipped"


class State(StrEnum):
    READING = "reading"
    DONE = "done"
    STOPPED = "stopped"
    NO_ACCESS = "no_access"
    NO_INTENT = "no_intent"
    UNDOING = "undoing"
    UNDONE = "undone"  # its row goes once its notice says so


class Import(NamedTuple):
    id: EventId
    scope: Scope
    channel_id: ChannelId
    asked_in: ChannelId
    notice_id: MessageId | None
    state: State
    started_at: int
    messages: int
    known: int  # results that were there already
    skipped: Counter[str]  # by reason

    @property
    def is_undone(self) -> bool:
        return self.state in (State.UNDOING, State.UNDONE)


class Cursor(NamedTuple):
    channel_id: ChannelId
    before_id: MessageId | None  # None until its newest page is read


async def get(database: Database, import_id: EventId) -> Import | None:
    rows = await database.read(f"SELECT {_COLUMNS} FROM imports WHERE id = :id", id=import_id)
    return _import_from(rows[0]) if rows else None


async def of_server(database: Database, scope: Scope) -> list[Import]:
    """Returns a server's imports, newest first."""
    sql = f"SELECT {_COLUMNS} FROM imports WHERE scope = :scope ORDER BY id DESC"
    return [_import_from(row) for row in await database.read(sql, scope=scope_key(scope))]


def _import_from(row: Row) -> Import:
    import_id, scope, channel_id, asked_in, notice_id, state, started_at, messages, known, skipped = row
    return Import(
        import_id,
        scope_from(scope),
        channel_id,
        asked_in,
        notice_id,
        State(state),
        started_at,
        messages,
        known,
        Counter(json.loads(skipped)),
    )


def _values(job: Import) -> dict[str, object]:
    stored = {"scope": scope_key(job.scope), "state": job.state.value, "skipped": json.dumps(job.skipped)}
    return job._asdict() | stored


def add(job: Import) -> Statement:
    return Statement(
        f"""
        INSERT INTO imports ({_COLUMNS})
        VALUES (
            :id, :scope, :channel_id, :asked_in, :notice_id, :state, :started_at, :messages, :known, :skipped
        )
        """,
        _values(job),
    )


def save_counts(job: Import) -> Statement:
    sql = "UPDATE imports SET messages = :messages, known = :known, skipped = :skipped WHERE id = :id"
    return Statement(sql, _values(job))


def set_state(import_id: EventId, state: State) -> Statement:
    sql = "UPDATE imports SET state = :state WHERE id = :id"
    return Statement(sql, {"id": import_id, "state": state.value})


def end_reading(import_id: EventId, state: State) -> Statement:
    """Gives an import that state, unless it has ended already."""
    sql = f"UPDATE imports SET state = :state WHERE id = :id AND state = '{State.READING}'"
    return Statement(sql, {"id": import_id, "state": state.value})


def set_notice(import_id: EventId, notice_id: MessageId | None) -> Statement:
    sql = "UPDATE imports SET notice_id = :notice WHERE id = :id"
    return Statement(sql, {"id": import_id, "notice": notice_id})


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


def erase_scope(scope: Scope) -> list[Statement]:
    cursors = "DELETE FROM import_cursors WHERE import_id IN (SELECT id FROM imports WHERE scope = :scope)"
    return [Statement(cursors, {"scope": scope_key(scope)}), personal.delete_scope("imports", scope)]
