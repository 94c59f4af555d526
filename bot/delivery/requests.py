"""The one way out to Discord's API, so that no request escapes the budget."""

import asyncio
from typing import Any

import discord
from discord.http import Route

from bot.delivery.allowance import RENEWED, UNTOLD, Allowance
from bot.delivery.budget import Budget, Permit, current_priority
from engine.ids import ChannelId

_NEW_MESSAGE = "POST", "/channels/{channel_id}/messages"
_NEW_MESSAGE_KEY = Route(*_NEW_MESSAGE).key


def new_message_route(channel_id: ChannelId) -> Route:
    return Route(*_NEW_MESSAGE, channel_id=channel_id)


class Requests:
    def __init__(self, client: discord.Client, budget: Budget) -> None:
        self._client, self.budget = client, budget

    def take_over(self) -> None:
        """From now on, each request that discord.py makes waits its turn too."""
        self._request = self._client.http.request
        self._client.http.request = self._make_in_turn  # type: ignore[method-assign]

    async def make(self, permit: Permit, route: Route, **options: Any) -> Any:
        try:
            return await self._request(route, **options)
        finally:
            permit.note_answer()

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
