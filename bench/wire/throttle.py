"""What turns a request away before its route: a proxy, Cloudflare and Discord's rate limits."""

import math
import time
from collections import Counter, defaultdict

from aiohttp import web

from bench.wire import payloads as p
from bench.wire.limits import FixedWindow, GlobalLimit, GradualRefill, Window, bucket_hash
from bench.wire.responses import too_many_requests

_EXEMPT = ("interactions", "webhooks")


class Throttle:
    """Counts requests against the limits, and lets a test block them for a while."""

    def __init__(self, *, rate_limit: bool, window: Window) -> None:
        self.rate_limit = rate_limit
        self.too_many: Counter[str] = Counter()  # the 429s that the limits have given, by whose limit
        self.block_headers: dict[str, str] = {}  # any more on Cloudflare's 429, as a proxy may add
        self._global = GlobalLimit()
        self._windows = defaultdict[tuple[str, str], FixedWindow | GradualRefill](window)
        self._limited_until = self._blocked_until = self._proxy_fails_until = 0.0

    def limit_globally(self, seconds: float) -> None:
        """Gives a global 429 for so long to every request but the answers to interactions."""
        self._limited_until = time.monotonic() + seconds

    def block(self, seconds: float) -> None:
        """Gives Cloudflare's 429 to every request for so long."""
        self._blocked_until = time.monotonic() + seconds

    def fail_at_a_proxy(self, seconds: float) -> None:
        """Gives every request a 403 without Discord's error code for so long."""
        self._proxy_fails_until = time.monotonic() + seconds

    def _turn_away(self, path: list[str]) -> web.Response | None:
        """The answer to a request that gets no further than a proxy, Cloudflare or the global limit."""
        now = time.monotonic()
        if now < self._proxy_fails_until:
            return web.Response(status=403, text="<h1>Forbidden</h1>", content_type="text/html")
        if now < self._blocked_until:
            self.too_many["cloudflare"] += 1
            headers = {"Retry-After": str(math.ceil(self._blocked_until - now))} | self.block_headers
            return web.Response(status=429, text="error code: 1015", headers=headers)
        if path[0] in _EXEMPT:
            return None
        wait = max(0, self._limited_until - now) or (self._global.spend(now) if self.rate_limit else 0)
        if not wait:
            return None
        self.too_many["global"] += 1
        return too_many_requests(wait, is_global=True)

    def _spend(self, method: str, path: list[str]) -> tuple[float, dict[str, str]]:
        """Counts a request against its channel's allowance. Returns the wait due, and the headers."""
        spent = self._windows[method, path[1]].spend(time.monotonic())
        message_age = time.time() - p.seconds_of(int(path[3])) if path[3:] else 0
        return spent.wait, spent.headers(bucket_hash(method, message_age))
