"""Players' reminders. Only `ask` adds a row, so one that is erased while it is being sent stays erased."""

from datetime import date

from db import personal
from db.columns import scope_key
from db.database import Database, Statement
from db.personal import Records
from engine.ids import ChannelId, UserId
from engine.reminders import Reminder, Stopped, WallClock
from engine.scope import Scope

_PLAYER = "scope = :scope AND user_id = :user"
_RUNNING = "scope = :scope AND stopped IS NULL"


async def load(database: Database, scope: Scope, user_id: UserId) -> Reminder | None:
    return await _find(database, scope, _PLAYER, user=user_id)


async def hours(database: Database, scope: Scope) -> list[int]:
    """Lists the hours at which anyone in the scope is reminded."""
    sql = f"SELECT DISTINCT hour FROM reminders WHERE {_RUNNING}"
    return await database.read_column(sql, scope=scope_key(scope))


async def one_due(
    database: Database, scope: Scope, day: date, hour: int, clock: WallClock
) -> Reminder | None:
    """Finds a reminder for that hour that has not been sent today, by the daily's date or the clock."""
    return await _find(
        database,
        scope,
        f"{_RUNNING} AND hour = :hour AND last_day < :day AND sent_at < :midnight AND asked_at < :due_at",
        hour=hour,
        day=day.isoformat(),
        midnight=clock.today_at(0),
        due_at=clock.today_at(hour),
    )


async def _find(database: Database, scope: Scope, condition: str, **values: object) -> Reminder | None:
    sql = f"""
        SELECT user_id, hour, channel_id, dm_channel_id, last_day, unanswered, stopped FROM reminders
        WHERE {condition} ORDER BY last_day LIMIT 1
    """
    rows = await database.read(sql, scope=scope_key(scope), **values)
    for user_id, hour, channel_id, dm_channel_id, last_day, unanswered, stopped in rows:
        day, why = date.fromisoformat(last_day), Stopped(stopped) if stopped else None
        return Reminder(scope, user_id, hour, channel_id, dm_channel_id, day, unanswered, why)
    return None


def ask(scope: Scope, user_id: UserId, hour: int, channel_id: ChannelId, now: int) -> Statement:
    return Statement(
        """
        INSERT INTO reminders (scope, user_id, hour, asked_at, channel_id)
        VALUES (:scope, :user, :hour, :now, :channel)
        ON CONFLICT (scope, user_id) DO UPDATE
        SET hour = :hour, asked_at = :now, channel_id = :channel, unanswered = 0, stopped = NULL
        """,
        {"scope": scope_key(scope), "user": user_id, "hour": hour, "now": now, "channel": channel_id},
    )


def stop(scope: Scope, user_id: UserId, why: Stopped) -> Statement:
    """Stops a reminder. Its row stays, so that asking again brings no second reminder that day."""
    return _update(scope, user_id, stopped=why.value)


def note_not_needed(reminder: Reminder, day: date) -> Statement:
    return _update(reminder.scope, reminder.user_id, last_day=day.isoformat(), unanswered=0)


def note_sent(reminder: Reminder, now: int) -> Statement:
    return _update(
        reminder.scope,
        reminder.user_id,
        last_day=reminder.last_day.isoformat(),
        sent_at=now,
        unanswered=reminder.unanswered,
        dm_channel_id=reminder.dm_channel_id,
    )


def note_not_sent(reminder: Reminder) -> Statement:
    """Undoes `note_sent`, given the reminder as it was before."""
    return note_sent(reminder, 0)


def _update(scope: Scope, user_id: UserId, **columns: object) -> Statement:
    assignments = ", ".join(f"{column} = :{column}" for column in columns)
    return Statement(
        f"UPDATE reminders SET {assignments} WHERE {_PLAYER}",
        columns | {"scope": scope_key(scope), "user": user_id},
    )


async def export_player(database: Database, user_id: UserId) -> Records:
    sql = """
        SELECT scope AS server, hour, asked_at, channel_id, dm_channel_id, last_day, sent_at, unanswered,
               stopped
        FROM reminders WHERE user_id = :user ORDER BY scope
    """
    return await personal.export(database, sql, user_id)


def erase_player(user_id: UserId) -> list[Statement]:
    return personal.about_player(user_id, "DELETE FROM reminders WHERE user_id = :user")


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("reminders", scope)
