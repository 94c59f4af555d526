import re

import pytest

from tests.world import MISSES, lines


@pytest.fixture(autouse=True)
async def nothing_here_counts(world):
    yield
    assert await world.count("results") == await world.count("totals") == 0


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
    assert (board.ephemeral, lines(board)[1], lines(board)[-1]) == (
        True,
        "-# Race",
        "-# Your time ends <t:1767226200:R>.",
    )
    await world.wait(seconds=30)
    assert (await alice.guess("birds")).ephemeral
    assert (await carol.click(post, "Join")).ephemeral
    await carol.guess("crane")
    assert lines(post)[1:4] == [
        "`1/6` 🟨🟨⬜🟩⬜ alice",
        "`1/6` ⬜⬜🟨⬜🟩 carol",
        f"{bob.actor.mention}, you are invited!",
    ]
    await world.restart()
    await world.wait(seconds=10)
    await alice.guess("abide")
    await carol.guess("abide")
    await world.wait(seconds=1)
    assert not re.search("ABIDE|BIRDS|CRANE", world.public_text()), "it waits for the invited racer"
    await bob.click(post, "Join")
    await bob.guess("birds", "lamps", "abide")
    await world.wait(seconds=1)
    top = ["🏁 **Race** · **carol** wins!", "The word was **ABIDE**."]
    places = ["`#1` carol · 2/6 · 0:10.0", "`#2` alice · 2/6 · 0:40.0", "`#3` bob · 3/6 · 0:00.0"]
    assert lines(world.channel.last_message) == [*top, *places], "the result is also at the bottom"
    assert lines(post)[:6] == [*top, "> **abide**: to put up with", "", places[0], "-# CRANE ABIDE"]
    assert pings(world) == [[bob.id]]
    assert "🏁 Races: you **0**, them **1**" in lines(await alice.slash("stats", player=carol))
    assert "🏁 Races: you **1**, them **0**" in lines(await alice.slash("stats", player=bob))
    await world.restart()
    await world.wait(hours=1)
    assert world.public_text().count("wins!") == 2


async def test_a_late_invitee_gets_the_same_ten_minutes(world):
    alice, bob = world.alice, world.bob
    post = await alice.slash("race", opponent=bob)
    await world.wait(minutes=9, seconds=20)
    assert lines(await bob.click(post, "My board")) == ["Press Join first."]
    assert lines(await bob.click(post, "Join"))[-1] == "-# Your time ends <t:1767226760:R>."
    await world.be_down_until("2026-01-01 00:18")
    await world.wait(seconds=1)
    assert lines(post)[1:3] == ["`X/6` alice", "`0/6` bob · thinking"]
    assert lines(post)[-1] == "-# It ends <t:1767226760:R> at the latest."
    assert "Out of time. The word was **ABIDE**." in lines(await alice.guess("abide"))
    assert "ABIDE" not in world.public_text()
    await bob.guess("abide")
    await world.wait(seconds=1)
    assert lines(world.channel.last_message)[2:] == ["`#1` bob · 1/6 · 8:41.0", "`--` alice · X/6"]


async def test_nobody_is_first_when_nobody_finds_the_word(world):
    await race_between(world.alice, world.bob)
    await world.wait(minutes=10)
    assert lines(world.channel.last_message) == [
        "🏁 **Race** · Nobody found it",
        "The word was **ABIDE**.",
        "`--` alice · X/6",
        "`--` bob · X/6",
    ]
    assert "🏁 Races: you **0**, them **0**, drawn 1" in lines(
        await world.alice.slash("stats", player=world.bob)
    )


async def test_a_rematch_invites_the_same_racers_to_one_race(world):
    alice, bob, carol = racers = world.alice, world.bob, world.join("carol")
    first = await race_between(*racers)
    for racer in racers:
        await racer.guess("abide")
    await world.wait(seconds=1)
    result = world.channel.last_message
    assert "for those who raced" in (await world.join("dave").click(first, "Rematch")).content
    second = await bob.click(first, "Rematch")
    assert pings(world) == [[alice.id, carol.id]]
    assert (await alice.click(result, "Rematch")).ephemeral
    assert lines(second)[1:4] == [
        "`0/6` bob · thinking",
        "`0/6` alice · thinking",
        f"{carol.actor.mention}, you are invited!",
    ]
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
    assert (lines(post)[0], "bob" in world.public_text()) == ("🏁 **Race** · **alice** wins!", False)


async def test_an_erased_invitee_is_not_waited_for_and_an_erased_racer_gets_no_second_try(world):
    alice, bob, carol, dave = world.alice, world.bob, world.join("carol"), world.join("dave")
    post = await alice.slash("race", opponent=bob)
    for racer in (carol, dave):
        await racer.click(post, "Join")
    for player in (bob, carol):
        await player.click(await player.slash("privacy erase"), "Erase")
    await world.wait(seconds=1)
    assert lines(await carol.click(post, "Join")) == ["You have had this word already."]
    assert lines(post)[1:4] == [
        "`0/6` alice · thinking",
        "`0/6` dave · thinking",
        "-# Fewest guesses wins, then time.",
    ]
    await alice.guess("abide")
    await dave.guess("birds", "abide")
    await world.wait(seconds=1)
    assert (lines(post)[0], await world.count("entry_marks")) == ("🏁 **Race** · **alice** wins!", 0)


async def test_removing_a_player_takes_their_past_races_too(world):
    alice, bob, mod = world.alice, world.bob, world.moderator()
    await race_between(alice, bob)
    await bob.guess("abide")
    await world.wait(minutes=10)
    await mod.click(await mod.slash("moderate remove", player=bob), "Remove")
    assert lines(await alice.slash("stats", player=bob)) == ["**bob** has no solo results here yet."]


async def test_a_race_that_nobody_joins_has_no_winner(world):
    assert "other than yourself" in (await world.alice.slash("race", opponent=world.alice)).content
    post = await world.alice.slash("race")
    await world.alice.guess("abide")
    await world.wait(minutes=10)
    assert lines(post)[0] == "🏁 **Race** · Too few racers"
    assert world.public_text() == post.content


async def test_a_result_prints_no_blocked_word(world):
    await race_between(world.alice, world.bob)
    await world.moderator().slash("moderate block", word="abide")
    await world.alice.guess("abide")
    await world.wait(minutes=10)
    assert world.public_text().count("The word is blocked in this server.") == 2
    assert "abide" not in world.public_text().lower()


async def test_a_full_race_fits_its_message_even_if_that_was_deleted(world):
    racers = [world.join(f"racer{number}", nick="*" * 32) for number in range(21)]
    post = await racers[0].slash("race")
    for racer in racers[1:]:
        entry = await racer.click(post, "Join")
    assert "full" in entry.content
    await post.message.delete()
    for racer in racers[:20]:
        await racer.guess(*MISSES[:5], "abide")
    await world.wait(seconds=1)
    assert world.channel.last_message.content.count("6/6") == 20
