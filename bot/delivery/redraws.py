"""Keeps a message up to date without sending an edit for every change."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.background import Background
from bot.delivery.budget import Priority, current_priority, requests_at
from bot.delivery.letters import Delivery, Undelivered

log = logging.getLogger(__name__)

Redraw = Callable[[], Awaitable[Delivery]]


class Redraws:
    """One at a time for each key. Of those that are asked for meanwhile, only the last is made."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._wanted: dict[int, tuple[Redraw, Priority]] = {}
        self._running: dict[int, asyncio.Task[Delivery]] = {}

    def request(self, key: int, redraw: Redraw) -> Awaitable[Delivery]:
        """It is made whether or not the result is awaited."""
        self._wanted[key] = redraw, current_priority.get()
        if key not in self._running:
            self._running[key] = self._background.start(self._catch_up(key))
        return self._running[key]

    def is_under_way(self, key: int) -> bool:
        return key in self._running

    async def _catch_up(self, key: int) -> Delivery:
        try:
            while True:
                redraw, priority = self._wanted.pop(key)
                try:
                    with requests_at(priority):
                        delivery = await redraw()
                except Exception:
                    log.exception("Could not redraw a message")
                    delivery = Undelivered.UNAVAILABLE
                if key not in self._wanted:
                    return delivery
        finally:
            del self._running[key]
