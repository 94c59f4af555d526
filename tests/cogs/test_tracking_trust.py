"""Tracked results cannot be stolen, faked, lost or left half deleted."""

import pytest

from tests.cogs.tracked import (
    TODAY,
    Activity,
    count_mine,
    erase,
    fail_writes,
    opt_out,
    paste,
    ranked,
    remove,
    said_by_the_bot,
    start_tracking,
    ticked,
    today_in,
)
from tests.db.stored import all_rows
from tests.world import parts, text_of

YESTERDAY = TODAY - 1


@pytest.fixture
async def mod(world):
    return await start_tracking(world)


@pytest.fixture
def activity(world):
    return Activity(world)


async def five_recaps_of(name, world, activity):
    for _ in range(5):
        await activity.recap(f"2/6: @{name}")
        await world.wait(days=1)


def missed_by_the_gateway(world, person, text):
    """Posts a message of which the bot learns only that it is the channel's newest."""
    message = world.env.backend.create_message(world.channel.id, person.id, text, broadcast=False)
    world.bot.get_channel(world.channel.id).last_message_id = message.id


# Stolen


async def test_taking_a_name_wins_none_of_the_results_that_wait_under_it(world, mod, activity):
    await five_recaps_of("Champ", world, activity)
    await world.join("thief", nick="Champ").say(paste(6, today_in(world)))
    await world.wait(hours=2)
    await mod.slash("moderate import")
    assert await ranked(world) == [("Champ", TODAY + 5, 6)]
    await mod.slash("moderate names", name="Champ", player=world.alice)
    assert [name for name, *_ in await ranked(world)].count("alice") == 5


async def test_taking_a_name_wipes_none_of_its_matched_results(world, mod, activity):
    await activity.playing("Champ", world.alice)
    await five_recaps_of("Champ", world, activity)
    thief = world.join("thief", nick="Champ")
    await thief.say(paste(6, today_in(world)))
    await erase(thief)
    assert await ranked(world) == [("alice", YESTERDAY + day, 2) for day in range(5)]


@pytest.mark.parametrize("has_erased", [False, True])
async def test_playing_guildle_under_a_name_does_not_claim_it(world, mod, activity, has_erased):
    sam = world.join("samuel", nick="Sam")
    await sam.play(2)
    if has_erased:
        await erase(sam)
        await world.wait(days=3)
    await activity.recap("3/6: @Sam")
    assert await ranked(world) == []
    assert await mod.suggestions("moderate names", "name", "") == ["Sam"]


@pytest.mark.parametrize("is_imported", [False, True])
async def test_a_name_waits_if_discord_knows_a_namesake(world, mod, activity, is_imported):
    if is_imported:
        await mod.slash("settings track", off=True)
    world.join("silent", nick="Sam")
    world.join("longer", nick="Joanna")
    await activity.playing("Sam", world.alice)
    await activity.playing("Jo", world.bob)
    await activity.recap("3/6: @Sam", "4/6: @Jo")
    if is_imported:
        await mod.slash("moderate import")
    assert await ranked(world) == [("bob", YESTERDAY, 4)]


async def test_a_recap_waits_for_the_time_zone_and_tracking_asks_for_it(world, activity):
    mod = world.moderator()
    started = await mod.slash("settings track")
    assert "askzone" in [getattr(part, "custom_id", None) for part in parts(started)]
    await world.wait(hours=16)  # one in the morning of 2 January in Tokyo
    await activity.recap(f"3/6: <@{world.alice.id}>")
    await world.wait(days=1)
    await activity.recap(f"4/6: <@{world.alice.id}>")
    assert await ranked(world) == []
    assert len(said_by_the_bot(world)) == 1
    await mod.slash("settings timezone", zone="Asia/Tokyo")
    await world.wait(seconds=1)
    assert await ranked(world) == [("alice", TODAY, 3), ("alice", TODAY + 1, 4)]


