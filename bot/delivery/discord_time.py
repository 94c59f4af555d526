"""Keeps the bot's clock by Discord's, which every answer of its API carries in a Date header."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from email.utils import parsedate_to_datetime

import aiohttp
from discord.http import Route

from bot import clock
from bot.application import connector
from bot.delivery.requests import NO_ANSWER

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 10
_CLOSE_ENOUGH_SECONDS = 15  # more than a slow answer can account for
_GLANCE_SECONDS, _RETRY_SECONDS, _ASK_SECONDS = 1, 5, 900


@asynccontextmanager
async def following_discords_time(on_jump: Callable[[], None]) -> AsyncIterator[None]:
    """The clock is right before the block begins. `on_jump` is told if it has to be moved later on."""
    await _set_clock()
    following = asyncio.create_task(_follow(on_jump))
    try:
        yield
    finally:
        following.cancel()
        clock.set_to(None)


async def _follow(on_jump: Callable[[], None]) -> None:
    while True:
        await _until_in_doubt()
        lead_before = _lead(clock.exactly_now)
        while not await _try_to_set_clock():  # noqa: ASYNC110
            await asyncio.sleep(_RETRY_SECONDS)
        if abs(_lead(clock.exactly_now) - lead_before) > _CLOSE_ENOUGH_SECONDS:
            on_jump()


async def _until_in_doubt() -> None:
    """Someone who sets the host's clock and a host that has slept look alike, so only Discord can say."""
    host_lead, ask_at = _lead(clock.on_the_host), time.monotonic() + _ASK_SECONDS
    while time.monotonic() < ask_at:
        await asyncio.sleep(_GLANCE_SECONDS)
        if abs(_lead(clock.on_the_host) - host_lead) > _CLOSE_ENOUGH_SECONDS:
            return


def _lead(read_clock: Callable[[], float]) -> float:
    """Over the monotonic clock. It changes only when that clock jumps."""
    return read_clock() - time.monotonic()


async def _try_to_set_clock() -> bool:
    try:
        await _set_clock()
    except (aiohttp.ClientError, OSError):  # the gateway reports an outage
        return False
    return True


async def _set_clock() -> None:
    discords, hosts = await _ask_discord(), clock.on_the_host()
    if abs(hosts - discords) <= _CLOSE_ENOUGH_SECONDS:
        clock.set_to(hosts)  # which is the finer of the two
        return
    error = timedelta(seconds=round(abs(hosts - discords)))
    way = "ahead of" if hosts > discords else "behind"
    log.warning("This machine's clock is %s %s Discord's. Guildle goes by Discord's.", error, way)
    clock.set_to(discords)


async def _ask_discord() -> float:
    """The route needs no token, and any status will do."""
    patience = aiohttp.ClientTimeout(_PATIENCE_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(connector=connector(), timeout=patience) as session,
            session.get(Route("GET", "/gateway").url) as response,
        ):
            date = response.headers.get("Date", "")
    except TimeoutError:
        raise TimeoutError(NO_ANSWER) from None
    try:
        return parsedate_to_datetime(date).timestamp()
    except ValueError:
        raise aiohttp.ClientError("its answer has no date") from None
