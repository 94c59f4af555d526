"""The servers that the bot knows, with their settings."""

import json
from typing import NamedTuple

from db import personal
from db.columns import day_from, day_text, scope_key
from db.database import Database, Statement
from engine.days import Calendar
from engine.ids import ChannelId, RoleId, ServerId
from engine.ranking import Ladder
from engine.scope import Scope
from engine.settings import RecapPlan, ScopeSettings, TodayPlan


class _Row(NamedTuple):
    zone: str | None
    held_day: str | None
    held_until: int
    channels: str
    language: str | None
    pack: str | None
    daily_length: int | None
    hard: bool
    season: int
    blocked: str
    own_packs: str
    recap_channel_id: ChannelId | None
    recap_hour: int
    recap_role_id: RoleId | None
    tracked_channels: str
    ladder: str
    today_channel_id: ChannelId | None
    today_off: bool


async def load(database: Database, scope: Scope) -> ScopeSettings:
    sql = f"SELECT {', '.join(_Row._fields)} FROM servers WHERE id = :scope"
    rows = await database.read_as(_Row, sql, scope=scope_key(scope))
    if not rows:
        return ScopeSettings(scope)
    row = rows[0]
    return ScopeSettings(
        scope=scope,
        calendar=Calendar(row.zone or "UTC", day_from(row.held_day), row.held_until),
        zone_chosen=row.zone is not None,
        channels=tuple(json.loads(row.channels)),
        language=row.language,
        pack=row.pack,
        daily_length=row.daily_length,
        hard=row.hard,
        season=row.season,
        recap=RecapPlan(row.recap_channel_id, row.recap_hour, row.recap_role_id)
        if row.recap_channel_id
        else None,
        blocked=frozenset(json.loads(row.blocked)),
        own_packs=tuple(json.loads(row.own_packs)),
        tracked_channels=tuple(json.loads(row.tracked_channels)),
        ladder=Ladder(row.ladder),
        today=TodayPlan(row.today_channel_id, row.today_off),
    )


def save(settings: ScopeSettings) -> list[Statement]:
    calendar, recap = settings.calendar, settings.recap
    row = _Row(
        zone=calendar.zone if settings.zone_chosen else None,
        held_day=day_text(calendar.held_day),
        held_until=calendar.held_until,
        channels=json.dumps(settings.channels),
        language=settings.language,
        pack=settings.pack,
        daily_length=settings.daily_length,
        hard=settings.hard,
        season=settings.season,
        blocked=json.dumps(sorted(settings.blocked)),
        own_packs=json.dumps(settings.own_packs),
        recap_channel_id=recap.channel_id if recap else None,
        recap_hour=recap.hour if recap else 0,
        recap_role_id=recap.role_id if recap else None,
        tracked_channels=json.dumps(settings.tracked_channels),
        ladder=settings.ladder.value,
        today_channel_id=settings.today.moved_to,
        today_off=settings.today.off,
    )
    assignments = ", ".join(f"{column} = :{column}" for column in _Row._fields)
    update = f"UPDATE servers SET {assignments} WHERE id = :scope"
    return [add(settings.scope), Statement(update, row._asdict() | {"scope": scope_key(settings.scope)})]


def add(scope: Scope) -> Statement:
    return Statement(
        "INSERT INTO servers (id) VALUES (:scope) ON CONFLICT DO NOTHING", {"scope": scope_key(scope)}
    )


async def known(database: Database) -> set[ServerId]:
    """Lists the stored servers that belong to this process."""
    return set(await database.read_column(f"SELECT id FROM servers WHERE {database.shards.own('id')}"))


async def is_known(database: Database, server_id: ServerId) -> bool:
    return bool(await database.read("SELECT 1 FROM servers WHERE id = :server", server=server_id))


async def chosen_channels(database: Database) -> dict[ServerId, set[ChannelId]]:
    """Returns the channels that this process's servers name for games, tracking or the Today post."""
    sql = f"""
        SELECT id, channels, tracked_channels, today_channel_id FROM servers
        WHERE (channels <> '[]' OR tracked_channels <> '[]' OR today_channel_id IS NOT NULL)
          AND {database.shards.own("id")}
    """
    return {
        server_id: {*json.loads(games), *json.loads(tracked), today} - {None}
        for server_id, games, tracked, today in await database.read(sql)
    }


def erase_scope(scope: Scope) -> Statement:
    return personal.delete_scope("servers", scope, "id")
