"""What is drawn from packs of mixed lengths, and the hints of unranked games."""

from dataclasses import replace
from itertools import pairwise

import pytest

from bot.ui.hints import without_words
from engine.languages import ENGLISH
from engine.packs import Pack
from tests.world import labels, lines

ANIMALS = {
    "CAT": "a *catlike* pet",
    "WHALE": "a sea mammal",
    "TIGER": "a striped hunter",
    "AARDWOLF": "",
    "HIPPOPOTAMUS": "hippopotamus!",
}


@pytest.fixture
def words(words):
    packs = {"animals": Pack("animals", ANIMALS), "long": Pack("long", {"GIRAFFE": "a tall animal"})}
    return replace(words, packs=words.packs | packs)


async def make_default(world, name):
    await world.moderator().slash("settings pack", name=name)


async def start(world, word, command="wordle", **options):
    world.picker.queued.append(word)
    return await world.alice.slash(command, **options)


@pytest.mark.parametrize(
    ("default", "options", "candidates", "ranked"),
    [
        ("classic", {"pack": "animals"}, list(ANIMALS), False),
        ("classic", {"pack": "animals", "length": 8}, ["AARDWOLF"], False),
        ("animals", {}, ["WHALE", "TIGER"], True),
        ("animals", {"length": 8}, ["AARDWOLF"], False),
        ("long", {}, ["GIRAFFE"], True),
    ],
)
async def test_which_words_are_played(world, default, options, candidates, ranked):
    await make_default(world, default)
    board = await world.alice.slash("wordle", **options)
    assert (world.picker.candidates, "unranked" not in board.content) == (candidates, ranked)


async def test_the_shipped_words_play_five_letters_or_stand_in_for_a_length(world, shipped):
    await world.alice.slash("wordle", pack="full")
    assert world.picker.candidates == list(shipped.packs["classic"].of_length(5))
    board = await world.bob.slash("wordle", length=6)
    assert world.picker.candidates == list(shipped.packs["classic"].of_length(6))
    assert "unranked" in board.content
    again = await world.bob.click(await world.bob.guess(world.picker.picked[-1]), "Play again")
    assert (len(world.picker.picked[-1]), "unranked" in again.content) == (6, True)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"length": 6}, "The pack animals has no 6-letter words. Its words have 3, 5, 8 or 12 letters."),
        (
            {"length": 8},
            "Every 8-letter word of the pack animals is blocked here. A moderator can unblock some.",
        ),
        (
            {"variant": "quad"},
            "This game needs 4 words of the same length, and the pack animals has too few. "
            "Its words have 3, 5, 8 or 12 letters.",
        ),
    ],
)
async def test_what_a_pack_cannot_give_is_refused(world, options, reason):
    await world.moderator().slash("moderate block", word="aardwolf")
    assert lines(await world.alice.slash("wordle", pack="animals", **options)) == [reason]
    assert await world.count("puzzles") == 0


async def test_several_words_come_from_a_length_that_has_enough(world):
    await world.alice.slash("wordle", pack="animals", variant="double")
    assert sorted(world.picker.picked) == ["TIGER", "WHALE"]


async def test_play_again_goes_through_a_servers_pack_in_rounds_over_restarts(world):
    alice, mod, picked = world.alice, world.moderator(), world.picker.picked
    await mod.click(
        await mod.slash("packs add", name="ours", file=("a.csv", b"cat\nwhale\nzzyzxes")), "Keep all 3"
    )
    await alice.slash("wordle", pack="ours")
    for game in range(8):
        won = await alice.guess(picked[-1])
        if game == 4:
            await world.restart()
        await alice.click(won, "Play again")
    assert [sorted(picked[start : start + 3]) for start in (0, 3, 6)] == [["CAT", "WHALE", "ZZYZXES"]] * 3
    assert all(word != following for word, following in pairwise(picked))


async def test_play_again_keeps_a_length_that_was_chosen(world):
    await start(world, "WHALE", pack="animals", length=5)
    await world.restart()
    await world.alice.click(await world.alice.guess("whale"), "Play again")
    assert world.picker.candidates == ["TIGER"]


async def test_a_hint_is_private_and_never_spells_the_word(world):
    board = await start(world, "CAT", pack="animals")
    hint = await world.alice.click(board, "Hint")
    assert (lines(hint), hint.ephemeral) == (["Hint: a … pet"], True)
    assert lines(await world.bob.click(board, "Hint")) == [
        "That is someone else's game. Start your own with `/wordle`."
    ]
    assert "Hint" not in labels(await world.alice.guess("cat"))


