"""The commands are sent only when they have changed, and a failure keeps no one from playing."""

import pytest

from bench.wire.portal import Portal
from tests.process.waiting import eventually

SYNCS = "PUT applications/_/commands"


@pytest.fixture
async def standin():
    async with Portal() as discord:
        yield discord
        assert not discord.violations


async def run_until_synced(standin):
    before = standin.log.read_text().count("up to date")
    bot = await standin.launch()
    await eventually(lambda: standin.log.read_text().count("up to date") > before)
    await standin.stop(bot)


async def test_a_restart_sends_the_commands_only_if_they_differ(standin):
    await run_until_synced(standin)
    standin.commands = dict(reversed(standin.commands.items()))
    await run_until_synced(standin)
    assert standin.requests[SYNCS] == 1

    standin.commands["guess"]["options"][0]["description_localizations"]["de"] = "Veraltet"
    await run_until_synced(standin)
    standin.commands["removed"] = standin.commands["help"] | {"name": "removed"}
    await run_until_synced(standin)
    assert (standin.requests[SYNCS], "removed" in standin.commands) == (3, False)


@pytest.mark.parametrize(
    ("route", "refusal"),
    [("PUT commands", (400, 30034)), ("PUT commands", (503, 0)), ("GET commands", (403, 0))],
)
async def test_play_goes_on_while_a_sync_fails_and_is_retried(standin, alice, route, refusal):
    await run_until_synced(standin)
    del standin.commands["help"]
    standin.refusals[route] = refusal
    await standin.launch(WIRE_HASTE="50")
    await eventually(lambda: standin.log.read_text().count("Could not update the slash commands") >= 2)
    await alice.slash("wordle")
    assert len((await alice.say("birds")).rows) == 1
    standin.refusals.clear()
    await eventually(lambda: "help" in standin.commands)
