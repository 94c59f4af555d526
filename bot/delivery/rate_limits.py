"""Reads Discord's rate limits from the headers of its answers, and says how long a request should wait."""

import logging
import re
import time
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import discord
from cachetools import LRUCache

from bot.delivery.budget import Budget
from engine.ids import ChannelId

log = logging.getLogger(__name__)

# A channel takes about five posts in five seconds, and as many edits and deletions. Once any of the three
# has run out, discord.py holds them all until the window ends, so each is spread out before that.
EDIT_SECONDS = 1.25  # between two edits, or two deletions
_FEW_POSTS_LEFT, _LONGEST_POST_SECONDS = 2, 1.3
_SPARE_POSTS_LEFT = 4  # one for the post, and still more than a few

_LONGEST_EDIT_LIMIT_SECONDS = 2
_MARGIN_SECONDS = 0.25
_USUAL_BLOCK_SECONDS = 60  # for a 429 that names no time
_CHANNELS_REMEMBERED = 5000
_MESSAGES_PATH = re.compile(r"/channels/(\d+)/messages(?:/\d+)?$")


class _Pace(NamedTuple):
    """When a channel's next request may go, on the monotonic clock."""

    next_at: float = 0
    spare_at: float = 0  # from when a post would hold up no answer


class RateLimits:
    """Tracks Discord's limits from every answer. Give `trace` to the client as its `http_trace`."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._blocked_until = 0.0
        self._paces: LRUCache[tuple[str, ChannelId], _Pace] = LRUCache(_CHANNELS_REMEMBERED)
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._read_answer)

    @property
    def is_blocked(self) -> bool:
        """Whether Cloudflare refuses every request for now, even the answer to an interaction."""
        return time.monotonic() < self._blocked_until

    def seconds_until_next(self, method: str, channel_id: ChannelId) -> float:
        return max(0, self._paces.get((method, channel_id), _Pace()).next_at - time.monotonic())

    def seconds_until_spare_post(self, channel_id: ChannelId) -> float:
        return max(0, self._paces.get(("POST", channel_id), _Pace()).spare_at - time.monotonic())

    async def _read_answer(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        response, headers = request.response, request.response.headers
        path = _MESSAGES_PATH.search(request.url.path)
        key = (request.method, ChannelId(int(path[1]))) if path and request.method != "GET" else None
        if response.status != HTTPStatus.TOO_MANY_REQUESTS:
            if key and "X-RateLimit-Remaining" in headers:
                self._paces[key] = _pace_after(request.method, headers)
            return
        seconds = _retry_after(headers)
        # This is how discord.py tells Cloudflare's 429 from Discord's.
        if "Via" not in headers or response.content_type != "application/json":
            self._blocked_until = time.monotonic() + seconds
            self._pause(seconds, "Cloudflare has blocked this address, so the bot answers nothing")
        elif "X-RateLimit-Global" in headers:
            self._pause(seconds, "Discord has limited the whole bot, so only commands and buttons work")
        elif key and request.method == "POST":
            self._paces[key] = _Pace(time.monotonic() + seconds, time.monotonic() + seconds)
        elif key and seconds > _LONGEST_EDIT_LIMIT_SECONDS:
            response.release()
            raise discord.RateLimited(seconds)  # or discord.py would sleep, and hold up the channel's answers

    def _pause(self, seconds: float, why: str) -> None:
        if not self._budget.paused_seconds:  # other requests that were under way say nothing new
            log.warning("%s for %d s", why, seconds)
        self._budget.pause(seconds + _MARGIN_SECONDS)  # discord.py's own sleep must end first


def _pace_after(method: str, headers: Mapping[str, str]) -> _Pace:
    now = time.monotonic()
    if method != "POST":
        return _Pace(now + EDIT_SECONDS)
    left, until_reset = int(headers["X-RateLimit-Remaining"]), float(headers["X-RateLimit-Reset-After"])
    if left > _FEW_POSTS_LEFT:
        pause = 0.0
    elif left:
        pause = min(until_reset / (left + 1), _LONGEST_POST_SECONDS)
    else:
        pause = until_reset
    return _Pace(now + pause, now if left >= _SPARE_POSTS_LEFT else now + until_reset)


def _retry_after(headers: Mapping[str, str]) -> float:
    try:
        return float(headers["Retry-After"])
    except (KeyError, ValueError):
        return _USUAL_BLOCK_SECONDS
