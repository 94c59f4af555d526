"""Excuses the days that the bot was down for, so that they break no streak."""

from bot.state.heartbeat import Outage
from bot.state.settings import SettingsStore
from db.changes import Changes
from db.database import Database
from db.games import dailies
from engine.days import DAY, Calendar

# A server with no daily for this long before an outage has no streak to protect.
_LOOK_BACK = 30 * DAY


async def excuse_days(database: Database, settings: SettingsStore, outage: Outage, changes: Changes) -> None:
    """Excuses the days that the outage spoiled, wherever the daily is being played."""
    [shard_id] = outage.shards.ids
    since = Calendar().today(outage.start) - _LOOK_BACK
    for scope in await dailies.scopes_playing_since(database, shard_id, since):
        calendar = (await settings.get(scope)).calendar
        changes.add(*dailies.excuse(scope, calendar.days_spoiled(outage.start, outage.end)))
