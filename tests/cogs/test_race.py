import re

import pytest

from tests.cogs.reading import endings, is_refusal, line_with, numbers
from tests.world import MISSES, labels, lines


@pytest.fixture(autouse=True)
async def nothing_here_counts(world):
    yield
    assert await world.count("results") == 0


async def record(player, against):
    """Their wins, losses and any draws."""
    return numbers(line_with(await player.slash("stats", player=against), "🏁"))


def winners(post):
    assert "Rematch" in labels(post), "the race is over"
    return re.findall(r"`#1` (\w+)", post.content)


def racers_on(post):
    return re.findall(r"`(./6)` (\w+)", post.content)


async def race_between(host, *others):
    post = await host.slash("race")
    for racer in others:
        await racer.click(post, "Join")
    return post


def pings(world):
    bodies = [
        entry.json.get("data", entry.json)
        for entry in world.env.http_requests
        if isinstance(entry.json, dict)
    ]
    return [
        body["allowed_mentions"]["users"]
        for body in bodies
        if "users" in (body.get("allowed_mentions") or {})
    ]


async def test_a_race(world):
    alice, bob, carol = world.alice, world.bob, world.join("carol")
    await alice.slash("wordle")
    post = await alice.slash("race", opponent=bob)
    [board] = alice.sequels
    assert (board.ephemeral, lines(board)[1], "<t:1767226200:R>" in board.content) == (True, "-# Race", True)
    await world.wait(seconds=30)
    assert (await alice.guess("birds")).ephemeral
    assert (await carol.click(post, "Join")).ephemeral
    await carol.guess("crane")
    assert lines(post)[1:3] == ["`1/6` 🟨🟨⬜🟩⬜ alice", "`1/6` ⬜⬜🟨⬜🟩 carol"]
    assert bob.actor.mention in post.content
    await world.restart()
    await world.wait(seconds=10)
    await alice.guess("abide")
    await carol.guess("abide")
    await world.wait(seconds=1)
    assert not re.search("ABIDE|BIRDS|CRANE", world.public_text()), "it waits for the invited racer"
    await bob.click(post, "Join")
    await bob.guess("birds", "lamps", "abide")
    await world.wait(seconds=1)
    top = [line_with(post, "**carol**"), line_with(post, "**ABIDE**")]
    places = ["`#1` carol · 2/6 · 0:10.0", "`#2` alice · 2/6 · 0:40.0", "`#3` bob · 3/6 · 0:00.0"]
    assert lines(world.channel.last_message) == [*top, *places], "the result is also at the bottom"
    assert lines(post)[:6] == [*top, "> **abide**: to put up with", "", places[0], "-# CRANE ABIDE"]
    assert pings(world) == [[bob.id]]
    assert (await record(alice, carol), await record(alice, bob)) == ([0, 1], [1, 0])
    await world.restart()
    await world.wait(hours=1)
    assert world.public_text().count(top[0]) == 2


async def test_a_late_invitee_gets_the_same_ten_minutes(world):
    alice, bob = world.alice, world.bob
    post = await alice.slash("race", opponent=bob)
    await world.wait(minutes=9, seconds=20)
    assert is_refusal(await bob.click(post, "My board"))
    assert "<t:1767226760:R>" in (await bob.click(post, "Join")).content
    await world.be_down_until("2026-01-01 00:18")
    await world.wait(seconds=1)
    assert racers_on(post) == [("X/6", "alice"), ("0/6", "bob")]
    assert "<t:1767226760:R>" in post.content
    assert "**ABIDE**" in (await alice.guess("abide")).content
    assert await endings(world) == ["out of time", None]
    assert "ABIDE" not in world.public_text()
    await bob.guess("abide")
    await world.wait(seconds=1)
    assert lines(world.channel.last_message)[2:] == ["`#1` bob · 1/6 · 8:41.0", "`--` alice · X/6"]


async def test_nobody_is_first_when_nobody_finds_the_word(world):
    await race_between(world.alice, world.bob)
    await world.wait(minutes=10)
    _, answer, *places = lines(world.channel.last_message)
    assert ("**ABIDE**" in answer, places) == (True, ["`--` alice · X/6", "`--` bob · X/6"])
    assert await record(world.alice, world.bob) == [0, 0, 1]


