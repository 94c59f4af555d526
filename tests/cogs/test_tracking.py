"""Tracking NYT Wordle as it is posted. See also test_tracking_order.py and test_tracking_trust.py."""

import json

import discord
import pytest

from db.tracking import exclusions, tracked
from engine.scope import Scope
from engine.tracking.numbers import day_of
from tests.cogs.tracked import (
    TODAY,
    Activity,
    count_mine,
    erase,
    opt_out,
    paste,
    pick,
    ranked,
    recap_text,
    remove,
    said_by_the_bot,
    start_tracking,
    ticked,
)
from tests.db.stored import all_rows
from tests.world import labels, lines, rows, text_of

YESTERDAY = TODAY - 1


@pytest.fixture
async def mod(world):
    """Of a server that tracks its channel."""
    return await start_tracking(world)


@pytest.fixture
def activity(world, mod):
    return Activity(world)


def chat(world, count):
    for number in range(count):
        world.env.backend.create_message(world.channel.id, world.bob.id, f"line {number}", broadcast=False)


async def run_import(mod):
    await mod.slash("moderate import")


# The setting


async def test_nothing_is_counted_until_a_channel_is_tracked_or_after_it_is_not(world):
    mod, other = world.moderator(), world.server.create_text_channel("other")
    await world.alice.say(paste(1))
    assert f"<#{world.channel.id}>" in text_of(await mod.slash("settings track"))
    await world.alice.at(other).say(paste(2))
    await mod.slash("settings track", channel=other)
    await world.restart()
    await world.alice.at(other).say(paste(3))
    await mod.slash("settings track", channel=other, off=True)
    await world.bob.at(other).say(paste(4))
    await world.bob.say(paste(5))
    assert "not tracked" in text_of(await mod.slash("settings track", channel=other, off=True))
    await mod.slash("settings track", off=True)
    await mod.say(paste(6))
    await world.wait(seconds=2)
    await mod.slash("settings track")
    await world.wait(hours=1)
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 5)]


async def test_a_thread_goes_with_its_channel(world):
    public = discord.ChannelType.public_thread
    await world.bot.get_channel(world.channel.id).create_thread(name="spoilers", type=public)
    [thread] = world.channel.threads
    assert f"<#{world.channel.id}>," in lines(await world.moderator().at(thread).slash("settings track"))[0]
    await world.alice.at(thread).say(paste(3))
    assert await ranked(world) == [("alice", TODAY, 3)]


async def test_a_thread_is_caught_up_with_its_channel(world, mod):
    await world.bot.get_channel(world.channel.id).create_thread(
        name="late", type=discord.ChannelType.public_thread
    )
    await world.stop()
    await world.alice.at(world.channel.threads[0]).say(paste(3))
    await world.bob.say(paste(4))
    await world.restart()
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 4)]


async def test_a_thread_that_was_archived_while_the_bot_was_down_is_caught_up(world, mod, monkeypatch):
    channel = world.bot.get_channel(world.channel.id)
    thread = await channel.create_thread(name="late", type=discord.ChannelType.public_thread)
    await world.stop()
    await world.alice.at(world.channel.threads[0]).say(paste(3))
    world.env.backend.get_channel(thread.id).thread_metadata.archived = True
    monkeypatch.setattr(discord.TextChannel, "threads", [])  # simcord, unlike Discord, sends archived ones
    await world.restart()
    assert await ranked(world) == [("alice", TODAY, 3)]
    await world.wait(hours=3)
    assert sum("archived" in request.path for request in world.env.http_requests) == 1


async def test_it_says_what_it_lacks(world, mod):
    hidden = world.channel_denying_bot(view_channel=False)
    assert "View Channel" in text_of(await mod.slash("settings track", channel=hidden))
    plain = world.channel_denying_bot(add_reactions=False)
    assert "Add Reactions" in text_of(await mod.slash("settings track", channel=plain))
    await world.alice.at(plain).say(paste(3))
    assert await ranked(world) == [("alice", TODAY, 3)]
    assert not [request for request in world.env.http_requests if "reactions" in request.path]
    await world.restart(message_content=False)
    assert "Message Content" in text_of(await mod.slash("settings track"))


