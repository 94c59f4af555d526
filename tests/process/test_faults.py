"""After each fault, the next guess must be the second row: no turn was lost, and none doubled."""

import asyncio
import sqlite3
from contextlib import closing

import psutil
import pytest

from bench.crashes import crash
from tests.process.waiting import eventually

POSTS = "POST channels/_/messages"


@pytest.fixture
async def bot(standin, alice):
    bot = await standin.launch(WIRE_HASTE="20")
    await alice.slash("wordle")
    await eventually(lambda: "Backed up" in standin.log.read_text())  # or a fault could strike that too
    return bot


async def test_rounds_of_kill_9_lose_nothing():
    figures = await crash(rounds=4, seed=7)
    assert figures["guesses answered"] >= 80
    assert figures["games finished"] > 0


@pytest.mark.parametrize("failure", [(429, 0), (500, 0), (503, 0), (400, 160002)])
async def test_a_passing_failure_is_retried(standin, alice, bot, failure):
    standin.failures.append(failure)
    assert len((await alice.say("birds")).rows) == 1
    assert len((await alice.say("lamps")).rows) == 2
    assert standin.requests[POSTS] == 3


async def test_a_command_is_answered_through_a_server_error(standin, alice, bot):
    standin.failures.append((503, 0))
    assert len((await alice.slash("guess", word="birds")).rows) == 1


@pytest.mark.parametrize(
    "failures",
    [[(403, 50013)], [(403, 50001)], [(404, 10003)], [(400, 50083)], [(403, 160005)], [(503, 0)] * 3],
    ids=["no permission", "no access", "channel deleted", "thread archived", "thread locked", "outage"],
)
async def test_a_lasting_failure_keeps_the_guess_and_starts_no_storm(standin, alice, bot, failures):
    standin.failures += failures
    await alice.type("birds")
    assert len((await alice.say("lamps")).rows) == 2
    assert standin.requests[POSTS] == len(failures) + 1


async def test_an_answer_that_automod_blocks_is_offered_in_private(standin, alice, bot):
    standin.failures.append((400, 200000))
    assert len((await alice.click(await alice.say("birds"), "My board")).rows) == 1


async def test_an_event_that_is_replayed_after_a_reconnect_counts_once(standin, alice, bot):
    guess = await alice.type("birds")
    await alice.next()
    await standin.gateway.ask_to_reconnect()
    await standin.gateway.deliver(guess)
    assert len((await alice.say("lamps")).rows) == 2


async def test_a_locked_database_gets_an_apology_in_time(standin, alice, bot):
    standin.expect_error("^sqlite3.OperationalError: database is locked$")
    await alice.say("birds")
    with closing(sqlite3.connect(standin.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Sorry" in (await alice.say("cakes")).text
        assert "Sorry" in (await alice.slash("guess", word="cakes")).text
    assert len((await alice.say("lamps")).rows) == 2
    assert not standin.violations


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="limits a running process, as on Linux")
async def test_a_full_disk_gets_an_apology(standin, alice, bot):
    standin.expect_error("^sqlite3.OperationalError: disk I/O error$")
    await alice.say("birds")
    process, log = psutil.Process(bot.pid), standin.folder / "bot.db-wal"
    process.rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size, psutil.RLIM_INFINITY))  # no file may grow
    assert "Sorry" in (await alice.say("cakes")).text
    assert "Sorry" in (await alice.slash("daily")).text
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert len((await alice.say("lamps")).rows) == 2


async def test_a_database_that_is_locked_at_the_start_is_worth_another_try(standin, bot, guildle):
    await standin.stop(bot)
    with closing(sqlite3.connect(standin.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        code, output = await guildle()
    assert (code, "locked" in output) == (69, True)


async def test_a_second_bot_on_the_file_is_refused(standin, alice, bot, guildle):
    assert await guildle() == (78, f"Another Guildle is using {standin.database}: stop it first.\n")
    assert len((await alice.say("birds")).rows) == 1


@pytest.mark.parametrize("damage", ["overwritten", "cut short", "one byte", "emptied"])
async def test_a_damaged_file_is_refused_and_left_untouched(standin, bot, guildle, damage):
    await standin.stop(bot)
    with closing(sqlite3.connect(standin.database)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    whole = standin.database.read_bytes()
    overwritten = whole[: (page - 1) * 4096] + b"\xff" * 4096 + whole[page * 4096 :]
    broken = {"overwritten": overwritten, "cut short": whole[:20_000], "one byte": b"S", "emptied": b""}[
        damage
    ]
    standin.database.write_bytes(broken)
    code, output = await guildle()
    assert (code, len(output.splitlines())) == (78, 1)
    assert "is damaged" in output
    assert standin.database.read_bytes() == broken


async def test_it_waits_for_a_gateway_that_is_down_at_the_start(standin, alice):
    standin.gateway.down = True
    standin.expect_error("WSServerHandshakeError: 503")  # which discord.py logs
    starting = asyncio.create_task(standin.launch(WIRE_HASTE="20"))
    await eventually(lambda: standin.gateway.refused)
    standin.gateway.down = False
    await starting
    assert "6 guesses left" in (await alice.slash("wordle")).text
