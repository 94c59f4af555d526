"""Keeps the bot within the requests that Discord allows it in a second. Interactions' answers are exempt."""

import asyncio
import heapq
import itertools
import time
from enum import IntEnum

DISCORDS_LIMIT = 50
# A second's refill and a burst stay under the limit together: 46 and 3 of Discord's 50.
_REFILL_SHARE, _BURST_SHARE = 0.92, 0.06


class Priority(IntEnum):
    """How many seconds a request lets later answers go first. After that, none overtakes it."""

    ANSWER = 0  # to what a player has typed
    NORMAL = 3
    SPARE = 30  # for what nobody is waiting for
    TIDYING = 3600


class Budget:
    """A token bucket that serves requests in the order in which they fall due, so that none starves."""

    def __init__(self, requests_per_second: float) -> None:
        self._refill_rate = requests_per_second * _REFILL_SHARE
        self._tokens = self._burst = max(1, requests_per_second * _BURST_SHARE)
        self._refilled_at = self._paused_until = 0.0
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []  # a heap, by when each is due
        self._arrivals = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    async def take(self, priority: Priority = Priority.NORMAL) -> None:
        """Waits until one request may be made."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (time.monotonic() + priority, next(self._arrivals), turn))
        if self._timer is None:
            self._hand_out()
        await turn

    @property
    def is_spent(self) -> bool:
        """Whether requests are having to wait."""
        return bool(self._waiting or self.paused_seconds)

    @property
    def paused_seconds(self) -> float:
        return max(0, self._paused_until - time.monotonic())

    def pause(self, seconds: float) -> None:
        """Hands out no token for so long."""
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def _hand_out(self) -> None:
        now, self._timer = time.monotonic(), None
        self._tokens = min(self._burst, self._tokens + max(0, now - self._refilled_at) * self._refill_rate)
        self._refilled_at = now
        while self._waiting and self._tokens >= 1 and now >= self._paused_until:
            _, _, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._tokens -= 1
                turn.set_result(None)
        if self._waiting:
            delay = max(self.paused_seconds, (1 - self._tokens) / self._refill_rate)
            self._timer = asyncio.get_running_loop().call_later(delay, self._hand_out)