async def test_chat_costs_no_query_whether_or_not_it_is_tracked(world, mod, monkeypatch):
    other = world.server.create_text_channel("other")
    await world.env.settle()
    for method in ("read", "read_bulk", "write"):
        monkeypatch.setattr(world.database, method, lambda *_, **__: pytest.fail("a query"))
    await world.alice.at(other).say(paste(3))
    for text in ("anyone up for a match?", "I got Wordle 200 X/6 today"):
        await world.alice.say(text)
    monkeypatch.undo()
    assert await ranked(world) == []


# Pastes


async def test_the_first_paste_counts_and_gets_a_tick_and_no_message(world, mod):
    first = paste(3, star="*").replace("🟩\n", "🟩 ||SECRET||\n") + "\nwhat a day"
    for text in (first, paste(1), paste(2, TODAY - 2), paste(7, YESTERDAY)):
        assert await world.alice.say(text) is None
    assert ticked(world) == [first, paste(7, YESTERDAY)]
    assert await ranked(world) == [("alice", YESTERDAY, 7), ("alice", TODAY, 3)]
    (result,) = await tracked.results_on(world.database, Scope.of_server(world.server.id), day_of(TODAY))
    assert (result.user_id, result.rows, result.imported) == (
        world.alice.id,
        ("-Y--G", "-Y--G", "GGGGG"),
        False,
    )
    stored = str(await all_rows(world.database))
    assert "SECRET" not in stored
    assert await world.count("tracked_reports") == 2


async def test_a_refused_tick_loses_nothing(world, mod):
    world.env.inject_error("PUT", "/channels/*/reactions/*", status=403, code=90001)
    await world.alice.say(paste(3))
    assert (await ranked(world), ticked(world)) == ([("alice", TODAY, 3)], [])


async def test_what_was_posted_while_the_bot_was_down_is_counted(world):
    await world.bob.say(paste(1))
    await world.wait(seconds=2)
    await world.moderator().slash("settings track")
    await world.stop()
    await world.wait(minutes=1)
    chat(world, 20)
    await world.alice.say(paste(3))
    await world.restart()
    assert (await ranked(world), ticked(world)) == ([("alice", TODAY, 3)], [paste(3)])


async def test_a_channel_that_cannot_be_read_keeps_its_place_and_holds_up_no_other(world, mod):
    other = world.server.create_text_channel("other")
    await mod.slash("settings track", channel=other)
    await world.stop()
    await world.wait(seconds=2)
    await world.alice.say(paste(3))
    await world.bob.at(other).say(paste(4))
    world.env.inject_error("GET", f"/channels/{world.channel.id}/messages", status=403, code=50001)
    await world.restart()
    assert await ranked(world) == [("bob", TODAY, 4)]
    await world.wait(hours=1)
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 4)]


async def test_a_paste_is_no_guess(world, mod):
    await world.alice.slash("wordle")
    board = await world.alice.say("birds")
    assert await world.alice.say(f"{world.mention} {paste(3)}") is None
    assert await world.alice.say(paste(4, YESTERDAY), reply_to=board) is None
    assert len(rows(await world.alice.say("lamps"))) == 2
    assert await ranked(world) == [("alice", YESTERDAY, 4), ("alice", TODAY, 3)]


async def test_an_edit_counts_from_when_it_was_made_and_a_deletion_changes_nothing(world, mod):
    alice, bob = world.alice, world.bob
    await alice.say("morning")
    early = alice.last_said
    await bob.say("morning")
    await alice.say(paste(5))
    await world.wait(minutes=1)
    await alice.actor.edit(early, paste(1))
    await alice.actor.delete(alice.last_said)
    await mod.say("Wordle 1,657 2/6")
    await mod.actor.edit(mod.last_said, paste(2))
    await world.wait(days=2)
    await bob.actor.edit(bob.last_said, paste(1))
    await run_import(mod)
    assert await ranked(world) == [("alice", TODAY, 5), ("mod", TODAY, 2)]


async def test_the_menu_counts_ones_own_paste_without_the_intent(world):
    await world.restart(message_content=False)
    await world.alice.say(paste(3, star="*"))
    assert "/settings track" in text_of(await count_mine(world.alice, world.alice.last_said))
    await world.moderator().slash("settings track")
    assert "only your own" in text_of(await count_mine(world.bob, world.alice.last_said))
    assert await ranked(world) == []
    counted = text_of(await count_mine(world.alice, world.alice.last_said))
    assert ("3/6 in hard" in counted, "/review words:" in counted) == (True, True)
    assert await ranked(world) == [("alice", TODAY, 3)]


