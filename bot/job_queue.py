"""Queues heavy jobs, so that one person's cannot delay everyone else's for long."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.locks import Locks
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from engine.ids import UserId


class JobQueue:
    """Runs `at_once` jobs at a time. People take turns, and each may have `per_user` jobs in the queue."""

    def __init__(self, refusal: Text, *, per_user: int = 1, at_once: int = 1) -> None:
        self._refusal, self._per_user = refusal, per_user
        self._queued: Counter[UserId] = Counter()
        self._user_locks = Locks()
        self._slots = asyncio.Semaphore(at_once)

    @asynccontextmanager
    async def turn(self, user_id: UserId) -> AsyncIterator[None]:
        """Waits for the user's turn, or refuses at once if they have too many jobs queued."""
        if self._queued[user_id] >= self._per_user:
            raise Refused(self._refusal)
        self._queued[user_id] += 1
        try:
            async with self._user_locks.of(user_id), self._slots:
                yield
        finally:
            self._queued -= Counter([user_id])  # which drops a count of 0
