"""Keeps the bot's clock by Discord's, which every answer of its API carries in a Date header."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from email.utils import parsedate_to_datetime

import aiohttp

from bot import clock, private_api
from bot.application import connector

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 10
_CLOSE_ENOUGH_SECONDS = 15  # more than a slow answer can account for
_CHECK_HOST_SECONDS = 1
_RETRY_SECONDS = 5
_ASK_SECONDS = 900


@asynccontextmanager
async def following_discords_time(on_jump: Callable[[], None]) -> AsyncIterator[None]:
    """Sets the clock before the block begins, and keeps it right. `on_jump` is called when it moves."""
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
    """Waits until it is time to ask again, or the host's clock jumps because it was set or has slept."""
    host_lead, ask_at = _lead(clock.on_the_host), time.monotonic() + _ASK_SECONDS
    while time.monotonic() < ask_at:
        await asyncio.sleep(_CHECK_HOST_SECONDS)
        if abs(_lead(clock.on_the_host) - host_lead) > _CLOSE_ENOUGH_SECONDS:
            return


def _lead(read_clock: Callable[[], float]) -> float:
    """Returns how far a clock is ahead of the monotonic one, which changes only when it jumps."""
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
    """Returns the time in the Date header of an answer, whatever its status."""
    patience = aiohttp.ClientTimeout(_PATIENCE_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(connector=connector(), timeout=patience) as session,
            session.get(private_api.gateway_route_url()) as response,
        ):
            date = response.headers.get("Date", "")
    except TimeoutError:
        raise TimeoutError("no answer in time") from None
    try:
        return parsedate_to_datetime(date).timestamp()
    except ValueError:
        raise aiohttp.ClientError("its answer has no date") from None
