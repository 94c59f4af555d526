"""The activity's recaps, which date each other. They hold no player: their lines are reports."""

from collections import defaultdict
from typing import NamedTuple

from db.columns import scope_key
from db.database import Database, Statement
from engine.ids import ChannelId, MessageId
from engine.scope import Scope
from engine.tracking.reports import Source


class StoredRecap(NamedTuple):
    message_id: MessageId
    channel_id: ChannelId
    streak: int
    puzzle: int  # the one that its lines are filed under
    dated: bool  # if not, `puzzle` is only near the truth


_COLUMNS = ", ".join(StoredRecap._fields)


async def get(database: Database, scope: Scope, message_id: MessageId) -> StoredRecap | None:
    sql = f"SELECT {_COLUMNS} FROM tracked_recaps WHERE scope = :scope AND message_id = :message"
    rows = await database.read_as(StoredRecap, sql, scope=scope_key(scope), message=message_id)
    return rows[0] if rows else None


async def of_scope(database: Database, scope: Scope) -> list[StoredRecap]:
    sql = f"SELECT {_COLUMNS} FROM tracked_recaps WHERE scope = :scope ORDER BY message_id"
    return [StoredRecap(*row) for row in await database.read_bulk(sql, scope=scope_key(scope))]


async def support(database: Database, scope: Scope) -> defaultdict[MessageId, dict[int, int]]:
    """Returns, for each recap and each puzzle near it, how many more players' pastes agree than differ.

    Only mentioned players are compared, since a plain name may have gone to the wrong one.
    """
    sql = f"""
        SELECT line.posted, own.puzzle,
               COUNT(DISTINCT CASE WHEN own.score = line.score THEN own.user_id END)
               - COUNT(DISTINCT CASE WHEN own.score <> line.score THEN own.user_id END)
        FROM tracked_reports line
        JOIN tracked_reports own ON own.user_id = line.user_id AND own.scope = line.scope
                                AND own.puzzle BETWEEN line.puzzle - 2 AND line.puzzle + 2
        WHERE line.scope = :scope AND line.source = '{Source.RECAP}' AND line.name = ''
          AND own.source IN ('{Source.PASTE}', '{Source.SHARE}')
        GROUP BY line.posted, own.puzzle
    """
    by_recap: defaultdict[MessageId, dict[int, int]] = defaultdict(dict)
    for message_id, puzzle, lead in await database.read_bulk(sql, scope=scope_key(scope)):
        by_recap[message_id][puzzle] = lead
    return by_recap


def save(scope: Scope, recap: StoredRecap) -> Statement:
    sql = f"""
        INSERT INTO tracked_recaps (scope, {_COLUMNS})
        VALUES (:scope, :message_id, :channel_id, :streak, :puzzle, :dated)
        ON CONFLICT (scope, message_id) DO UPDATE SET puzzle = :puzzle, dated = :dated
    """
    return Statement(sql, recap._asdict() | {"scope": scope_key(scope), "dated": bool(recap.dated)})


def drop_those_without_lines(scope: Scope) -> Statement:
    sql = """
        DELETE FROM tracked_recaps WHERE scope = :scope AND NOT EXISTS (
            SELECT 1 FROM tracked_reports line WHERE line.scope = :scope
            AND line.puzzle = tracked_recaps.puzzle AND line.posted = tracked_recaps.message_id
        )
    """
    return Statement(sql, {"scope": scope_key(scope)})
