import re

import pytest

from tests.cogs.reading import is_refusal, numbers
from tests.world import labels, lines


@pytest.fixture(autouse=True)
async def nothing_here_counts(world):
    yield
    assert await world.count("results") == 0


async def test_a_challenge(world):
    alice, bob, carol = world.alice, world.bob, world.join("carol")
    post = await alice.challenge("Cecum", "a *gut* feeling @everyone")
    title, task, hint, _ = lines(post)
    assert ("**alice**" in title, sorted(numbers(task))) == (True, [5, 6])
    assert "a \\*gut\\* feeling @\u200beveryone" in hint
    assert is_refusal(await alice.click(post, "Try it"))
    await bob.click(post, "Try it")
    await world.restart()
    won = await bob.guess("birds", "cecum")
    assert won.ephemeral
    assert "Share" in labels(await bob.click(won, "Review"))
    assert "Guess" not in labels(await bob.click(post, "Try it"))
    await carol.click(post, "Try it")
    assert (lines(post)[3], numbers(lines(post)[4])) == ("`2/6` bob", [2, 1])
    assert "BIRDS" not in (await carol.click(post, "All boards")).content
    assert "BIRDS" in (await alice.click(post, "All boards")).content
    assert not re.search("CECUM|BIRDS", world.public_text())
    await world.wait(hours=24)
    assert re.search(r"(?s)\*\*CECUM\*\*.*`X/6` carol", post.content)
    assert labels(post) == ["All boards"]


@pytest.mark.parametrize(
    ("word", "hint", "named"),
    [
        ("xqzzy", "", "English"),
        ("ox", "", "3"),
        ("extraordinary", "", "12"),
        ("ice cream", "", "English"),
        ("husky", "", "blocked"),
        ("crane", "not a Hüsky", "Hüsky"),
        ("crane", "see https://a.b", "a.b"),
        ("crane", "discord.gg/abc", "discord.gg"),
        ("crane", "think of cranes", "cranes"),
    ],
)
async def test_a_bad_challenge_is_refused_in_private(world, word, hint, named):
    await world.moderator().slash("moderate block", word="husky")
    refusal = await world.alice.challenge(word, hint)
    assert named in lines(refusal)[0]
    assert (refusal.ephemeral, await world.count("puzzles")) == (True, 0)


async def test_erasing_takes_the_name_and_hint_off_the_post_and_gives_no_second_try(world):
    post = await world.alice.challenge("crane", "a bird")
    await world.bob.click(post, "Try it")
    await world.bob.guess("crane")
    for player in (world.alice, world.bob):
        await player.click(await player.slash("privacy erase"), "Erase")
        assert is_refusal(await player.click(post, "Try it"))
    await world.wait(seconds=1)
    assert (re.findall("alice|bob|a bird", post.content), await world.count("games")) == ([], 0)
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
    _, count = lines(await world.alice.click(post, "All boards"))
    assert numbers(count) == [0]


@pytest.mark.parametrize(("word", "miss"), [("cat", "dog"), ("constitution", "refrigerator")])
async def test_the_word_sets_the_length(world, word, miss):
    post = await world.alice.challenge(word)
    assert set(numbers(lines(post)[1])) == {len(word), 6}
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
