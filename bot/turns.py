"""Shares out heavy work, so that nobody's delays another's for long."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from bot.locks import Locks
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from engine.ids import UserId

# A job that takes longer is likely stalled on a transfer with Discord, so the next begins beside it.
_LONGEST_TURN_SECONDS = 20
_MOST_OVERRUNNING = 3  # since each holds its file in memory


class Turns:
    """People take turns at one kind of work, a job each, and each may have only so many under way."""

    def __init__(self, refusal: Text, *, per_user: int = 1, at_once: int = 1) -> None:
        self._refusal, self._per_user = refusal, per_user
        self._under_way: Counter[UserId] = Counter()
        self._own_queues, self._shared_queue = Locks(), asyncio.Semaphore(at_once)
        self._room = asyncio.Semaphore(at_once + _MOST_OVERRUNNING)

    @asynccontextmanager
    async def take(self, user_id: UserId) -> AsyncIterator[None]:
        """Refuses at once, or else waits for the user's turn."""
        if self._under_way[user_id] >= self._per_user:
            raise Refused(self._refusal)
        self._under_way[user_id] += 1
        try:
            async with self._own_queues.of(user_id), self._room, self._turn():
                yield
        finally:
            self._under_way[user_id] -= 1
            if not self._under_way[user_id]:
                del self._under_way[user_id]

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        await self._shared_queue.acquire()
        with ExitStack() as passing_on:  # once, at whichever end comes first
            passing_on.callback(self._shared_queue.release)
            limit = asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, passing_on.close)
            passing_on.callback(limit.cancel)
            yield
