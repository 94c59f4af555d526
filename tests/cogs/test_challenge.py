import re

import pytest

from tests.world import labels, lines


@pytest.fixture(autouse=True)
async def nothing_here_counts(world):
    yield
    assert await world.count("results") == await world.count("totals") == 0


async def test_a_challenge(world):
    alice, bob, carol = world.alice, world.bob, world.join("carol")
    post = await alice.challenge("Cecum", "a *gut* feeling @everyone")
    assert (
        "by **alice**\nFind the 5-letter word in 6 guesses.\nHint: a \\*gut\\* feeling @\u200beveryone"
        in post.content
    )
    assert "for others" in (await alice.click(post, "Try it")).content
    await bob.click(post, "Try it")
    await world.restart()
    won = await bob.guess("birds", "cecum")
    assert won.ephemeral
    assert lines(await bob.click(won, "Review"))[1:3] == ["-# Challenge by alice", "Won in 2 guesses."]
    assert "Guess" not in labels(await bob.click(post, "Try it"))
    await carol.click(post, "Try it")
    assert "`2/6` bob\n-# 2 players · 1 found it" in post.content
    assert "Finish this word" in (await carol.click(post, "All boards")).content
    assert "BIRDS" in (await alice.click(post, "All boards")).content
    assert not re.search("CECUM|BIRDS", world.public_text())
    await world.wait(hours=24)
    assert re.search(r"(?s)The word was \*\*CECUM\*\*.*`X/6` carol", post.content)
    assert labels(post) == ["All boards"]


@pytest.mark.parametrize(
    ("word", "hint", "cause"),
    [
        ("xqzzy", "", "must be in the dictionary (English), and have 3 to 12 letters."),
        ("ox", "", "must be in the dictionary (English), and have 3 to 12 letters."),
        ("extraordinary", "", "must be in the dictionary (English), and have 3 to 12 letters."),
        ("ice cream", "", "must be in the dictionary (English), and have 3 to 12 letters."),
        ("husky", "", "blocked"),
        ("crane", "not a Hüsky", "blocked"),
        ("crane", "see https://a.b", "link"),
        ("crane", "discord.gg/abc", "link"),
        ("crane", "think of cranes", "think of cranes"),
    ],
)
async def test_a_bad_challenge_is_refused_in_private(world, word, hint, cause):
    await world.moderator().slash("moderate block", word="husky")
    refusal = await world.alice.challenge(word, hint)
    assert cause in refusal.content
    assert (refusal.ephemeral, await world.count("puzzles")) == (True, 0)


async def test_erasing_takes_the_name_and_hint_off_the_post_and_gives_no_second_try(world):
    post = await world.alice.challenge("crane", "a bird")
    await world.bob.click(post, "Try it")
    await world.bob.guess("crane")
    for player in (world.alice, world.bob):
        await player.click(await player.slash("privacy erase"), "Erase")
        assert lines(await player.click(post, "Try it")) == ["You have had this word already."]
    await world.wait(seconds=1)
    assert lines(post) == [
        "🎯 **Challenge**",
        "Find the 5-letter word in 6 guesses.",
        "-# Ends <t:1767312000:R> if nobody else joins.",
    ]
    await world.wait(hours=24)
    assert await world.count("entry_marks") == 0


async def test_a_challenge_that_was_deleted_is_not_posted_again(world):
    post = await world.alice.challenge("crane", "something rude")
    for player in (world.bob, world.join("carol")):
        await player.click(post, "Try it")
        await player.guess("crane")
    await post.message.delete()
    await world.wait(hours=25)
    assert (world.public_text(), await world.count("timers")) == ("", 0)


async def test_a_removed_player_leaves_the_post(world):
    mod, post = world.moderator(), await world.alice.challenge("crane")
    await world.bob.click(post, "Try it")
    await world.bob.guess("crane")
    await mod.click(await mod.slash("moderate remove", player=world.bob), "Remove")
    await world.wait(seconds=1)
    assert "bob" not in post.content
    assert lines(await world.alice.click(post, "All boards")) == [
        "**Challenge by alice**",
        "-# 0 finished boards",
    ]


@pytest.mark.parametrize(("word", "miss"), [("cat", "dog"), ("constitution", "refrigerator")])
async def test_the_word_sets_the_length(world, word, miss):
    post = await world.alice.challenge(word)
    assert lines(post)[1] == f"Find the {len(word)}-letter word in 6 guesses."
    await world.bob.click(post, "Try it")
    await world.restart()
    await world.bob.guess("crane", miss, word)
    await world.wait(seconds=1)
    assert lines(post)[2] == "`2/6` bob"


@pytest.mark.parametrize("hint", ["instead of coffee", "Not food.Very hot"])
async def test_an_innocent_hint_is_taken(world, hint):
    assert not (await world.alice.challenge("tea", hint)).ephemeral


@pytest.mark.parametrize("culprit", ["teapot", "Tea!", "example.com"])
async def test_a_refused_hint_names_its_cause_and_comes_back(world, culprit):
    cause, word, hint = lines(await world.alice.challenge("tea", f"think of {culprit} now"))
    assert (culprit in cause, "tea" in word, f"think of {culprit} now" in hint) == (True, True, True)
