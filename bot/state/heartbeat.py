"""Notes the time while the bot is up, and so finds outages and jumps of the clock."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot import clock
from bot.undo import Undo, add_to
from db.changes import Changes
from db.database import Database
from db.shards import Shards
from db.timers import heartbeats
from db.timers.heartbeats import Beat
from engine.days import EXCUSE_SECONDS

_LEAP_SECONDS = clock.DAY_SECONDS
_JITTER_SECONDS = 60  # a clock is put back this far in the ordinary way


class Gap(NamedTuple):
    """What lies between two beats of a shard: a restart, an outage, or a jump of the clock either way."""

    shards: Shards  # that one alone
    start: int
    end: int  # now
    sure_start: int  # what the time was at the least, at the start
    leap: int  # its length if that is over a day, which is too long to take on trust, and otherwise 0
    seen: int  # its length if it is no leap

    @property
    def is_backward(self) -> bool:
        return self.end < self.start - _JITTER_SECONDS

    @property
    def is_clock_behind(self) -> bool:
        """Whether the bot has seen a later time pass. If so, what seems to lie in the future does not."""
        return not clock.is_vouched_for() and self.end < self.sure_start - _LEAP_SECONDS


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: list[Callable[[Gap, Changes], Awaitable[None]]] = []
        self._beating = asyncio.Lock()
        self._beat_at: int | None = None
        self._doubted_seconds = 0  # by how much the clock is ahead of the time that is sure

    def on_gap(self, listener: Callable[[Gap, Changes], Awaitable[None]]) -> Undo:
        """What it adds to the changes is stored with the beat, so each gap is dealt with once."""
        return add_to(self._listeners, listener)

    def surely(self, now: int) -> int:
        """The time, less any leap ahead that Discord has not vouched for."""
        return now - self._doubted_seconds

    async def catch_up(self) -> None:
        """Deals with a gap that has only just ended, before anything is judged by the time."""
        if self._is_behindhand():
            async with self._beating:
                if self._is_behindhand():  # another caller may have been first
                    await self._beat(self._database.shards.ids)

    async def beat(self, shard_ids: Iterable[int]) -> None:
        async with self._beating:
            await self._beat(shard_ids)

    def _is_behindhand(self) -> bool:
        return self._beat_at is None or _is_a_gap(self._beat_at, clock.now())

    async def _beat(self, shard_ids: Iterable[int]) -> None:
        now, changes, doubted_seconds = clock.now(), Changes(), 0
        last_beats = await heartbeats.last(self._database)
        for shard_id in shard_ids:
            gap = self._gap(shard_id, last_beats.get(shard_id, Beat(now, now)), now)
            sure_at = now if clock.is_vouched_for() else gap.sure_start + gap.seen
            doubted_seconds = max(doubted_seconds, now - sure_at)
            changes.add(heartbeats.beat(shard_id, now, sure_at))
            if self._beat_at is None or _is_a_gap(gap.start, now):
                for listener in self._listeners:
                    await listener(gap, changes)
        await changes.commit(self._database)
        self._beat_at, self._doubted_seconds = now, doubted_seconds

    def _gap(self, shard_id: int, last: Beat, now: int) -> Gap:
        shards, length = self._database.shards.only(shard_id), now - last.at
        if last.sure_at is None and length < 0:  # an older version took a leap ahead as time that had passed
            return Gap(shards, last.at, now, sure_start=now, leap=0, seen=0)
        leap = length if abs(length) > _LEAP_SECONDS else 0
        return Gap(shards, last.at, now, last.sure_at or last.at, leap, seen=length - leap)


def _is_a_gap(beat_at: int, now: int) -> bool:
    return not -_JITTER_SECONDS <= now - beat_at < EXCUSE_SECONDS
