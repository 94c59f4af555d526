"""What Discord may refuse or take away, at the start and later, and stopping in time."""

import asyncio
import os
import pty
import sys

import pytest

from bench.wire import payloads as p
from bench.wire.log import check_errors
from bench.wire.player import Player
from bench.wire.portal import SERVER_INSTALL, USER_INSTALL, Portal
from bench.wire.rest import TOKEN
from bench.wire.standin import GUILDLE
from bot.application import PORTAL
from tests.process.waiting import eventually

NO_PAUSES = {"WIRE_HASTE": "50"}  # discord.py waits five seconds before each login but the first


@pytest.fixture
async def standin():
    async with Portal() as discord:
        yield discord


def last_line(standin):
    return standin.log.read_text().splitlines()[-1]


async def test_it_carries_on_when_message_content_is_taken_away():
    async with Portal(shards=2) as discord:
        players = [Player(discord, discord.add_channel(shard), patience=15) for shard in (0, 1)]
        await discord.launch(GUILDLE_SHARD_COUNT="2", **NO_PAUSES)
        discord.gateway.message_content = False
        await discord.gateway.end_sessions()
        await eventually(
            lambda: discord.log.read_text().count("Ready as") >= 2 and "is off" in discord.log.read_text()
        )
        for player in players:
            assert "Message Content" in (await player.slash("wordle")).text
            assert len((await player.say(f"<@{p.APP_ID}> birds")).rows) == 1
        assert discord.log.read_text().count("Message Content is off") == 1


async def test_it_stops_short_of_the_days_last_logins(standin, guildle):
    def advice(left):
        return (
            f"Only {left} of the day's 1,000 logins are left, and Discord resets the token when they run "
            "out: start again in 1 h 30 min."
        )

    standin.gateway.logins = 989
    assert await guildle(GUILDLE_SHARD_COUNT="2") == (69, advice(11) + "\n")
    bot = await standin.launch(**NO_PAUSES)
    await standin.gateway.end_sessions()
    assert (await bot.wait(), last_line(standin), standin.gateway.logins) == (69, advice(10), 990)


async def test_a_503_from_the_gateways_route_keeps_no_shard_offline(standin, alice):
    standin.refusals["GET bot"] = 503, 0
    await standin.launch(**NO_PAUSES)
    await standin.gateway.end_sessions()
    await eventually(lambda: standin.gateway.logins == 2 and standin.gateway.sockets)
    assert (await alice.slash("wordle")).buttons
    assert standin.requests["GET gateway/bot"] == 2


async def test_settings_that_silence_the_bot_are_named_by_doctor_and_at_the_start(standin, guildle):
    standin.app = {"interactions_endpoint_url": "https://example.invalid/", "bot_require_code_grant": True}
    faults = [
        "Discord sends commands and buttons to the app's Interactions Endpoint URL, and not to the bot: "
        f"clear it under General Information at {PORTAL}.",
        "The invite link cannot add the bot to a server: "
        f"switch off Requires OAuth2 Code Grant under Bot at {PORTAL}.",
    ]
    await standin.launch()
    assert [standin.log.read_text().count(fault) for fault in faults] == [1, 1]
    code, output = await guildle("doctor")
    assert code == 78
    assert output.splitlines()[2:5] == [
        *(f"FAULT   App: {fault}" for fault in faults),
        "warning Installs: the app's install link gives a server the commands but no bot: "
        f"add the scope bot to Guild Install, under Installation at {PORTAL}.",
    ]


async def test_a_stale_token_brings_back_the_set_up_which_mends_the_install_link(standin):
    keyboard, terminal = pty.openpty()
    bot = await asyncio.create_subprocess_exec(
        *GUILDLE,
        env=standin.environment(DISCORD_TOKEN="stale.secret.token"),
        cwd=standin.folder,
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        start_new_session=True,
    )
    os.close(terminal)
    screen = ""
    try:
        async with asyncio.timeout(30):
            for prompt, typed in (("Token:", TOKEN), ("Ready as", "")):
                while prompt not in screen:
                    screen += (await asyncio.to_thread(os.read, keyboard, 4096)).decode()
                os.write(keyboard, f"{typed}\n".encode())
    finally:
        await standin.stop(bot)
        os.close(keyboard)
    check_errors(screen.replace("\r\n", "\n"))
    assert (
        screen.splitlines()[0]
        == "Discord does not accept the token in DISCORD_TOKEN, so Guildle needs a new one:"
    )
    assert (
        "The old token is in the environment variable DISCORD_TOKEN, which wins over that file. "
        "Remove it there before the next start."
    ) in screen.splitlines()
    assert (standin.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert {kind: install["oauth2_install_params"] for kind, install in standin.installs.items()} == {
        SERVER_INSTALL: {"scopes": ["applications.commands", "bot"], "permissions": 274878024768},
        USER_INSTALL: {"scopes": ["applications.commands"], "permissions": 0},
    }


async def test_an_apology_fills_a_deferred_reply_by_an_edit(standin, alice):
    await standin.launch()
    standin.expect_error("injected failure")
    standin.failures = [None, (400, 50035)]
    apology = await alice.slash("privacy export")
    assert (apology.kind, apology.files) == ("edit", [])
    assert standin.violations == []


async def test_it_stops_although_a_thread_and_a_request_never_finish(standin, alice):
    stuck = "import threading, runpy; threading.Thread(target=threading.Event().wait).start(); "
    bot = await standin.launch((sys.executable, "-c", stuck + "runpy.run_module('bot', run_name='__main__')"))
    await alice.slash("wordle")
    with standin.holding(alice.channel):
        await alice.type("birds")
        await eventually(lambda: standin.held)
        assert await standin.stop(bot) == 0
    assert last_line(standin).endswith("Stopped, without waiting for the work that was still under way")


async def test_it_stops_although_the_gateway_never_answers_its_goodbye(standin, alice):
    bot = await standin.launch()
    await alice.slash("wordle")
    await alice.say("birds")
    standin.gateway.go_silent()
    assert await standin.stop(bot) == 0
    assert last_line(standin).endswith("Stopped")
    await standin.launch()
    assert len((await alice.say("lamps")).rows) == 2
