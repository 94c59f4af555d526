"""The time, in Unix seconds. Once Discord has told its own, the host's clock no longer matters."""

import time

import discord

HOUR = 3600
DAY_SECONDS = 24 * HOUR

_monotonic_zero: float | None = None  # the time at which the monotonic clock, which never jumps, read 0


def exactly_now() -> float:
    return on_the_host() if _monotonic_zero is None else _monotonic_zero + time.monotonic()


def now() -> int:
    return int(exactly_now())


def on_the_host() -> float:
    return discord.utils.utcnow().timestamp()


def set_to(moment: float | None) -> None:
    """Sets the clock to a time that Discord has given. With None, it follows the host again."""
    global _monotonic_zero
    _monotonic_zero = None if moment is None else moment - time.monotonic()


def next_hour(moment: int) -> int:
    return moment - moment % HOUR + HOUR
