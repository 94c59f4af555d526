"""Private games, and sharing a game or its review."""

import discord
import pytest

from tests.cogs.reading import is_refusal, numbers
from tests.world import labels, lines, parts, rows, text_of

SQUARES = ["🟨🟨⬜🟩⬜", "🟩🟩🟩🟩🟩"]


in_both_looks = pytest.mark.parametrize("with_tiles", [False, True], ids=["squares", "tiles"])


def disabled(message):
    return [part.label for part in parts(message) if getattr(part, "disabled", False)]


def spells(message, word):
    return word in "\n".join(lines(message)).upper()


async def test_a_private_game_leaves_nothing_in_the_channel(world):
    alice = world.alice
    board = await alice.slash("wordle", private=True)
    assert rows(await alice.guess("birds")) == ["YY-G-"]
    won = await alice.guess("abide")
    again = await alice.click(won, "Play again")
    assert (board.ephemeral, won.ephemeral, again.ephemeral, world.public_text()) == (True, True, True, "")


@in_both_looks
async def test_a_private_game_is_posted_once_in_plain_squares(world):
    won = await world.alice.play(2, private=True)
    post = await world.alice.click(won, "Share")
    assert (lines(post), labels(post)) == (
        ["**alice**", "Guildle Private Wordle 2/6", *SQUARES],
        ["New Wordle"],
    )
    assert disabled(won) == ["Share"]
    assert world.public_text() == text_of(post)


async def test_a_public_game_gives_text_to_copy_to_its_player_alone(world):
    won = await world.alice.play(2, hard=False)
    copy = await world.alice.click(won, "Share")
    assert (lines(copy), copy.ephemeral) == (["Guildle Wordle 2/6", *SQUARES], True)
    assert rows(await world.bob.click(won, "Share")) == []


@in_both_looks
async def test_a_review_of_a_word_that_others_still_seek_is_shared_without_words(world):
    alice = world.alice
    review = await alice.click(await alice.play(2, "daily"), "Review")
    other_copy = await alice.slash("review")
    post = await alice.click(review, "Share")
    assert [spells(review, word) for word in ("BIRDS", alice.answer("daily"))] == [True, True]
    assert [spells(post, word) for word in ("BIRDS", alice.answer("daily"))] == [False, False]
    beside_rows = [line for line in lines(post) if line.startswith(("🟩", "🟨", "["))]
    assert (len(beside_rows), numbers(" ".join(beside_rows))) == (2, []), "nor how many words were left"
    assert is_refusal(await alice.click(other_copy, "Share"))
    assert world.public_text() == text_of(post)


async def test_a_review_of_a_game_of_ones_own_is_shared_whole(world):
    review = await world.alice.click(await world.alice.play(2), "Review")
    post = await world.alice.click(review, "Share")
    assert [line for line in lines(post) if line != "**alice**"] == lines(review)
    assert not post.flags.ephemeral


async def test_a_private_game_in_a_read_only_channel_is_given_to_copy(world):
    overwrites = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    alice = world.alice.at(world.server.create_text_channel("news", overwrites=overwrites))
    why = await alice.click(await alice.play(2, private=True), "Share")
    [copy] = alice.sequels
    assert (why.ephemeral, copy.ephemeral, lines(copy)[1:]) == (True, True, SQUARES)


@pytest.mark.parametrize("contest", ["race", "challenge"])
async def test_a_used_share_stays_disabled_when_a_contests_board_is_drawn_again(world, contest):
    if contest == "race":
        post, enter = await world.alice.slash("race"), "Join"
    else:
        post, enter = await world.alice.challenge("abide"), "Try it"
    await world.bob.click(post, enter)
    board = await world.bob.guess("abide")
    assert disabled(await world.bob.click(post, enter)) == []
    await world.bob.click(board, "Share")
    assert disabled(await world.bob.click(post, enter)) == ["Share"]
