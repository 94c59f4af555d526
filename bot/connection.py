"""Keeps the shards' logins within Discord's daily limit, and lets work finish before they close."""

import asyncio
import logging
import math

import discord
from discord.ext import commands

from bot.delivery.outcome import FAILURES

log = logging.getLogger(__name__)

_SPARE_LOGINS = 10  # for other processes, which may be logging in at the same moment
_SECONDS_TO_COUNT_LOGINS = 10


class OutOfLogins(Exception):
    """Discord resets the token of a bot whose shards log in more often than it allows in a day."""


async def require_logins(client: discord.AutoShardedClient, needed: int) -> None:
    """Raises if Discord says that too few logins are left. If it does not say, the login goes ahead."""
    # Shielded, since discord.py never sends again once a wait on the global limit has been cancelled.
    asking = asyncio.shield(client.fetch_session_start_limits())
    try:
        limit = await asyncio.wait_for(asking, _SECONDS_TO_COUNT_LOGINS)
    except (discord.GatewayNotFound, *FAILURES) as error:
        log.warning("Could not ask how many logins are left: %r", error.__cause__ or error)
        return
    if limit.remaining < needed + _SPARE_LOGINS:
        minutes = math.ceil(limit.reset_after / 60_000)
        raise OutOfLogins(
            f"Only {limit.remaining} of the day's {limit.total:,} logins are left, and Discord resets "
            f"the token when they run out: start again in {minutes // 60} h {minutes % 60} min."
        )


class Connection(commands.AutoShardedBot):
    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Counts the logins before a shard logs in again. The first ones were counted before the start."""
        await super().before_identify_hook(shard_id, initial=initial)
        if shard_id in self.shards:
            await require_logins(self, 1)

    async def close(self) -> None:
        await self.wind_down()
        await super().close()

    async def wind_down(self) -> None:
        """Finishes what must be done while Discord can still be reached."""
