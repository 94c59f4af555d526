"""Requests are slowed or held so that guesses overlap. Nothing here is timed."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bench.wire.payloads import APP_ID
from bench.wire.player import Player
from tests.process.waiting import eventually, its_answer

MENTION = f"<@{APP_ID}>"


@pytest.fixture
def players(standin):
    channel = standin.add_channel()
    return [Player(standin, channel, f"player{number:02}", patience=10) for number in range(40)]


@pytest.fixture
async def bot(standin, players):
    (standin.folder / "one.csv").write_text("abide")
    return await standin.launch(GUILDLE_WORDS="one.csv", WIRE_HASTE="10")


@pytest.fixture
def crowd(players, bot):
    return players


async def flood(player, lines):
    """Returns once the bot has read them, since a player's events take turns."""
    for line in lines:
        await player.type(line)
        await asyncio.sleep(0.002)
    assert (await player.slash("giveup")).private


def stored_guesses(standin):
    with closing(sqlite3.connect(standin.database)) as database:
        return database.execute("SELECT COUNT(*) FROM guesses").fetchone()[0]


async def test_a_backlog_is_answered_in_shared_messages(standin, crowd):
    for player in crowd:
        await player.slash("wordle")
    await crowd[2].slash("guess", word="lamps")
    standin.delay = 0.3
    with standin.holding(crowd[0].channel):
        await crowd[0].type("birds")
        await eventually(lambda: any(route.startswith("POST") for route in standin.held))
        for player, word in zip(crowd[1:], ["abide", "crane", "xqzzy", *["birds"] * 36], strict=True):
            await player.type(word)
        await eventually(lambda: stored_guesses(standin) == 40)  # with LAMPS, and without the typo
    shown = await crowd[0].until("player39")
    lines = "\n".join(output.text for output in shown)
    assert len(shown) <= 3
    assert all(lines.count(player.user["username"]) == 1 for player in crowd)
    assert "🟩🟩🟩🟩🟩 `ABIDE` **player01**" in lines
    assert "⬜⬜🟨⬜🟩 `CRANE` **player02**" in lines
    assert "XQZZY" in lines
    assert "Review" in (await crowd[1].next()).buttons, "a finished board follows whole"
    own = await crowd[2].click(shown[-1], "My board")
    assert (own.private, len(own.rows)) == (True, 2)
    await crowd[2].submit(await crowd[2].click(own, "Guess"), "abide")
    assert not (await crowd[2].next()).private, "a game that ends on a private copy is shown to the channel"
    assert not standin.violations


@pytest.mark.parametrize(("game", "noise"), [("wordle", "xqzzy"), ("wordle", MENTION), ("coop", MENTION)])
async def test_one_player_cannot_flood_a_channel(standin, crowd, game, noise):
    await crowd[0].slash(game)
    with standin.holding(crowd[0].channel):
        await flood(crowd[0], [noise] * 60)
    await crowd[0].type("birds")
    assert len(await crowd[0].until("BIRDS")) <= 6


async def test_a_coop_guess_sent_before_the_latest_board_is_handed_back(standin, crowd):
    alice, bob = crowd[:2]
    await alice.slash("coop")
    await bob.slash("coop")
    standin.delay = 0.2
    await alice.type("birds")
    await bob.type("lamps")
    board, refusal = await alice.next(), await bob.next()
    assert len(board.rows) == 1
    assert ("LAMPS" in refusal.text, refusal.rows) == (True, [])
    assert len((await bob.say("lamps")).rows) == 2


async def test_a_guess_right_after_joining_a_race_goes_to_the_race(standin, crowd, bot):
    alice, bob = crowd[:2]
    await bob.slash("wordle")
    post, own_board = await alice.slash("race"), await alice.next()
    assert (post.private, own_board.private) == (False, True)
    shown = await asyncio.gather(bob.click(post, "Join"), bob.slash("guess", word="crane"))
    if not any("CRANE" in output.text for output in shown):
        shown += await bob.until("CRANE")
    await standin.stop(bot)
    shown += await bob.rest(0.01)
    [guessed] = [output for output in shown if "CRANE" in output.text]
    assert (guessed.private, guessed.rows, "Race" in guessed.text) == (True, ["--Y-G"], True)


async def test_erasing_while_others_play_leaves_no_trace_on_a_coop(standin, crowd):
    alice, bob = crowd[:2]
    await alice.slash("coop")
    question = await alice.slash("privacy erase")
    joining = [player.slash("coop") for player in crowd[1:9]]
    shown = await asyncio.gather(*joining, alice.click(question, "Erase"))
    while {player.last_interaction["id"] for player in crowd[:9]} - {output.answers for output in shown}:
        shown.append(await bob.next())
    board = await its_answer(bob, await bob.slash("coop"))
    assert ("player01" in board.text, "player00" in board.text) == (True, False)
