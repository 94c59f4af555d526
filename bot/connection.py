"""Keeps the shards connected: without Message Content if that is taken away, and within Discord's logins."""

import asyncio
import logging
import math

import discord
from discord.ext import commands

from bot.application import PORTAL
from bot.delivery.budget import Priority, requests_at
from bot.delivery.requests import FAILURES

log = logging.getLogger(__name__)

_SPARE_LOGINS = 10  # for other processes, which may be logging in at the same moment
_SECONDS_TO_DISCONNECT = 0.5  # discord.py would wait 30 for a gateway that has gone silent


class OutOfLogins(Exception):
    """Discord resets the token of a bot whose shards log in more often than it allows in a day."""


async def require_logins(client: discord.AutoShardedClient, needed: int) -> None:
    limit = await client.fetch_session_start_limits()
    if limit.remaining < needed + _SPARE_LOGINS:
        minutes = math.ceil(limit.reset_after / 60_000)
        raise OutOfLogins(
            f"Only {limit.remaining} of the day's {limit.total:,} logins are left, and Discord resets "
            f"the token when they run out: start again in {minutes // 60} h {minutes % 60} min."
        )


def warn_of_no_message_content() -> None:
    log.warning(
        "Message Content is off, so guesses in chat need an @mention. Switch it on under Bot at %s, "
        "then restart. From 10,000 users, Discord must approve it first.",
        PORTAL,
    )


class Connection(commands.AutoShardedBot):
    """A failure of `connect` leaves it open, for whoever runs it to close."""

    _connecting: asyncio.Task[object] | None = None
    _refused_shard: int | None = None

    async def connect(self, *, reconnect: bool = True) -> None:
        self._connecting, refused = asyncio.current_task(), set()
        while True:
            try:
                return await super().connect(reconnect=reconnect)
            except discord.PrivilegedIntentsRequired as refusal:
                if refusal.shard_id in refused:
                    raise
                refused.add(refusal.shard_id)
                self._refused_shard = refusal.shard_id
                self._give_up_message_content()

    def _give_up_message_content(self) -> None:
        if self.intents.message_content:
            self._connection._intents.message_content = False  # `intents` is only a copy of these
            warn_of_no_message_content()

    async def launch_shards(self) -> None:
        """`connect` begins with this each time. After a refusal, the other shards are still up."""
        if self._refused_shard is None:
            await super().launch_shards()
        else:
            await self.shards[self._refused_shard].connect()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Each shard's first login was counted before the start."""
        await super().before_identify_hook(shard_id, initial=initial)
        if shard_id in self.shards:
            try:
                with requests_at(Priority.ANSWER):  # the shard's players get none until it is up
                    await require_logins(self, 1)
            except FAILURES as error:
                log.warning("Could not ask how many logins are left: %s", error)

    async def close(self) -> None:
        if asyncio.current_task() is self._connecting:  # discord.py closes all when one shard is refused
            return
        await self.wind_down()
        try:
            await asyncio.wait_for(super().close(), _SECONDS_TO_DISCONNECT)
        except TimeoutError:
            await self.http.close()

    async def wind_down(self) -> None:
        """What must be done while Discord can still be reached."""
