"""Discord's rate limits: five requests in five seconds in a channel, and fifty a second for the bot."""

import time
from collections import deque
from typing import NamedTuple

GLOBAL_LIMIT = 50
_LIMIT, _WINDOW_SECONDS = 5, 5
_YOUNG_SECONDS = 10


class Spent(NamedTuple):
    """What came of counting a request."""

    wait: float  # 0 if it may go ahead
    remaining: int
    reset_after: float  # until all are back

    def headers(self, bucket: str) -> dict[str, str]:
        return {
            "X-RateLimit-Limit": str(_LIMIT),
            "X-RateLimit-Remaining": str(self.remaining),
            "X-RateLimit-Reset": str(time.time() + self.reset_after),
            "X-RateLimit-Reset-After": f"{self.reset_after:.3f}",
            "X-RateLimit-Bucket": bucket,
        }


class FixedWindow:
    """An allowance that comes back all at once, five seconds after its first request."""

    def __init__(self) -> None:
        self._ends_at, self._used = 0.0, 0

    def spend(self, now: float) -> Spent:
        if now >= self._ends_at:
            self._ends_at, self._used = now + _WINDOW_SECONDS, 0
        left = self._ends_at - now
        if self._used == _LIMIT:
            return Spent(left, 0, left)
        self._used += 1
        return Spent(0, _LIMIT - self._used, left)


class GradualRefill:
    """An allowance that comes back one request a second."""

    def __init__(self) -> None:
        self._full_at = 0.0

    def spend(self, now: float) -> Spent:
        each, until_full = _WINDOW_SECONDS / _LIMIT, max(0, self._full_at - now)
        if until_full + each > _WINDOW_SECONDS:
            return Spent(until_full + each - _WINDOW_SECONDS, 0, until_full)
        until_full += each
        self._full_at = now + until_full
        return Spent(0, int((_WINDOW_SECONDS - until_full) / each), until_full)


Window = type[FixedWindow] | type[GradualRefill]
WINDOWS: dict[str, Window] = {"fixed windows": FixedWindow, "gradual refill": GradualRefill}


def bucket_hash(method: str, message_age: float) -> str:
    """Posts, edits and deletions of young messages are counted apart, but Discord names them alike."""
    is_shared = method in ("POST", "PATCH") or (method == "DELETE" and message_age < _YOUNG_SECONDS)
    return "messages" if is_shared else method


class GlobalLimit:
    def __init__(self) -> None:
        self._last_second: deque[float] = deque()

    def spend(self, now: float) -> float:
        """Counts a request against the bot's fifty in any one second. Returns the wait due."""
        recent = self._last_second
        while recent and recent[0] <= now - 1:
            recent.popleft()
        if len(recent) >= GLOBAL_LIMIT:
            return recent[0] + 1 - now
        recent.append(now)
        return 0
