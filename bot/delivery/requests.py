"""The one way out to Discord's API, so that no request escapes the budget."""

import asyncio
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bot.delivery.allowance import RENEWED, UNTOLD, Allowance
from bot.delivery.budget import Budget, Permit, current_priority
from engine.ids import ChannelId

# All that a request can fail with. A time-out is an OSError.
FAILURES = discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError
NO_ANSWER = "no answer in time"

_PATIENCE = aiohttp.ClientTimeout(20)  # by default a dead connection would hold its channel for five minutes
_FEW_BUCKETS = 250
_NEW_MESSAGE = "POST", "/channels/{channel_id}/messages"
_NEW_MESSAGE_KEY = Route(*_NEW_MESSAGE).key


def new_message_route(channel_id: ChannelId) -> Route:
    return Route(*_NEW_MESSAGE, channel_id=channel_id)


class _GlobalLimitOver(asyncio.Event):
    """discord.py clears its own while it sleeps on a global 429, and has no public way to tell of one."""

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        super().set()
        self._budget = budget

    def clear(self) -> None:
        super().clear()
        self._budget.hold()

    def set(self) -> None:
        if not self.is_set():
            super().set()
            self._budget.resume()


class Requests:
    def __init__(self, client: discord.Client, budget: Budget) -> None:
        self._client, self.budget = client, budget
        self._most_buckets = _FEW_BUCKETS

    def take_over(self) -> None:
        """From now on, each request that discord.py makes waits its turn too."""
        self._request = self._client.http.request
        self._client.http.request = self._make_in_turn  # type: ignore[method-assign]
        self._client.http._global_over = _GlobalLimitOver(self.budget)

    async def make(self, permit: Permit, route: Route, **options: Any) -> Any:
        try:
            return await self._request(route, timeout=_PATIENCE, **options)
        except TimeoutError:  # aiohttp's has no text
            raise TimeoutError(NO_ANSWER) from None
        except asyncio.CancelledError:
            self._client.http._global_over.set()  # if it was asleep on a global 429, nothing else would
            raise
        finally:
            permit.note_answer()
            if len(self._client.http._buckets) > self._most_buckets:
                self._forget_spent_limits()

    def _forget_spent_limits(self) -> None:
        """discord.py keeps a kilobyte a route and channel for five minutes, and scans them all often."""
        buckets = self._client.http._buckets
        for key, bucket in list(buckets.items()):
            is_in_use = bucket.outgoing or bucket._pending_requests
            if not is_in_use and (bucket.expires is None or bucket.is_expired()):
                del buckets[key]
        self._most_buckets = max(_FEW_BUCKETS, 2 * len(buckets))

    def allowance_in(self, channel_id: ChannelId) -> Allowance:
        """discord.py notes it from Discord's headers, and has no public way to tell it."""
        http = self._client.http
        bucket = http._buckets.get(f"{http._bucket_hashes.get(_NEW_MESSAGE_KEY)}:{channel_id}")
        if bucket is None:
            return UNTOLD
        seconds = (bucket.expires or 0) - asyncio.get_running_loop().time()
        return Allowance(bucket.remaining, seconds) if seconds > 0 else RENEWED

    async def _make_in_turn(self, route: Route, **options: Any) -> Any:
        return await self.make(await self.budget.ask(current_priority.get()), route, **options)