async def test_recaps_wait_for_the_time_zone_for_good_and_the_channel_is_asked_weekly(world, activity):
    mod = world.moderator()
    await mod.slash("settings track")
    for _ in range(8):
        await world.wait(days=1)
        await activity.recap(f"3/6: <@{world.alice.id}>")
    assert len(said_by_the_bot(world)) == 2
    await world.be_down_until("2026-03-01T12:00")
    assert (await world.bob.click(world.channel.last_message, "Choose a time zone")).ephemeral
    await mod.submit(await mod.click(world.channel.last_message, "Choose a time zone"), "London")
    await world.wait(seconds=1)
    assert await ranked(world) == [("alice", TODAY + day, 3) for day in range(8)]


@pytest.mark.parametrize("leave", [opt_out, erase])
async def test_taking_a_name_and_leaving_wipes_none_of_the_results_that_wait(world, activity, leave):
    mod, champ = world.moderator(), world.join("real", nick="Champ")
    await mod.slash("settings track")
    await world.wait(hours=1)
    await activity.recap("2/6: @Champ")
    thief = world.join("thief", nick="Champ")
    await thief.say(paste(6))
    await leave(thief)
    await world.wait(days=1)
    await activity.recap("3/6: @Champ")
    await mod.slash("settings timezone", zone="UTC")
    await mod.slash("moderate names", name="Champ", player=champ)
    assert await ranked(world) == [("Champ", YESTERDAY, 2), ("Champ", TODAY, 3)]


# Faked


async def test_an_older_paste_from_another_channel_replaces_no_counted_one(world, mod):
    aside = world.alice.at(world.server.create_text_channel("aside"))
    await aside.say(paste(1))
    await world.alice.say(paste(7))
    await count_mine(aside, aside.last_said)
    assert await ranked(world) == [("alice", TODAY, 7)]


async def test_a_paste_counts_only_once_its_puzzle_has_opened_somewhere(world, mod):
    await world.wait_until("2026-01-01T09:59")
    await world.alice.say(paste(1, TODAY + 1))
    await world.wait(minutes=1)  # midnight on Kiritimati
    await world.bob.say(paste(2, TODAY + 1))
    assert "before its puzzle" in text_of(await count_mine(world.alice, world.alice.last_said))
    assert await ranked(world) == [("bob", TODAY + 1, 2)]


@pytest.mark.parametrize("paste_is_first", [True, False])
async def test_the_worse_of_a_paste_and_the_activity_counts(world, mod, activity, paste_is_first):
    alice, bob = world.alice, world.bob

    async def post_pastes():
        for player, score in (alice, 1), (bob, 5), (mod, 3):
            await player.say(paste(score, YESTERDAY, star="*"))

    async def post_recap():
        await activity.recap(f"2/6: <@{bob.id}>", f"3/6: <@{mod.id}>", f"X/6: <@{alice.id}>")

    for post in (post_pastes, post_recap) if paste_is_first else (post_recap, post_pastes):
        await post()
    assert await ranked(world) == [("alice", YESTERDAY, 7), ("bob", YESTERDAY, 5), ("mod", YESTERDAY, 3)]
    assert set(await world.database.read_column("SELECT user_id FROM results WHERE hard")) == {bob.id, mod.id}


@pytest.mark.parametrize("how", ["opted out and in", "erased", "removed"])
async def test_having_results_cleared_gives_no_second_try(world, mod, how):
    alice = world.alice
    await world.wait(hours=11)  # tomorrow's puzzle has opened in the east
    await alice.say(paste(7))
    await alice.say(paste(7, TODAY + 1))
    if how == "opted out and in":
        await alice.click(await opt_out(alice), "Opt in")
    else:
        await (erase(alice) if how == "erased" else remove(mod, alice))
    await world.wait(days=1)
    for puzzle in TODAY, TODAY + 1, TODAY + 2:
        await alice.say(paste(1, puzzle))
    assert await ranked(world) == [("alice", TODAY + 2, 1)]
    for puzzle in TODAY, TODAY + 2:
        await mod.slash("moderate result", player=alice, puzzle=puzzle, score="X/6")
    assert await ranked(world) == [("alice", TODAY, 7), ("alice", TODAY + 2, 7)]


# Lost