async def test_the_menu_gives_the_true_reason_for_what_it_refuses(world, mod, activity):
    alice = world.alice

    async def why_not(text):
        await alice.say(text)
        return text_of(await count_mine(alice, alice.last_said))

    assert "found no" in await why_not("hello there")
    assert "archive" in await why_not(f"Archive May 1, 2025\n{paste(2)}")
    assert "too late" in await why_not(paste(2, TODAY - 2))
    assert "quoted" in text_of(
        await count_mine(alice, await alice.actor.forward(alice.last_said, world.channel))
    )
    await activity.recap(f"X/6: <@{alice.id}>")
    assert "worse score" in await why_not(paste(2, YESTERDAY))
    await alice.say(paste(4))
    assert "first result" in await why_not(paste(2))
    await mod.slash("moderate result", player=alice, puzzle=TODAY, score="5/6")
    assert "moderator has set" in await why_not(paste(2))
    await mod.slash("moderate result", player=alice, puzzle=TODAY, score="remove")
    assert "moderator has removed" in await why_not(paste(2))
    answer = await opt_out(alice)
    assert "opted out" in await why_not(paste(2))
    await alice.click(answer, "Opt in")
    assert "deleted" in await why_not(paste(2))


# The activity


async def test_recaps_and_shares_count_once_and_only_from_the_activity(world, activity):
    alice, bob = world.alice, world.bob
    carol, gone = world.join("carol"), world.env.create_user("gone")
    await activity.share(f"Wordle {YESTERDAY} 4/6", alice)
    impostor = world.env.create_user("Wordle", bot=True)
    await activity.post(recap_text(8, f"1/6: <@{bob.id}>"), author_id=impostor.id)
    await bob.say(recap_text(8, f"1/6: <@{bob.id}>"))
    await activity.recap(f"👑 3/6: <@{carol.id}> <@{gone.id}>", f"4/6: <@{alice.id}>", f"X/6: <@{bob.id}>")
    await world.wait(seconds=1)
    assert await ranked(world) == [
        (name, YESTERDAY, score) for name, score in [("alice", 4), ("bob", 7), ("carol", 3), ("gone", 3)]
    ]
    assert ticked(world) == []


async def test_a_recap_is_read_as_it_is_edited(world, activity):
    message_id = await activity.post("…")
    await activity.edit(message_id, recap_text(8, "3/6: @Al", f"4/6: <@{world.bob.id}>"))
    await activity.edit(message_id, recap_text(8, f"3/6: <@{world.alice.id}>", f"4/6: <@{world.bob.id}>"))
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("bob", YESTERDAY, 4)]
    assert await world.count("tracked_reports") == 2


async def test_players_known_only_by_id_are_looked_up_once(world, activity):
    carol, gone = world.join("carol", nick="Caz"), world.env.create_user("gone")
    world.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await activity.recap(f"3/6: <@{carol.id}> <@{gone.id}> <@12345>")
    await world.wait(minutes=16)
    assert await ranked(world) == [(name, YESTERDAY, 3) for name in ("Caz", "gone", "\u2800")]
    assert await world.database.read("SELECT 1 FROM timers WHERE kind = 'tracked_names'") == []


async def test_a_recap_of_a_doubtful_day_waits_for_the_time_zone(world, mod, activity):
    await world.wait(hours=21)  # breakfast on 2 January in Sydney
    await activity.recap(f"3/6: <@{world.alice.id}>")
    assert await ranked(world) == []
    await mod.slash("settings timezone", zone="Australia/Sydney")
    await world.wait(seconds=1)
    assert await ranked(world) == [("alice", TODAY, 3)]


# Plain names


async def test_a_name_goes_to_the_only_person_who_has_been_seen_with_it(world, mod, activity):
    await activity.playing("Sam", world.alice)
    await world.bob.say(paste(2))
    await activity.recap("3/6: @Sam", "4/6: @Later", "5/6: @bob")
    await activity.playing("Later", mod)
    await world.wait(hours=1)
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("bob", YESTERDAY, 5), ("bob", TODAY, 2)]


async def test_a_name_waits_if_the_member_search_gets_no_answer(world, activity, monkeypatch):
    async def time_out(*_, **__):
        raise TimeoutError

    monkeypatch.setattr(discord.Guild, "query_members", time_out)
    await activity.playing("Sam", world.alice)
    await activity.recap("3/6: @Sam", f"4/6: <@{world.bob.id}>")
    assert await ranked(world) == [("bob", YESTERDAY, 4)]


