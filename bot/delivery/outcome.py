"""What can become of a message, and which of Discord's failures are final."""

from enum import Enum, auto
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import discord

from engine.ids import MessageId

# All that a request can fail with. A time-out is an OSError.
FAILURES = discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError

_PASSING_CODES = {
    0,  # no code, as from a proxy or Cloudflare
    30046,  # too many edits to old messages
    40003,  # DMs are opened too fast
    40004,  # sending is switched off for a while
    40333,  # Cloudflare blocked the request
}


class Sent(NamedTuple):
    message_id: MessageId
    whole: bool = True  # not if it went as a line among others, or a notice went in its place


class Undelivered(Enum):
    REFUSED = auto()  # asking again would not help
    UNAVAILABLE = auto()  # it may work later
    OVERTAKEN = auto()  # the same answer was asked for again while it waited


Delivery = Sent | Undelivered


def is_final(error: Exception) -> bool:
    """Whether Discord itself has refused a request, so that making it again would not help."""
    if not isinstance(error, discord.HTTPException) or is_hiccup(error):
        return False
    return error.status != HTTPStatus.TOO_MANY_REQUESTS and error.code not in _PASSING_CODES


def is_hiccup(error: Exception) -> bool:
    """Whether a failure may be over in seconds: a broken connection, a server's error or a plain 429."""
    if not isinstance(error, discord.HTTPException):
        return not isinstance(error, discord.RateLimited)
    is_plain_limit = error.status == HTTPStatus.TOO_MANY_REQUESTS and not error.code
    return is_plain_limit or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def undelivered(error: Exception) -> Undelivered:
    return Undelivered.REFUSED if is_final(error) else Undelivered.UNAVAILABLE