async def test_catching_up_is_tried_again_until_it_succeeds(world, mod):
    await world.stop()
    await world.alice.say(paste(3))
    await world.wait(minutes=1)
    world.env.inject_error("GET", "/channels/*/messages", status=503, times=2)
    await world.restart()
    await world.bob.say(paste(4))  # a live result must not hide the gap behind it
    await world.restart()
    assert await ranked(world) == [("bob", TODAY, 4)]
    await world.wait(minutes=2)
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 4)]


async def test_a_paste_that_could_not_be_stored_is_read_again(world, mod, monkeypatch, caplog):
    with monkeypatch.context() as full_disk:
        fail_writes(world, full_disk)
        await world.alice.say(paste(3))
    assert "disk full" in caplog.text
    caplog.clear()
    await world.bob.say(paste(4))
    await world.wait(minutes=2)
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 4)]
    assert ticked(world) == [paste(3), paste(4)]


@pytest.mark.parametrize("event", ["guild_available", "guild_join", None])
async def test_what_the_gateway_missed_is_read_when_the_server_is_back_or_on_the_hour(world, mod, event):
    missed_by_the_gateway(world, world.alice, paste(3))
    await world.wait(seconds=5)
    await world.bob.say(paste(4))

    async def come_back():
        world.bot.dispatch(event, world.bot.get_guild(world.server.id))

    await (world.as_the_bot(come_back()) if event else world.wait(hours=1))
    await world.wait(seconds=1)
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 4)]


async def test_a_star_in_a_recap_is_hard_mode(world, mod, activity):
    await activity.recap(f"👑 3/6*: <@{world.alice.id}>", f"4/6: <@{world.bob.id}>")
    rows = await world.database.read("SELECT guesses, hard FROM results ORDER BY guesses")
    assert rows == [(3, True), (4, False)]


async def test_an_import_and_its_undo_count_the_scores_that_they_change(world):
    mod = world.moderator()
    await world.alice.say(paste(5))
    await world.wait(seconds=2)
    await mod.slash("settings track")
    await world.alice.say(paste(2))
    await mod.slash("moderate import")
    summary = [one for one in world.channel.history() if not one.flags.ephemeral][-1]
    assert await ranked(world) == [("alice", TODAY, 5)]
    question = await mod.click(summary, "Undo")
    assert ["1 score" in text_of(one) for one in (summary, question)] == [True, True]
    assert "1 score" in text_of(await mod.click(question, "Undo"))
    assert await ranked(world) == [("alice", TODAY, 2)]


# Half done


@pytest.mark.parametrize("commits", [1, 2])
@pytest.mark.parametrize("how", ["opted out", "removed"])
async def test_clearing_results_is_all_or_nothing(world, mod, monkeypatch, caplog, how, commits):
    alice = world.alice
    await alice.say(paste(3))
    await alice.play(2)
    with monkeypatch.context() as killed:
        fail_writes(world, killed, after=commits)
        await (opt_out(alice) if how == "opted out" else remove(mod, alice))
    caplog.clear()
    ladders = await world.database.read_column("SELECT ladder FROM results")
    assert (ladders, await world.count("tracked_reports")) == (["free"] if how == "opted out" else [], 0)


@pytest.mark.parametrize("listed_as", ["a mention", "the name of her games", "the activity's name for her"])
async def test_an_import_brings_back_nothing_of_an_erased_player(world, activity, listed_as):
    mod, carol = world.moderator(), world.join("carol", nick="Unmistakable")
    await mod.slash("settings timezone", zone="UTC")
    if listed_as == "the name of her games":
        await carol.play(2)
    elif listed_as == "the activity's name for her":
        await activity.playing("Unmistakable", carol)
    player = f"<@{carol.id}>" if listed_as == "a mention" else "@Unmistakable"
    await activity.recap(f"3/6: {player}", f"4/6: <@{world.bob.id}>")
    await carol.say(paste(2))
    await erase(carol)
    await mod.slash("moderate import")
    assert await ranked(world) == [("bob", YESTERDAY, 4)]
    assert await world.count("tracked_reports") == 1
    assert "Unmistakable" not in str(await all_rows(world.database))
