"""Where a word goes when games have other lengths than five, and several lengths at once."""

from dataclasses import replace

import pytest

from engine.language import Language
from engine.packs import LENGTHS, Pack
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


async def played(world):
    sql = """
        SELECT mode, word FROM guesses w JOIN games g ON g.id = game_id JOIN puzzles p ON p.id = puzzle_id
        ORDER BY event_id
    """
    return [tuple(row) for row in await world.database.read(sql)]


@pytest.fixture
async def both(world):
    """Alice has a co-op of six letters and, since then, her own game of five."""
    return await world.alice.slash("coop", length=6), await world.alice.slash("wordle")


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


async def test_a_winning_word_sent_again_after_a_restart_shows_the_board(world):
    await world.alice.slash("wordle", length=6)
    await world.alice.say("planet")
    await world.restart()
    assert "Play again" in labels(await world.alice.say("planet"))


async def test_each_word_goes_to_the_game_of_its_length(world, both):
    alice = world.alice
    await alice.say("garden")
    await alice.say("birds")
    await alice.guess("silver", "lamps")
    await alice.say(f"{world.mention} bridge")
    await alice.say(f"{world.mention} cakes")
    assert await played(world) == [
        *(("coop", "GARDEN"), ("free", "BIRDS")),
        *(("coop", "SILVER"), ("free", "LAMPS")),
        *(("coop", "BRIDGE"), ("free", "CAKES")),
    ]


async def test_a_word_that_fits_no_game_is_explained_by_the_latest(world, both):
    assert await world.alice.say("lamp") is None
    assert lines(await world.alice.guess("lamp"))[:2] == [
        "**alice** · Wordle",
        "A guess has 5 letters, and that has 4.",
    ]


async def test_small_talk_of_any_length_uses_no_turn_and_draws_no_message(world, both):
    _, own_board = both
    for text in ("okay", "thanks", "morning", "lol", "yessss"):
        assert await world.alice.say(text, reply_to=own_board) is None
        assert await world.alice.say(f"{world.mention} {text}") is None
    await world.alice.slash("coop")
    for text in ("okay", "thanks", "morning", "lol", "yessss"):
        assert await world.alice.say(text) is None
    assert await played(world) == []
    await world.alice.say("THANKS")
    assert await played(world) == [("coop", "THANKS")]


async def test_a_reply_with_the_other_games_length_is_offered_to_that_game(world, both):
    _, own_board = both
    await world.alice.click(await world.alice.say("garden", reply_to=own_board), "Guess GARDEN")
    over = await world.alice.say("abide")
    await world.alice.click(await world.alice.say("silver", reply_to=over), "Guess SILVER")
    assert await played(world) == [("coop", "GARDEN"), ("free", "ABIDE"), ("coop", "SILVER")]


async def test_a_private_game_casts_no_doubt_on_another_length(world):
    await world.alice.slash("wordle", length=6)
    await world.alice.slash("daily")
    assert "BIRDS" not in (await world.alice.say("birds")).content
    await world.alice.say("garden")
    assert (await world.alice.guess("birds")).ephemeral
    assert await played(world) == [("free", "GARDEN"), ("daily", "BIRDS")]


async def test_a_slip_in_the_daily_does_not_wake_a_forgotten_game(world):
    await world.alice.slash("wordle", length=6)
    await world.wait(minutes=31)
    await world.alice.slash("daily")
    question = await world.alice.guess("cranes")
    assert (question.ephemeral, labels(question), await played(world)) == (True, ["Guess CRANES"], [])


async def test_a_hint_comes_again_once_a_question_has_taken_its_place(world):
    await world.alice.slash("wordle", length=6)
    await world.alice.slash("daily")
    await world.wait(minutes=31)
    answers = [await world.alice.say(word) for word in ("birds", "garden", "lamps")]
    assert list(map(labels, answers)) == [["Guess"], ["Guess GARDEN"], ["Guess"]]


async def test_a_word_for_a_coop_elsewhere_draws_no_complaint_about_the_game_here(world):
    await world.alice.slash("coop", length=6)
    alice = world.alice.at(world.server.create_text_channel("lounge"))
    await alice.slash("wordle")
    where = f"Your co-op is in <#{world.channel.id}>. Guess there, or use `/wordle` here."
    assert (await alice.guess("garden")).content == where
    assert (await alice.say(f"{world.mention} garden")).content == where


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
    assert (await world.bob.say("penguin", reply_to=post)).content == (
        "That game is played in private. Press its first button to get your board."
    )


async def test_other_lengths_cost_no_query_and_no_dictionary_for_those_who_do_not_play_them(
    world, monkeypatch
):
    await world.bob.slash("wordle", length=6)
    await world.alice.slash("wordle")
    await world.restart()
    used = []
    monkeypatch.setattr(Language, "dictionary", lambda _, length: used.append(length) or ())
    monkeypatch.setattr(world.database, "read", lambda sql, **values: used.append(sql))
    for word in GUESSES:
        if len(word) != 5:
            assert await world.alice.say(word) is None
    monkeypatch.undo()
    assert used == []
