"""Each way in which Discord can fail a start has its own sentence and exit code."""

import ssl
import sys
from types import SimpleNamespace

import aiohttp
import discord
import pytest
import truststore

from bot.application import PORTAL, connector
from bot.cli.discord_failures import failure_of


def refusal(status, body):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), body)


def closed(code):
    return discord.ConnectionClosed(None, shard_id=0, code=code)


BAD_TOKEN = (
    f"Discord refused the token: press Reset Token on your app's Bot page at {PORTAL}, "
    "and put it in DISCORD_TOKEN."
)


@pytest.mark.parametrize(
    ("error", "sentence", "code"),
    [
        (OSError("down"), "Cannot reach Discord (down): check the connection and try again.", 69),
        (refusal(503, "<html>"), "Discord has a fault of its own (HTTP 503): try again later.", 69),
        (
            refusal(403, "<html>"),
            "Discord is turning away this machine's requests (HTTP 403): try again later.",
            69,
        ),
        (
            refusal(403, {"code": 50001, "message": "Missing\nAccess"}),
            "Discord refused a request (error 50001, Missing Access): "
            f"run `guildle doctor`, and check the app at {PORTAL}.",
            78,
        ),
        (
            aiohttp.ClientConnectorCertificateError(None, ssl.CertificateError(1, "expired")),
            "Cannot verify Discord's certificate (expired): "
            "check this machine's clock and root certificates.",
            69,
        ),
        (refusal(401, {"code": 0, "message": "401: Unauthorized"}), BAD_TOKEN, 78),
        (closed(4004), BAD_TOKEN, 78),
        (closed(4011), "A shard holds at most 2,500 servers: raise GUILDLE_SHARD_COUNT.", 78),
        (
            closed(4010),
            "Discord's gateway refused the bot (code 4010): check GUILDLE_SHARD_COUNT, and upgrade Guildle.",
            78,
        ),
    ],
)
def test_a_failure_is_named_for_what_it_is(error, sentence, code):
    assert failure_of(error) == (sentence, code)


async def test_on_macos_the_system_judges_certificates(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    async with connector() as made:
        assert (type(made._ssl), made._ssl.verify_mode) == (truststore.SSLContext, ssl.CERT_REQUIRED)
        assert made._ssl.check_hostname
