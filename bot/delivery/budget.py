"""Shares out the requests that Discord allows a bot in a second. Answers to interactions are exempt."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum

DISCORDS_LIMIT = 50
# Discord counts a request when it arrives: before its answer comes back, and within this long at worst.
_LONGEST_TRIP_SECONDS = 0.3


class Priority(IntEnum):
    ANSWER = 0  # to what a player has typed
    POST = 1
    SPARE = 2  # tidying, imports and other work that nobody is waiting for


# How much of a second's requests may be gone for each to go ahead, so that a burst leaves room for the rest.
_SHARES = {Priority.ANSWER: 1, Priority.POST: 0.8, Priority.SPARE: 0.6}

current_priority: ContextVar[Priority] = ContextVar("priority", default=Priority.POST)


@contextmanager
def requests_at(priority: Priority) -> Iterator[None]:
    """For the requests that discord.py makes inside the block."""
    token = current_priority.set(priority)
    try:
        yield
    finally:
        current_priority.reset(token)


@dataclass(slots=True)
class Permit:
    """Leave to make one request, at once."""

    given_at: float
    answered_at: float | None = None

    def note_answer(self) -> None:
        self.answered_at = time.monotonic()

    def counted_by(self, now: float) -> float:
        """The latest that Discord can have counted the request, as far as is known."""
        return min(self.answered_at or now, self.given_at + _LONGEST_TRIP_SECONDS)


class Budget:
    """The highest priority goes first, and within one the earliest to ask."""

    def __init__(self, requests_per_second: float) -> None:
        most = max(1, int(requests_per_second))
        self._window_seconds = max(1, most / requests_per_second)
        self._most = {priority: max(1, int(most * share)) for priority, share in _SHARES.items()}
        self._counting: deque[Permit] = deque()  # oldest first
        self._queues: dict[Priority, deque[asyncio.Future[Permit]]] = {one: deque() for one in Priority}
        self._alarm: asyncio.TimerHandle | None = None

    def ask(self, priority: Priority) -> asyncio.Future[Permit]:
        """It is done already if there is room. Cancel it to leave the queue."""
        ticket: asyncio.Future[Permit] = asyncio.get_running_loop().create_future()
        self._queues[priority].append(ticket)
        self._give_out()
        return ticket

    def has_room_for(self, priority: Priority) -> bool:
        self._give_out()
        return len(self._counting) < self._most[priority]

    def _give_out(self) -> None:
        now, counting = time.monotonic(), self._counting
        while counting and counting[0].counted_by(now) + self._window_seconds <= now:
            counting.popleft()
        for priority, queue in self._queues.items():
            while queue and len(counting) < self._most[priority]:
                if not (ticket := queue.popleft()).cancelled():
                    counting.append(permit := Permit(now))
                    ticket.set_result(permit)
            if queue:
                self._wake_at(counting[0].counted_by(now) + self._window_seconds, now)
                return

    def _wake_at(self, moment: float, now: float) -> None:
        if self._alarm is None:
            self._alarm = asyncio.get_running_loop().call_later(moment - now, self._wake)

    def _wake(self) -> None:
        self._alarm = None
        self._give_out()
