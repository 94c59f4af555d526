"""Runs a job at a time of day."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from bot.clock import exactly_now, now


class Alarm:
    """Runs its job at the earliest of the times that it is given, and never twice at once."""

    def __init__(self) -> None:
        self._job: Callable[[], Coroutine[Any, Any, None]] | None = None
        self._due: int | None = None
        self._timer: asyncio.Handle | None = None
        self._running: asyncio.Task[None] | None = None

    def start(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs the job at once, and again whenever the alarm rings."""
        self._job = job
        self.ring_by(now())

    def stop(self) -> None:
        self._job = None
        for pending in (self._timer, self._running):
            if pending:
                pending.cancel()

    def ring_by(self, moment: int | None) -> None:
        if moment is not None:
            self._due = min(moment, self._due or moment)
            self._wind()

    def _wind(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._job and self._due and not self._running:
            loop, delay = asyncio.get_running_loop(), self._due - exactly_now()
            # simcord spins on a timer that is already due, and starves any thread that is drawing.
            self._timer = loop.call_later(delay, self._ring) if delay > 0 else loop.call_soon(self._ring)

    def _ring(self) -> None:
        assert self._job
        self._due, self._running = None, asyncio.create_task(self._job())
        self._running.add_done_callback(self._rest)

    def _rest(self, _: object) -> None:
        self._running = None
        self._wind()
