"""An evasive game's word is settled only as it ends, and is then the same wherever it is shown."""

import json

import pytest

from db.games import pools
from tests.cogs.reading import endings
from tests.world import labels, lines

RHYMES = b"word,definition\nbatch,a lot\ncatch,to take\nhatch,a small door\n"


@pytest.fixture
async def mod(world):
    moderator = world.moderator()
    await moderator.add_pack("rhymes", RHYMES)
    await moderator.slash("settings pack", name="rhymes")
    world.picker.queued.append("BATCH")
    return moderator


async def test_it_outlives_its_pack_and_a_restart_and_is_exported_with_its_last_word(world, mod):
    alice = world.alice
    board = await alice.slash("wordle", variant="evasive")
    assert labels(board) == ["Guess", "Hard mode", "Give up"]
    assert "⬜🟩🟩🟩🟩 `BATCH`" in lines(await alice.say("batch"))
    await mod.click(await mod.slash("packs remove", name="rhymes"), "Remove")
    pools._cache.clear()  # as in a new process
    await world.restart()
    await alice.guess("catch")
    finished = await alice.guess("hatch")
    assert "> **hatch**: a small door" in lines(finished)
    assert labels(finished) == ["Play again", "Share"]

    [game] = json.loads(world.download(await alice.slash("privacy export")))["games"]
    assert (game["answer"], game["ending"], game["ranked"]) == ("HATCH", "won", False)
    assert world.download(await mod.slash("moderate export")).decode().splitlines()[1].endswith(',"HATCH"')


async def test_giving_up_shows_a_word_that_fits_and_is_not_blocked(world, mod):
    await mod.slash("moderate block", word="hatch")
    await world.alice.slash("wordle", variant="evasive")
    await world.alice.say("batch")
    await world.alice.click(await world.alice.slash("giveup"), "Give up")
    assert "**CATCH**" in world.channel.last_message.content


async def test_games_from_the_same_words_store_them_once(world, mod):
    for player in (world.alice, world.bob):
        await player.slash("wordle", variant="evasive")
    assert await world.count("pools") == 1


async def test_racers_can_end_on_different_words(world, mod):
    await world.bob.click(await world.alice.slash("race", variant="evasive"), "Join")
    await world.alice.guess("batch", "catch", "hatch")
    await world.bob.guess("hatch", "catch", "batch")
    await world.wait(seconds=1)
    result = world.channel.last_message
    assert (await endings(world), "Rematch" in labels(result)) == (["won", "won"], True)
    assert "ATCH" not in result.content, "no one word was the answer"
