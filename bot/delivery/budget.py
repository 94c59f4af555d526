"""Shares out the requests that Discord allows a bot in a second. Answers to interactions are exempt."""

import asyncio
import math
import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum

DISCORDS_LIMIT = 50
# Discord counts a request when it arrives: before its answer comes back, and within this long at worst.
_LONGEST_TRIP_SECONDS = 0.3
_OVERDUE_SECONDS, _OVERDUE_SHARE = 10, 0.04  # what has waited so long may have that much, before answers
_LOWERED_SHARE, _LOWERED_SECONDS = 0.75, 60  # of the rate at which Discord refused a request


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


Ticket = asyncio.Future[Permit]
_Queue = OrderedDict[Ticket, float]  # since when each has been wanted


class Budget:
    """The highest priority goes first, and within one the earliest to ask."""

    def __init__(self, requests_per_second: float) -> None:
        self._usual_most = max(1, int(requests_per_second))  # in a window
        self._window_seconds = max(1, self._usual_most / requests_per_second)
        self._promotion_seconds = 1 / (requests_per_second * _OVERDUE_SHARE)
        self._lowered_most = self._usual_most
        self._promote_at = self._held_until = self._lowered_until = -math.inf
        self._counting: deque[Permit] = deque()  # oldest first
        self._queues: dict[Priority, _Queue] = {priority: OrderedDict() for priority in Priority}
        self._alarm: asyncio.TimerHandle | None = None

    def ask(self, priority: Priority, *, wanted_since: float | None = None, first: bool = False) -> Ticket:
        """It is done already if there is room. Cancel it to leave the queue."""
        ticket: Ticket = asyncio.get_running_loop().create_future()
        queue = self._queues[priority]
        queue[ticket] = wanted_since or time.monotonic()
        queue.move_to_end(ticket, last=not first)
        self._give_out()
        if not ticket.done():
            ticket.add_done_callback(lambda done: queue.pop(done, None))
        return ticket

    async def take(self) -> None:
        """Waits for leave to make one request that is no answer to a player."""
        await self.ask(Priority.SPARE)

    def has_room_for(self, priority: Priority) -> bool:
        self._give_out()
        return self._has_room(priority, time.monotonic())

    def hold(self) -> None:
        """Discord has refused a request, so it allows fewer than this has counted. Nothing goes for now."""
        now = time.monotonic()
        if now >= self._held_until:  # the others of one burst say nothing new
            fewest = math.ceil(min(self._usual_most, DISCORDS_LIMIT) / 2)
            self._lowered_most = max(fewest, int(len(self._counting) * _LOWERED_SHARE))
        self._held_until, self._lowered_until = math.inf, now + _LOWERED_SECONDS

    def resume(self) -> None:
        """The next window is left to the refused requests, which discord.py repeats without asking."""
        self._held_until = time.monotonic() + self._window_seconds

    def _has_room(self, priority: Priority, now: float) -> bool:
        most = self._lowered_most if now < self._lowered_until else self._usual_most
        return now >= self._held_until and len(self._counting) < max(1, int(most * _SHARES[priority]))

    def _give_out(self) -> None:
        now, counting = time.monotonic(), self._counting
        while counting and counting[0].counted_by(now) + self._window_seconds <= now:
            counting.popleft()
        if now >= self._promote_at:
            self._promote_at = now + self._promotion_seconds
            self._promote_one_overdue(now)
        for priority, queue in self._queues.items():
            while queue and self._has_room(priority, now):
                ticket, _ = queue.popitem(last=False)
                if not ticket.cancelled():
                    counting.append(permit := Permit(now))
                    ticket.set_result(permit)
            if queue:
                self._plan_to_wake(now)
                return

    def _promote_one_overdue(self, now: float) -> None:
        """Answers may go on for hours without a lull, and a race's result cannot wait for one."""
        answers = self._queues[Priority.ANSWER]
        for queue in (self._queues[Priority.POST], self._queues[Priority.SPARE]):
            oldest = min(queue, key=queue.__getitem__, default=None)
            if oldest and now - queue[oldest] > _OVERDUE_SECONDS:
                answers[oldest] = queue.pop(oldest)
                answers.move_to_end(oldest, last=False)
                return

    def _plan_to_wake(self, now: float) -> None:
        if self._alarm is None:
            if now < self._held_until:
                delay = min(self._held_until - now, self._window_seconds)
            else:
                delay = self._counting[0].counted_by(now) + self._window_seconds - now
            self._alarm = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        self._alarm = None
        self._give_out()
