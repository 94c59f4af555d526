"""After each fault, the next guess must be the second row: no turn was lost, and none doubled."""

import asyncio
import sqlite3
from contextlib import closing

import psutil
import pytest

from bench.crashes import crash
from bench.wire.player import Player
from tests.process.waiting import eventually

POSTS, CALLBACKS = "POST channels/_/messages", "POST interactions/_/_/callback"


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
    [
        [(403, 50013)],
        [(403, 50001)],
        [(404, 10003)],
        [(400, 50083)],
        [(403, 160005)],
        [(403, 0)],
        [(503, 0)] * 3,
    ],
    ids=[
        "no permission",
        "no access",
        "channel deleted",
        "thread archived",
        "thread locked",
        "proxy",
        "outage",
    ],
)
async def test_a_lost_answer_is_followed_by_a_notice_and_play_goes_on(standin, alice, bot, failures):
    standin.failures += failures
    notice = await alice.say("birds")
    assert len((await alice.click(notice, "My board")).rows) == 1
    assert len((await alice.say("lamps")).rows) == 2


async def test_a_channel_that_keeps_refusing_cannot_lose_a_game(standin, alice, bot):
    standin.failures += [(403, 50013)] * 100
    await alice.type("birds")
    await eventually(lambda: "Could not post" in standin.log.read_text())
    for word in ["lamps", "cakes", "hours", "vines", "frogs"]:
        await alice.type(word)
    await eventually(lambda: standin.requests[POSTS] >= 3)
    standin.failures.clear()
    assert len((await alice.click(await alice.next(), "My board")).rows) == 1
    assert len((await alice.say("lamps")).rows) == 2


async def test_under_a_long_global_limit_commands_go_on_and_typed_words_cost_no_turn(standin, alice):
    await standin.launch()
    await alice.slash("wordle")
    standin.limit_globally(3600)
    await alice.type("birds")
    await eventually(lambda: "limited the whole bot" in standin.log.read_text())
    await alice.type("cakes")
    assert len((await alice.slash("guess", word="lamps")).rows) == 2
    assert standin.requests[POSTS] <= 1
    assert standin.log.read_text().count("limited the whole bot") == 1


async def test_under_a_cloudflare_block_no_command_is_taken_and_the_answer_comes_after(standin, alice, bot):
    standin.block(4)
    await alice.type("birds")
    await eventually(lambda: "Cloudflare" in standin.log.read_text())
    callbacks = standin.requests[CALLBACKS]
    assert len((await alice.slash("guess", word="cakes")).rows) == 1, "this is the answer to BIRDS"
    assert standin.requests[CALLBACKS] == callbacks
    assert len((await alice.say("lamps")).rows) == 2


async def test_a_slow_upload_misses_no_interaction(standin, alice):
    await standin.launch()
    board = await alice.slash("wordle", variant="quad")
    form = await alice.click(board, "Guess")
    standin.upload_delay = 3.1
    bob = Player(standin, standin.add_channel(), "bob", patience=15)
    answers = await asyncio.gather(alice.submit(form, "birds"), bob.slash("wordle", variant="quad"))
    assert [(len(answer.files), answer.private) for answer in answers] == [(1, False)] * 2
    assert not standin.violations


async def test_a_quads_last_boards_are_drawn_whole_as_text(standin, alice):
    await standin.launch()
    await alice.slash("preferences", style="squares")
    await alice.slash("wordle", variant="quad")
    for word in ["birds", "lamps", "cakes", "hours", "vines", "frogs", "ducks", "goats", "bells"]:
        board = await alice.say(word)
    assert (len(board.rows), board.files) == (4 * 9, [])
    assert not standin.violations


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