async def test_a_rematch_invites_the_same_racers_to_one_race(world):
    alice, bob, carol = racers = world.alice, world.bob, world.join("carol")
    first = await race_between(*racers)
    for racer in racers:
        await racer.guess("abide")
    await world.wait(seconds=1)
    result = world.channel.last_message
    assert is_refusal(await world.join("dave").click(first, "Rematch"))
    second = await bob.click(first, "Rematch")
    assert pings(world) == [[alice.id, carol.id]]
    assert (await alice.click(result, "Rematch")).ephemeral
    assert racers_on(second) == [("0/6", "bob"), ("0/6", "alice")]
    assert carol.actor.mention in second.content
    await world.wait(minutes=10)
    await alice.click(second, "Rematch")
    assert (await carol.click(first, "Rematch")).ephemeral
    assert await world.count("races") == 3


@pytest.mark.parametrize("how", ["erased", "removed"])
async def test_a_racer_who_goes_stalls_no_race(world, how):
    alice, bob, mod = world.alice, world.bob, world.moderator()
    post = await race_between(alice, bob)
    await alice.guess("abide")
    if how == "erased":
        await bob.click(await bob.slash("privacy erase"), "Erase")
    else:
        await mod.click(await mod.slash("moderate remove", player=bob), "Remove")
    await world.wait(seconds=1)
    assert (winners(post), "bob" in world.public_text()) == (["alice"], False)


async def test_an_erased_invitee_is_not_waited_for_and_an_erased_racer_gets_no_second_try(world):
    alice, bob, carol, dave = world.alice, world.bob, world.join("carol"), world.join("dave")
    post = await alice.slash("race", opponent=bob)
    for racer in (carol, dave):
        await racer.click(post, "Join")
    for player in (bob, carol):
        await player.click(await player.slash("privacy erase"), "Erase")
    await world.wait(seconds=1)
    assert is_refusal(await carol.click(post, "Join"))
    assert racers_on(post) == [("0/6", "alice"), ("0/6", "dave")]
    assert bob.actor.mention not in post.content
    await alice.guess("abide")
    await dave.guess("birds", "abide")
    await world.wait(seconds=1)
    assert (winners(post), await world.count("entry_marks")) == (["alice"], 0)


async def test_removing_a_player_takes_their_past_races_too(world):
    alice, bob, mod = world.alice, world.bob, world.moderator()
    await race_between(alice, bob)
    await bob.guess("abide")
    await world.wait(minutes=10)
    assert await record(alice, bob) == [0, 1]
    await mod.click(await mod.slash("moderate remove", player=bob), "Remove")
    assert "🏁" not in (await alice.slash("stats", player=bob)).content


async def test_a_race_that_nobody_joins_has_no_winner(world):
    assert is_refusal(await world.alice.slash("race", opponent=world.alice))
    post = await world.alice.slash("race")
    await world.alice.guess("abide")
    await world.wait(minutes=10)
    assert winners(post) == []
    assert world.public_text() == post.content


async def test_a_result_prints_no_blocked_word(world):
    await race_between(world.alice, world.bob)
    await world.moderator().slash("moderate block", word="abide")
    await world.alice.guess("abide")
    await world.wait(minutes=10)
    assert winners(world.channel.last_message) == ["alice"]
    assert "abide" not in world.public_text().lower()


@pytest.mark.slow
async def test_a_full_race_fits_its_message_even_if_that_was_deleted(world):
    racers = [world.join(f"racer{number}", nick="*" * 32) for number in range(21)]
    post = await racers[0].slash("race")
    for racer in racers[1:]:
        entry = await racer.click(post, "Join")
    assert (is_refusal(entry), await world.count("games")) == (True, 20)
    await post.message.delete()
    for racer in racers[:20]:
        await racer.guess(*MISSES[:5], "abide")
    await world.wait(seconds=1)
    assert world.channel.last_message.content.count("6/6") == 20