async def test_a_coop_has_a_hint(world):
    board = await world.alice.slash("coop")
    assert lines(await world.alice.click(board, "Hint")) == ["Hint: to put up with"]


async def test_several_words_have_a_hint_each_until_they_are_found(world):
    board = await start(world, "WHALE", pack="animals", variant="double")
    assert lines(await world.alice.click(board, "Hint")) == [
        "Word 1: a sea mammal",
        "Word 2: a striped hunter",
    ]
    board = await world.alice.guess("whale")
    assert lines(await world.alice.click(board, "Hint")) == ["Word 2: a striped hunter"]


@pytest.mark.parametrize(
    ("word", "command", "options"),
    [
        ("ABIDE", "wordle", {}),
        ("ABIDE", "daily", {}),
        ("ABIDE", "race", {}),
        ("WHALE", "wordle", {"pack": "animals", "variant": "evasive"}),
        ("AARDWOLF", "wordle", {"pack": "animals"}),
        ("HIPPOPOTAMUS", "wordle", {"pack": "animals"}),
    ],
)
async def test_games_without_a_hint(world, word, command, options):
    await start(world, word, command, **options)
    board = await world.alice.guess({5: "crane", 8: "mountain", 12: "refrigerator"}[len(word)])
    assert ("Guess" in labels(board), "Hint" in labels(board)) == (True, False)


async def test_a_hint_button_from_before_the_game_became_ranked_gives_nothing(world):
    world.keep_old_boards()
    unranked = await start(world, "WHALE", pack="animals")
    await world.alice.slash("wordle", pack="classic")
    assert lines(await world.alice.click(unranked, "Hint")) == ["This game has no hint now."]


@pytest.mark.parametrize(
    ("definition", "answer", "hint"),
    [
        ("Cats, and the odd cät", "CAT", "… and the odd …"),
        ("spelled c-a-t, or C A T", "CAT", "spelled … or … … …"),
        ("ice cream in a cone", "ICECREAM", "… … in a cone"),
        ("music at night", "CAT", "music at night"),
    ],
)
def test_the_word_is_blanked_however_it_is_written(definition, answer, hint):
    assert without_words(definition, [answer], ENGLISH) == hint


async def test_a_races_host_cannot_know_the_word_by_using_the_pack_up(world):
    alice, mod = world.alice, world.moderator()
    await mod.add_pack("four", b"apple\nlemon\nmango\npeach")
    await mod.slash("settings pack", name="four")
    for _ in range(3):
        await alice.slash("coop")
        await alice.guess(world.picker.picked[-1])
    await alice.slash("race")
    assert len(world.picker.candidates) == 2


@pytest.mark.parametrize("command", ["wordle", "coop", "race"])
@pytest.mark.parametrize("bob_has_begun_it", [False, True])
async def test_other_games_tell_nothing_of_the_dailys_word(world, command, bob_has_begun_it):
    mod = world.moderator()
    await mod.add_pack("four", b"apple\nlemon\nmango\npeach")
    await mod.slash("settings pack", name="four")
    await start(world, "LEMON", "daily")
    if bob_has_begun_it:
        await world.bob.slash("daily")
    world.picker.candidates = []
    await world.bob.slash(command)
    assert world.picker.candidates == ["APPLE", "LEMON", "MANGO", "PEACH"]


async def test_a_daily_takes_yesterdays_word_if_its_length_has_no_other(world):
    await make_default(world, "animals")
    await world.moderator().slash("settings daily", length=8)
    await world.alice.slash("daily")
    await world.be_down_until("2026-01-02 00:10")
    await world.bob.slash("daily")
    assert world.picker.picked == ["AARDWOLF", "AARDWOLF"]


async def test_a_review_names_the_pack_whose_words_it_counts(world):
    await start(world, "WHALE", pack="animals")
    review = await world.alice.click(await world.alice.guess("whale"), "Review")
    assert lines(review)[1] == "-# Wordle · pack animals"


async def test_a_preview_says_how_to_give_definitions(world):
    file = ("words.csv", b"Week 3,\ncell,the smallest unit of life\nforce,a push or a pull")
    preview = await world.moderator().slash("packs add", name="science", file=file)
    assert '"definition"' in preview.content