async def test_a_newcomer_with_the_same_name_leaves_old_results_alone(world, mod, activity):
    await activity.playing("Sam", world.alice)
    await activity.recap("3/6: @Sam")
    await world.wait(days=1)
    await activity.playing("Sam", world.bob)
    await activity.recap("5/6: @Sam")
    assert await ranked(world) == [("alice", YESTERDAY, 3)]
    await mod.slash("moderate names", name="Sam", player=world.bob)
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("bob", TODAY, 5)]


async def test_a_name_is_not_someone_whom_the_recap_lists_as_well(world, mod, activity):
    await activity.playing("Sam", world.alice)
    await activity.recap("2/6: @Sam", f"5/6: <@{world.alice.id}>")
    assert "still unmatched" in text_of(await mod.slash("moderate names", name="@Sam", player=world.alice))
    assert await ranked(world) == [("alice", YESTERDAY, 5)]


async def test_a_moderator_assigns_names_one_after_another_and_puts_one_right(world, mod, activity):
    alice, bob = world.alice, world.bob
    await activity.recap(r"3/6: @A\_1: x", "4/6: @Bo B", "5/6: @Cy")
    await world.wait(days=1)
    await activity.recap("6/6: @Cy")
    screen = await mod.slash("moderate names")
    assert "**Cy**" in text_of(screen)
    screen = await pick(mod, await mod.click(screen, "Skip"), bob)
    assert (await ranked(world), "**Bo B**" in text_of(screen)) == ([("bob", YESTERDAY, 3)], True)
    screen = await mod.slash("moderate names", name="A_1: x")
    assert (r"**A\_1\: x**" in text_of(screen), labels(screen)) == (True, ["Skip", "Unmatch"])
    await pick(mod, screen, alice)
    await world.wait(days=1)
    await activity.recap(r"2/6: @A\_1: x")
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("alice", TODAY + 1, 2)]
    assert await mod.suggestions("moderate names", "name", "") == ["Cy", "Bo B", "A_1: x"]
    await mod.click(await mod.slash("moderate names", name="A_1: x"), "Unmatch")
    assert await ranked(world) == []
    assert await world.count("players") == 0


async def test_a_moderator_is_shown_all_who_have_used_a_name_but_not_the_erased(world, mod, activity):
    alice, bob, carol = people = world.alice, world.bob, world.join("carol")
    await bob.say(paste(3))
    for person in people:
        await activity.playing("Sam", person)
    await erase(carol)
    await activity.recap("3/6: @Sam")
    screen = text_of(await mod.slash("moderate names"))
    assert [person for person in people if str(person.id) in screen] == [alice, bob]


async def test_the_channel_is_told_once_that_a_name_has_begun_to_wait(world, mod, activity):
    await activity.playing("Al", world.alice)
    await activity.recap("3/6: @Al @everyone", "4/6: @Jo")
    await world.wait(days=1)
    await activity.recap("3/6: @Jo @Al")
    await world.wait(hours=1)
    (notice,) = said_by_the_bot(world)
    assert ("2 names" in notice, "/moderate names" in notice, "Jo" in notice) == (True, True, False)


async def test_a_name_that_was_given_to_one_who_opted_out_can_be_put_right(world, mod, activity):
    await opt_out(world.bob)
    await activity.recap("3/6: @Al")
    await pick(mod, await mod.slash("moderate names"), world.bob)
    assert await world.count("tracked_reports") == 0
    await mod.slash("moderate names", name="@Al", player=world.alice)
    await run_import(mod)
    assert await ranked(world) == [("alice", YESTERDAY, 3)]


async def test_a_name_waits_for_30_days(world, mod, activity):
    await activity.recap("3/6: @Sam")
    await world.be_down_until("2026-01-30T23:30")
    assert await mod.suggestions("moderate names", "name", "") == ["Sam"]
    await world.wait(hours=2)
    assert "Sam" not in str(await all_rows(world.database))


# Corrections


