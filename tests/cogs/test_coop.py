import re

import pytest

from tests.cogs.reading import endings, hard_modes, is_refusal
from tests.world import labels, lines, rows


@pytest.fixture(autouse=True)
async def nothing_here_counts(world):
    yield
    assert await world.count("results") == 0


def crew(board):
    return re.findall("alice|bob|carol", lines(board)[1])


async def test_a_coop(world):
    alice, bob = world.alice, world.bob
    board = await alice.slash("coop", hard=True)
    assert await bob.say("hello") is None
    assert labels(await bob.click(board, "Guess")) == ["Join"]
    assert crew(await bob.click(board, "Join")) == ["alice", "bob"]
    await alice.say("crane")
    await world.restart()
    assert "5th" in (await bob.say("audio")).content
    assert "Give up" not in labels(await bob.slash("giveup"))
    await world.wait(seconds=5)
    won = await bob.say("abide")
    assert "`CRANE` alice\n🟩🟩🟩🟩🟩 `ABIDE` bob" in won.content
    assert "Share" in labels(await alice.click(won, "Review"))
    assert await alice.say("great") is None
    await bob.click(won, "Play again")
    assert await hard_modes(world) == [True, True]


async def test_a_channel_has_one_coop_and_leaving_stops_the_guesses(world):
    alice, bob = world.alice, world.bob
    await alice.slash("coop")
    board = await bob.slash("coop")
    assert crew(board) == ["alice", "bob"]
    assert (
        world.channel.mention in (await bob.at(world.server.create_text_channel("b")).guess("crane")).content
    )
    assert crew(await bob.click(board, "Leave")) == ["alice"]
    assert await bob.say("crane") is None
    assert labels(await bob.guess("crane")) == ["Join"]
    await bob.click(board, "Join")
    assert len(rows(await bob.say("crane"))) == 1


async def test_a_coop_form_opened_before_the_latest_board_is_handed_back(world):
    world.keep_old_boards()
    await world.alice.slash("coop")
    form = await world.bob.click(await world.bob.slash("coop"), "Guess")
    await world.alice.say("crane")
    refusal = await world.bob.submit(form, "birds")
    assert (is_refusal(refusal), "BIRDS" in refusal.content) == (True, True)
    assert await world.count("guesses") == 1


async def test_an_abandoned_coop_ends_by_itself(world):
    quiet = world.bob.at(world.server.create_text_channel("quiet"))
    await quiet.slash("coop")
    await world.alice.slash("coop")
    await world.wait(minutes=20)
    await world.alice.say("crane")
    await world.restart()
    await world.wait(minutes=29)
    assert "ABIDE" not in world.public_text()
    await world.wait(minutes=1)
    assert "**ABIDE**" in world.channel.last_message.content
    assert await endings(world) == ["out of time"] * 2
    assert len(quiet.channel.history()) == 1
    assert rows(await world.alice.slash("coop")) == []


async def test_erasing_leaves_a_coop_to_its_other_players(world):
    await world.alice.slash("coop")
    await world.bob.slash("coop")
    live = await world.alice.say("crane")
    await world.alice.click(await world.alice.slash("privacy erase"), "Erase")
    await world.wait(seconds=1)
    redrawn = world.as_it_is_now(live)
    assert (crew(redrawn), lines(redrawn)[2]) == (["bob"], "⬜⬜🟨⬜🟩 `CRANE`")
    assert await world.database.read("SELECT word, user_id, event_id FROM guesses") == [("CRANE", None, None)]
    board = await world.bob.say("birds")
    assert (len(rows(board)), "alice" in board.content) == (2, False)


async def test_joining_and_leaving_on_an_old_message_show_on_the_newest_board(world):
    world.keep_old_boards()
    old = await world.alice.slash("coop")
    await world.alice.say("crane")
    await world.bob.click(old, "Join")
    assert crew(world.channel.last_message) == ["alice", "bob"]
    await world.alice.click(old, "Leave")
    assert crew(world.channel.last_message) == ["bob"]


async def test_play_again_on_an_old_board_joins_the_open_coop_as_it_is(world):
    old = await world.alice.play(1, "coop", hard=True)
    await world.bob.slash("coop")
    assert crew(await world.alice.click(old, "Play again")) == ["alice", "bob"]
    assert await hard_modes(world) == [True, False]


async def test_a_finished_coop_belongs_to_those_who_guessed(world):
    alice, bob, carol = world.alice, world.bob, world.join("carol")
    for player in (alice, bob, carol):
        await player.slash("coop")
    await alice.click(await alice.say("birds"), "Leave")
    won = await bob.say("abide")
    assert ("alice, bob" in won.content, "carol" in won.content) == (True, False)
    assert "Share" in labels(await alice.click(won, "Review"))


async def test_a_timed_out_board_no_longer_looks_open(world):
    board = await world.alice.slash("coop")
    await world.wait(minutes=31)
    assert "Join" not in labels(world.as_it_is_now(board))
