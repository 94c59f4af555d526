"""Time passes for a real process by moving its stored deadlines back while it is stopped."""

import sqlite3
from contextlib import closing

import pytest

from bench.wire.payloads import visible_text
from bench.wire.player import Player
from bot.clock import now
from tests.process.waiting import eventually

OUTAGE = [(503, 0)] * 3  # which outlasts the retries of one message
TWO_DAYS = 2 * 24 * 3600
DEADLINES = {"puzzles": "closes_at", "games": "closes_at", "races": "entries_close_at", "timers": "due_at"}


@pytest.fixture
def bob(standin, alice):
    return Player(standin, alice.channel, "bob", patience=alice.patience)


@pytest.fixture
def launch(standin):
    (standin.folder / "one.csv").write_text("abide")
    return lambda: standin.launch(GUILDLE_WORDS="one.csv", WIRE_HASTE="20")


async def stop_for_two_days(standin, bot):
    assert await standin.stop(bot) == 0
    standin.outputs.clear()
    standin.forget_nonces()
    with closing(sqlite3.connect(standin.database)) as database, database:
        for table, column in DEADLINES.items():
            database.execute(f"UPDATE {table} SET {column} = {column} - {TWO_DAYS}")


def timers(standin):
    """When each is due."""
    with closing(sqlite3.connect(standin.database)) as database:
        return [due_at for (due_at,) in database.execute("SELECT due_at FROM timers")]


async def start_race(host, rival):
    post = await host.slash("race")
    await host.until("6 guesses left")
    await rival.click(post, "Join")
    await rival.next()  # the rival's board and the redrawn post come in either order
    return post


@pytest.mark.parametrize("failures", [OUTAGE, [None, *OUTAGE]], ids=["the post's edit", "the new message"])
async def test_a_race_whose_deadline_meets_an_outage_still_gets_its_result(
    standin, alice, bob, launch, failures
):
    bot = await launch()
    post = await start_race(alice, bob)
    assert "🟩🟩🟩🟩🟩" in (await alice.slash("guess", word="abide")).text
    await stop_for_two_days(standin, bot)

    standin.failures += failures
    bot = await launch()
    await eventually(lambda: all(due_at > now() for due_at in timers(standin)))
    [retry_at] = timers(standin)
    assert retry_at <= now() + 30
    assert not standin.failures
    assert "message" not in [output.kind for output in await alice.rest(0.01)]
    await stop_for_two_days(standin, bot)

    await launch()
    await eventually(lambda: not timers(standin))
    [result] = [output for output in await alice.rest(0.01) if output.kind == "message"]
    verdict = "🏁 **Race** · **alice** wins!"
    assert (result.text.splitlines()[0], result.private) == (verdict, False)
    assert result.text.splitlines()[-1] == "`--` bob · X/6"
    assert visible_text(standin.messages[post.message["id"]]).splitlines()[0] == verdict
    assert not standin.violations


async def test_timers_of_one_kind_that_are_stuck_hold_up_no_other_kind(standin, alice, bob, launch):
    channel = standin.add_channel()
    bot = await launch()
    # They are more than the bot runs at once, so the rest of their kind has to wait.
    setters = [Player(standin, channel, f"setter{number}", patience=alice.patience) for number in range(20)]
    challenges = [await setter.submit(await setter.slash("challenge"), "crane") for setter in setters]
    await stop_for_two_days(standin, bot)

    def revealed():
        return sum("CRANE" in visible_text(standin.messages[post.message["id"]]) for post in challenges)

    with standin.holding(channel):
        await launch()
        await eventually(lambda: standin.held)
        await start_race(alice, bob)
        await alice.slash("guess", word="abide")
        await bob.slash("guess", word="abide")
        edit, result = (await alice.until("wins!"))[-1], (await alice.until("wins!"))[-1]
        assert (edit.kind, result.kind, revealed()) == ("edit", "message", 0)
    await eventually(lambda: revealed() == len(challenges))
