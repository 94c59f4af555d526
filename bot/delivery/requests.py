"""The one way out to Discord's API, so that no request escapes the budget."""

from typing import Any

import discord
from discord.http import Route

from bot.delivery.budget import Budget, Permit, current_priority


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

    async def _make_in_turn(self, route: Route, **options: Any) -> Any:
        return await self.make(await self.budget.ask(current_priority.get()), route, **options)