async def test_a_correction_and_a_removal_survive_an_import_until_they_are_restored(world, mod):
    alice, bob = world.alice, world.bob

    async def rule(player, **options):
        return text_of(await mod.slash("moderate result", player=player, **{"puzzle": TODAY} | options))

    await alice.say(paste(1, star="*"))
    await bob.say(paste(2))
    assert "X/6 in hard" in await rule(alice, score="X/6")
    await rule(bob, score="remove")
    await bob.say(paste(1))
    await run_import(mod)
    assert await ranked(world) == [("alice", TODAY, 7)]
    assert "`score`" in await rule(bob, hard=True)
    assert "no such puzzle" in await rule(bob, puzzle=TODAY + 1, score="3/6")
    assert "2/6" in await rule(bob, score="restore")
    assert await ranked(world) == [("alice", TODAY, 7), ("bob", TODAY, 2)]
    assert (await mod.suggestions("moderate result", "puzzle", ""))[0] == "1657 · 2026-01-01"


# Opting out, erasing and removing


async def test_opting_out_deletes_results_everywhere_and_counts_none_until_one_opts_in(world, mod, activity):
    alice, there = world.alice, world.elsewhere(world.alice)
    manager = there.channel.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
    other_mod = there.channel.guild.add_member(world.env.create_user("other"), roles=[manager])
    await other_mod.slash(there.channel, "settings track")
    for place in (alice, there):
        await place.say(paste(3))
    await alice.play(2)
    assert await world.count("results") == 3
    answer = await opt_out(alice.in_dm())
    await world.wait(days=2)
    await alice.say(paste(4, TODAY + 2))
    await activity.recap("2/6: @alice")
    await run_import(mod)
    await mod.slash("moderate result", player=alice, puzzle=TODAY, score="3/6")
    assert await world.database.read("SELECT ladder FROM results") == [("free",)]
    assert (await world.count("tracked_reports"), await world.count("players")) == (0, 1)
    await alice.in_dm().click(answer, "Opt in")
    await run_import(mod)
    assert await ranked(world) == [("alice", TODAY + 1, 2), ("alice", TODAY + 2, 4)]


@pytest.mark.parametrize("how", ["erased", "removed"])
async def test_nothing_old_comes_back_but_what_is_played_later_counts(world, mod, activity, how):
    alice = world.alice
    await alice.say(paste(3))
    old_paste = alice.last_said
    await activity.recap("2/6: @Ally")
    await (erase(alice) if how == "erased" else remove(mod, alice))
    await run_import(mod)
    await count_mine(alice, old_paste)
    await mod.slash("moderate names", name="Ally", player=alice)
    await world.wait(days=1)
    await activity.recap("3/6: @alice")
    await run_import(mod)
    assert [await world.count(table) for table in ("tracked_reports", "results", "players")] == [0, 0, 0]
    assert "alice" not in str(await all_rows(world.database))
    await alice.say(paste(4, TODAY + 1))
    assert await ranked(world) == [("alice", TODAY + 1, 4)]


async def test_a_restored_backup_is_given_later_erasures_and_opt_outs(world, mod):
    alice, bob, now = world.alice, world.bob, int(world.env.now().timestamp())
    for player in (alice, bob, mod):
        await player.say(paste(3))
        await player.play(2)
    await world.stop()
    replaced = [
        {"user_id": alice.id, "opted_out": False, "cleared_at": now},  # as format 3 has it
        {"user_id": bob.id, "opted_out": True, "opted_out_at": now, "cleared_at": 0},
    ]
    assert [await exclusions.carry_over(world.database, replaced) for _ in range(2)] == [2, 0]
    await world.restart()
    await world.wait(seconds=1)
    await bob.say(paste(3))
    left = await world.database.read("SELECT user_id, ladder FROM results")
    assert sorted(left) == [(bob.id, "free"), (mod.id, "free"), (mod.id, "nyt")]


async def test_the_name_of_one_who_opted_out_does_not_fall_to_a_namesake(world, mod, activity):
    await mod.slash("moderate result", player=world.alice, puzzle=TODAY, score="3/6")
    await opt_out(world.alice)
    await world.join("another", nick="alice").play(2)
    await activity.recap("2/6: @alice")
    assert await ranked(world) == []


async def test_an_export_holds_a_players_reports(world, mod):
    await world.alice.say(paste(2))
    exported = json.loads(world.download(await world.alice.slash("privacy export")))
    assert exported["tracked_reports"] == [
        {
            "server": str(world.server.id),
            "puzzle": TODAY,
            "message_id": str(world.alice.last_said.id),
            "source": "paste",
            "name": "",
            "score": 2,
            "hard": False,
            "squares": "-Y--G GGGGG",
            "dated": True,
            "open_until": 0,
            "import_id": None,
        }
    ]
    assert [name["server"] for name in exported["tracked_names"]] == [str(world.server.id)]
