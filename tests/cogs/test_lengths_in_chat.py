"""Where a word goes when games have other lengths than five, and several lengths at once."""

from dataclasses import replace

import pytest

from engine.packs import LENGTHS, Pack
from tests.cogs.reading import played
from tests.world import labels, lines

ANSWERS = ["CAT", "MOTH", "ABIDE", "PLANET", "GIRAFFE", "DINOSAUR"]
ANSWERS += ["CROCODILE", "STRAWBERRY", "CATERPILLAR", "HIPPOPOTAMUS"]
GUESSES = ["dog", "lamp", "birds", "garden", "penguin", "elephant"]
GUESSES += ["chocolate", "basketball", "grandmother", "refrigerator"]


@pytest.fixture
def words(words):
    """The default pack has every length, and each length has a pack of its own."""
    packs = {f"of{len(word)}": Pack(f"of{len(word)}", {word: ""}) for word in ANSWERS}
    return replace(words, packs={"classic": Pack("classic", dict.fromkeys(ANSWERS, "")), **packs})


@pytest.fixture
async def both(world):
    """Alice has a co-op of six letters and, since then, her own game of five."""
    return await world.alice.slash("coop", length=6), await world.alice.slash("wordle")


@pytest.mark.slow
async def test_every_length_is_heard_after_a_restart_and_when_idle(world):
    players = {length: world.join(f"player{length}") for length in LENGTHS}
    for length, player in players.items():
        await player.slash("wordle", pack=f"of{length}")
    await world.restart()
    for player, word in zip(players.values(), GUESSES, strict=True):
        await player.say(word)
        await world.wait(seconds=3)
    assert await played(world) == [("free", word.upper()) for word in GUESSES]
    await world.wait(minutes=31)
    await world.restart()
    for player, word in zip(players.values(), ANSWERS, strict=True):
        assert labels(await player.say(word.lower())) == [f"Guess {word}"]
        await world.wait(seconds=3)


async def test_each_word_goes_to_the_game_of_its_length(world, both):
    alice = world.alice
    await alice.say("garden")
    await alice.say("birds")
    await alice.say(f"{world.mention} bridge")
    await alice.say(f"{world.mention} cakes")
    assert await played(world) == [
        *(("coop", "GARDEN"), ("free", "BIRDS")),
        *(("coop", "BRIDGE"), ("free", "CAKES")),
    ]


async def test_a_word_that_fits_no_game_is_explained_by_the_latest(world, both):
    assert await world.alice.say("lamp") is None
    assert lines(await world.alice.guess("lamp"))[0] == "**alice** · Wordle"


async def test_a_dm_tells_its_games_apart_by_length(world):
    alice = world.alice.in_dm()
    await alice.slash("wordle", length=4)
    await alice.slash("daily")
    for word in ("lamp", "birds", "thanks", "help", "HELP"):
        await alice.say(word)
    assert await played(world) == [("free", "LAMP"), ("daily", "BIRDS"), ("free", "HELP")]


async def test_a_newcomer_is_shown_the_way_into_a_game_of_another_length(world):
    board = await world.alice.slash("coop", length=6)
    assert labels(await world.bob.say("garden", reply_to=board)) == ["Join"]
    assert labels(await world.join("carol").say(f"{world.mention} garden")) == ["Join"]
    post = await world.alice.slash("race", length=7)
    assert await world.bob.say("birds", reply_to=post) is None
    assert await world.bob.say("penguin", reply_to=post) is not None


async def test_small_talk_is_offered_only_to_a_game_of_its_length(world, both):
    assert [await world.alice.say(text) for text in ("okay", "morning", "lol", "yessss")] == [None] * 4
    await world.alice.click(await world.alice.say("thanks"), "Guess THANKS")
    assert await played(world) == [("coop", "THANKS")]


async def test_a_reply_of_the_other_games_length_plays_in_neither(world, both):
    _, own_board = both
    assert "6" in (await world.alice.say("garden", reply_to=own_board)).content
    assert await played(world) == []


async def test_an_offer_names_only_the_games_of_the_words_length(world):
    await world.alice.slash("wordle", length=6)
    await world.alice.slash("daily")
    assert labels(await world.alice.say("garden")) == ["Wordle"]
