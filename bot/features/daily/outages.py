"""Excuses the days that the bot was down for."""

import asyncio
from collections.abc import Iterable

from bot.play.core import Core
from db import dailies, heartbeats
from db.database import Statement
from engine.days import DAY, EXCUSE_SECONDS, Calendar

# A scope with no daily for this long before an outage has no streak to protect.
_LOOK_BACK = 30 * DAY


class Outages:
    """Each hour it notes which shards are up. A long gap since a shard's last note was an outage."""

    def __init__(self, core: Core) -> None:
        self._core, self._database = core, core.database
        self._noted_at = 0
        self._noting = asyncio.Lock()
        core.timers.every_hour(self._note_hourly)

    async def catch_up(self, now: int) -> None:
        """Excuses an outage that has only just ended, before anything is judged by it."""
        async with self._noting:
            if now - self._noted_at >= EXCUSE_SECONDS:
                await self._note_up(self._database.shards.ids, now)

    async def _note_hourly(self, now: int) -> None:
        async with self._noting:
            await self._note_up(self._core.directory.shards_up(), now)

    async def _note_up(self, shard_ids: Iterable[int], now: int) -> None:
        last_up, statements = await heartbeats.last(self._database), []
        for shard_id in shard_ids:
            statements.append(heartbeats.beat(shard_id, now))
            if now - last_up.get(shard_id, now) >= EXCUSE_SECONDS:
                statements += await self._excuse(shard_id, last_up[shard_id], now)
        await self._database.write(*statements)
        self._noted_at = now

    async def _excuse(self, shard_id: int, start: int, end: int) -> list[Statement]:
        since, statements = Calendar().today(start) - _LOOK_BACK, []
        for scope in await dailies.scopes_playing_since(self._database, shard_id, since):
            calendar = (await self._core.settings.get(scope)).calendar
            statements += dailies.excuse(scope, calendar.days_spoiled(start, end))
        return statements
