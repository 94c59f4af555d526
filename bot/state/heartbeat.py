"""Notes each hour that the bot is up. A long gap since the last note was an outage."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot import clock
from bot.undo import Undo, add_to
from db.changes import Changes
from db.database import Database
from db.shards import Shards
from db.timers import heartbeats
from engine.days import EXCUSE_SECONDS


class Outage(NamedTuple):
    """Six hours or more in which the bot was stopped, or cut off from Discord or its database."""

    shards: Shards  # the one shard that was down
    start: int
    end: int

    @property
    def seconds(self) -> int:
        return self.end - self.start


OutageListener = Callable[[Outage, Changes], Awaitable[None]]


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: list[OutageListener] = []
        self._lock = asyncio.Lock()
        self._next_beat_at = 0

    def on_outage(self, listener: OutageListener) -> Undo:
        """Calls the listener once for each outage. What it adds to the changes is stored with the beat."""
        return add_to(self._listeners, listener)

    async def catch_up(self) -> None:
        """Notes that the bot is up, once an hour, and so finds any outage that has just ended."""
        async with self._lock:
            now = clock.now()
            if now >= self._next_beat_at:
                await self._beat(now)
                self._next_beat_at = clock.next_hour(now)

    async def _beat(self, now: int) -> None:
        shards, changes = self._database.shards, Changes()
        last_beats = await heartbeats.last(self._database)
        for shard_id in shards.ids:
            changes.add(heartbeats.beat(shard_id, now))
            last_beat = last_beats.get(shard_id, now)
            if now - last_beat >= EXCUSE_SECONDS:
                for listener in self._listeners:
                    await listener(Outage(shards.only(shard_id), last_beat, now), changes)
        await changes.commit(self._database)
