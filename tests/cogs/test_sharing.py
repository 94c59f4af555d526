"""Private games, and sharing a game or its review."""

import discord
import pytest

from tests.world import labels, lines, parts, rows, text_of

SQUARES = ["🟨🟨⬜🟩⬜", "🟩🟩🟩🟩🟩"]


@pytest.fixture(params=[False, True], ids=["squares", "tiles"])
def with_tiles(request):
    return request.param


def spells(message, word):
    return word in "\n".join(lines(message)).upper()


async def test_a_private_game_leaves_nothing_in_the_channel(world):
    alice = world.alice
    board = await alice.slash("wordle", private=True)
    assert rows(await alice.guess("birds")) == ["YY-G-"]
    won = await alice.guess("abide")
    again = await alice.click(won, "Play again")
    assert (board.ephemeral, won.ephemeral, again.ephemeral, world.public_text()) == (True, True, True, "")


async def test_a_word_typed_under_a_private_game_uses_no_turn(world):
    await world.alice.slash("wordle", private=True)
    assert rows(await world.alice.say("crane")) == []
    assert await world.count("guesses") == 0


async def test_a_private_game_is_posted_once_in_plain_squares(world):
    won = await world.alice.play(2, private=True)
    post = await world.alice.click(won, "Share")
    assert (lines(post), labels(post)) == (
        ["**alice**", "Guildle Private Wordle 2/6", *SQUARES],
        ["New Wordle"],
    )
    assert [part.label for part in parts(won) if getattr(part, "disabled", False)] == ["Share"]
    assert world.public_text() == text_of(post)


async def test_a_public_game_gives_text_to_copy_to_its_player_alone(world):
    won = await world.alice.play(2, hard=False)
    copy = await world.alice.click(won, "Share")
    assert (lines(copy), copy.ephemeral) == (["Guildle Wordle 2/6", *SQUARES], True)
    assert "someone else's game" in (await world.bob.click(won, "Share")).content


async def test_a_review_of_a_word_that_others_still_seek_is_shared_without_words(world):
    alice = world.alice
    review = await alice.click(await alice.play(2, "daily"), "Review")
    other_copy = await alice.slash("review")
    post = await alice.click(review, "Share")
    assert [spells(review, word) for word in ("BIRDS", alice.answer("daily"))] == [True, True]
    assert [spells(post, word) for word in ("BIRDS", alice.answer("daily"))] == [False, False]
    assert not any("words left" in line or "word left" in line or "solved" in line for line in lines(post))
    assert (lines(post)[-1], world.public_text()) == ("-# The words are left out.", text_of(post))
    assert lines(await alice.click(other_copy, "Share")) == ["This review has been shared already."]


async def test_a_review_of_a_game_of_ones_own_is_shared_whole(world):
    review = await world.alice.click(await world.alice.play(2), "Review")
    post = await world.alice.click(review, "Share")
    assert [line for line in lines(post) if line != "**alice**"] == lines(review)
    assert not post.flags.ephemeral


async def test_a_reply_to_a_board_that_was_deleted_still_plays(world):
    alice = world.alice
    await alice.slash("wordle")
    old = await alice.say("crane")
    await alice.say("birds")
    assert old.id not in [message.id for message in world.channel.history()]
    # simcord's players cannot reply to a message that has gone, as one who began before it went does.
    reference = {"message_id": str(old.id), "channel_id": str(world.channel.id)}
    world.env.backend.create_message(world.channel.id, alice.id, "sorry", reference=reference)
    await world.env.settle()
    assert len(rows(world.channel.last_message)) == 3


async def test_a_private_game_in_a_read_only_channel_is_given_to_copy(world):
    overwrites = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    alice = world.alice.at(world.server.create_text_channel("news", overwrites=overwrites))
    why = await alice.click(await alice.play(2, private=True), "Share")
    assert [(lines(message), message.ephemeral) for message in (why, *alice.sequels)] == [
        (["You cannot post in this channel, so here it is to copy."], True),
        (["Guildle Private Wordle 2/6", *SQUARES], True),
    ]
