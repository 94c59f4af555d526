"""Says in one sentence why Discord could not be used, and whether trying again may help."""

from http import HTTPStatus
from textwrap import shorten
from typing import NamedTuple

import aiohttp
import discord

from bot.application import PORTAL, RefusedToken
from bot.cli.failures import EXIT_BAD_SETTING, EXIT_UNREACHABLE
from bot.connection import OutOfLogins

DISCORD_FAILURES = (
    aiohttp.ClientError,
    OSError,
    OutOfLogins,
    discord.ConnectionClosed,
    discord.HTTPException,
    discord.LoginFailure,
    discord.PrivilegedIntentsRequired,
)

_BAD_TOKEN, _SHARDING_REQUIRED = 4004, 4011  # the gateway's
_LONGEST_REASON = 300


class Failure(NamedTuple):
    sentence: str
    exit_code: int = EXIT_BAD_SETTING


def failure_of(error: Exception) -> Failure:
    match error:
        case OutOfLogins():
            return Failure(str(error), EXIT_UNREACHABLE)
        case discord.LoginFailure():
            return Failure(str(RefusedToken()))
        case discord.PrivilegedIntentsRequired():
            return Failure(f"Discord refused the bot's intents: see the app's Bot page at {PORTAL}.")
        case discord.ConnectionClosed():
            return _closed_gateway(error.code)
        case discord.HTTPException():
            return _refused_request(error)
        case aiohttp.ClientConnectorCertificateError():
            advice = "check this machine's clock and root certificates"
            return Failure(
                f"Cannot verify Discord's certificate ({error.certificate_error}): {advice}.",
                EXIT_UNREACHABLE,
            )
    return Failure(f"Cannot reach Discord ({error}): check the connection and try again.", EXIT_UNREACHABLE)


def _closed_gateway(code: int) -> Failure:
    if code == _BAD_TOKEN:
        return Failure(str(RefusedToken()))
    if code == _SHARDING_REQUIRED:
        return Failure("A shard holds at most 2,500 servers: raise GUILDLE_SHARD_COUNT.")
    return Failure(
        f"Discord's gateway refused the bot (code {code}): check GUILDLE_SHARD_COUNT, and upgrade Guildle."
    )


def _refused_request(error: discord.HTTPException) -> Failure:
    status = error.status
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Failure(f"Discord has a fault of its own (HTTP {status}): try again later.", EXIT_UNREACHABLE)
    if status == HTTPStatus.UNAUTHORIZED:
        return Failure(str(RefusedToken()))
    if status == HTTPStatus.TOO_MANY_REQUESTS or not error.code:  # a web page, from a firewall on the way
        return Failure(
            f"Discord is turning away this machine's requests (HTTP {status}): try again later.",
            EXIT_UNREACHABLE,
        )
    reason = shorten(error.text, _LONGEST_REASON)
    return Failure(
        f"Discord refused a request (error {error.code}, {reason}): "
        f"run `guildle doctor`, and check the app at {PORTAL}."
    )
