"""Tracking the Times' puzzle as it is posted. The order of reading is in test_tracking_order.py."""

import asyncio
import json

import discord
import pytest

from cogs.tracking import catching_up, sheet, watcher
from db.tracking import tracked, tracked_recaps
from engine.outcome import Outcome
from engine.scope import Scope
from engine.tracking.numbers import day_of
from tests.cogs.tracked import TODAY, Activity, count_mine, opt_out, paste, pick, ranked, recap_text
from tests.db.stored import all_rows
from tests.world import labels, lines, rows, text_of

YESTERDAY = TODAY - 1
TELL_THEM = "-# Tell your players. Anyone can opt out with `/privacy tracking`."


@pytest.fixture
async def mod(world):
    """Of a server that tracks its channel."""
    moderator = world.moderator()
    await moderator.slash("settings track")
    return moderator


@pytest.fixture
def activity(world, mod):
    return Activity(world)


def ticked(world):
    return [message.content for message in world.channel.history() if message.reactions]


def chat(world, count):
    for number in range(count):
        world.env.backend.create_message(world.channel.id, world.bob.id, f"line {number}", broadcast=False)


def said_by_the_bot(world):
    public = [one for one in world.channel.history() if not one.flags.ephemeral]
    return [one.content for one in public if one.author.id == world.bot.user.id]


async def run_import(mod):
    await mod.slash("moderate import")


async def erase(person):
    await person.click(await person.slash("privacy erase"), "Erase")


# The setting


async def test_nothing_is_counted_until_a_channel_is_tracked_or_after_it_is_not(world):
    mod, other = world.moderator(), world.server.create_text_channel("other")
    await world.alice.say(paste(1))
    assert lines(await mod.slash("settings track")) == [
        f"Results from the Times and Discord's Wordle activity are tracked in <#{world.channel.id}>, "
        "threads included.",
        "Each counted paste gets a ✅.",
        "",
        "`/leaderboard game:nyt` ranks them, and `/moderate import` reads older ones.",
        "Set `/settings timezone`, which helps to date recaps.",
        TELL_THEM,
    ]
    await world.alice.at(other).say(paste(2))
    await mod.slash("settings track", channel=other)
    await world.restart()
    await world.alice.at(other).say(paste(3))
    await mod.slash("settings track", channel=other, off=True)
    await world.bob.at(other).say(paste(4))
    await world.bob.say(paste(5))
    assert lines(await mod.slash("settings track", channel=other, off=True)) == [
        f"<#{other.id}> is not tracked."
    ]
    assert lines(await mod.slash("settings track", off=True)) == [
        "No channel is tracked.",
        "The results that were counted stay.",
    ]
    await mod.say(paste(6))
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 5)]


async def test_a_thread_goes_with_its_channel(world):
    public = discord.ChannelType.public_thread
    await world.bot.get_channel(world.channel.id).create_thread(name="spoilers", type=public)
    [thread] = world.channel.threads
    assert f"<#{world.channel.id}>," in lines(await world.moderator().at(thread).slash("settings track"))[0]
    await world.alice.at(thread).say(paste(3))
    assert await ranked(world) == [("alice", TODAY, 3)]


async def test_it_says_what_it_lacks(world, mod):
    hidden = world.channel_denying_bot(view_channel=False)
    assert lines(await mod.slash("settings track", channel=hidden))[1] == (
        "⚠️ Nothing is counted there until I have View Channel."
    )
    plain = world.channel_denying_bot(add_reactions=False)
    assert lines(await mod.slash("settings track", channel=plain))[1] == (
        "With Add Reactions and Read Message History there, I would give each counted paste a ✅."
    )
    await world.alice.at(plain).say(paste(3))
    assert await ranked(world) == [("alice", TODAY, 3)]
    assert not [request for request in world.env.http_requests if "reactions" in request.path]
    await world.restart(message_content=False)
    assert lines(await mod.slash("settings track"))[1] == (
        "⚠️ I cannot read messages: whoever runs this bot must turn on its Message Content intent. "
        "Until then, a player counts a paste with `Count my result`, under Apps in that message's menu."
    )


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
    for text in (first, paste(1), paste(2, TODAY - 2), paste(7, TODAY + 1)):
        assert await world.alice.say(text) is None
    assert ticked(world) == [first, paste(7, TODAY + 1)]
    assert await ranked(world) == [("alice", TODAY, 3), ("alice", TODAY + 1, 7)]
    assert await tracked.results_on(world.database, Scope.of_server(world.server.id), day_of(TODAY)) == [
        (world.alice.id, "alice", Outcome(True, 3, 6), True, ("-Y--G", "-Y--G", "GGGGG"))
    ]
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
    chat(world, 120)
    await world.alice.say(paste(3))
    await world.restart()
    assert (await ranked(world), ticked(world)) == ([("alice", TODAY, 3)], [paste(3)])


async def test_a_busy_channel_is_caught_up_from_its_newest_messages(world, mod, monkeypatch):
    """Its last result may be far older than the outage."""
    monkeypatch.setattr(catching_up, "_MOST_PAGES", 2)
    await world.stop()
    await world.wait(minutes=1)
    chat(world, 150)
    await world.alice.say(paste(5))
    chat(world, 110)
    await world.alice.say(paste(1))
    await world.bob.say(paste(3))
    await world.restart()
    assert await ranked(world) == [("alice", TODAY, 5), ("bob", TODAY, 3)]
    assert ticked(world) == [paste(5), paste(3)]


async def test_a_catching_up_that_fails_is_done_at_the_next_start(world, mod):
    other = world.server.create_text_channel("other")
    await mod.slash("settings track", channel=other)
    await world.stop()
    await world.wait(minutes=1)
    await world.alice.say(paste(3))
    await world.bob.at(other).say(paste(4))
    await world.wait(minutes=1)
    world.env.inject_error("GET", f"/channels/{other.id}/messages", status=503)
    await world.restart()
    assert await ranked(world) == [("alice", TODAY, 3)]
    await world.restart()
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", TODAY, 4)]


async def test_what_was_missed_between_two_sessions_of_one_process_is_counted(world, mod):
    await world.wait(minutes=1)
    missed = world.env.backend.create_message(world.channel.id, world.bob.id, paste(4), broadcast=False)
    world.bot.get_channel(world.channel.id).last_message_id = missed.id  # as the new session would say
    await world.bot.get_cog("Chat").on_ready()
    await world.env.settle()
    assert await ranked(world) == [("bob", TODAY, 4)]


async def test_a_crowd_is_counted_though_only_so_many_ticks_wait(world, mod, monkeypatch):
    monkeypatch.setattr(watcher, "_MOST_TICKS_WAITING", 2)
    asked, add_reaction = [], world.bot.http.add_reaction

    async def slowly(*arguments):
        asked.append(arguments)
        await asyncio.sleep(60)
        await add_reaction(*arguments)

    monkeypatch.setattr(world.bot.http, "add_reaction", slowly)
    for score, player in enumerate([world.alice, world.bob, mod], 1):
        await player.say(paste(score))
    await world.wait(minutes=1)
    assert (len(await ranked(world)), ticked(world)) == (3, [paste(1), paste(2)])
    await mod.say(paste(4, YESTERDAY))
    assert len(asked) == 3


async def test_a_result_that_is_pasted_again_reads_no_recaps(world, activity, monkeypatch):
    await activity.recap(f"4/6: <@{world.bob.id}>")
    await world.alice.say(paste(3))
    monkeypatch.delattr(tracked_recaps, "of_scope")
    await world.alice.say(paste(2))
    assert await ranked(world) == [("alice", TODAY, 3), ("bob", YESTERDAY, 4)]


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
    alice, bob = world.alice, world.bob

    async def count(text):
        await alice.say(text)
        return text_of(await count_mine(alice, alice.last_said))

    assert (
        await count(paste(4)) == "This server does not track results. A moderator can use `/settings track`."
    )
    await world.moderator().slash("settings track")
    assert await count(paste(3, star="*")) == r"Counted: Wordle 1,657 (Thu 1 Jan) 3/6\*."
    assert (
        await count(paste(1)) == r"You have a result on that puzzle already: Wordle 1,657 (Thu 1 Jan) 3/6\*."
    )
    assert text_of(await count_mine(bob, alice.last_said)) == await count("hello there")
    forward = await bob.actor.forward(alice.last_said, world.channel)
    assert text_of(await count_mine(bob, forward)) == (
        "You can count only your own result. Use this on a message in which you pasted one."
    )
    assert await count(paste(2, TODAY - 2)) == (
        "A result counts only if it was posted, and last edited, within a day of its puzzle."
    )
    forward = await bob.actor.forward(alice.last_said, world.channel)
    assert text_of(await count_mine(bob, forward)) == (
        "A quoted or forwarded result does not count. Paste it as a message of its own."
    )
    assert await ranked(world) == [("alice", TODAY, 3)]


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
    message_id = await activity.recap("2/6: @Caz")
    await world.wait(days=1)
    recap = world.env.backend.get_message(world.channel.id, message_id)
    raw = {"id": str(world.env.backend.snowflake()), "channel_id": str(world.channel.id), "type": 0}
    raw |= {"guild_id": str(world.server.id), "author": {"id": str(recap.author_id), "bot": True}}
    content = recap_text(9, f"3/6: <@{carol.id}> <@{gone.id}> <@12345>")
    world.env.backend.emit("MESSAGE_CREATE", raw | {"content": content, "mentions": []})
    await world.wait(seconds=1)
    await world.wait(minutes=15)
    named = [("Caz", YESTERDAY, 2), ("Caz", TODAY, 3), ("gone", TODAY, 3), ("\u2800", TODAY, 3)]
    assert await ranked(world) == named
    assert await world.database.read("SELECT 1 FROM timers WHERE kind = 'tracked_names'") == []


async def test_a_recap_of_a_doubtful_day_waits_for_the_time_zone(world, mod, activity):
    await world.wait(hours=21)  # breakfast on 2 January in Sydney
    await activity.recap(f"3/6: <@{world.alice.id}>")
    assert await ranked(world) == []
    await mod.slash("settings timezone", zone="Australia/Sydney")
    await world.wait(seconds=1)
    assert await ranked(world) == [("alice", TODAY, 3)]


# Plain names


async def test_a_name_goes_only_to_its_single_bearer(world, mod, activity):
    alice, bob = world.alice, world.bob
    await activity.playing("Sam", alice)
    await activity.recap("3/6: @Sam", "4/6: @Later")
    await activity.playing("Later", mod)
    await world.wait(seconds=1)
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("mod", YESTERDAY, 4)]
    await activity.playing("Sam", bob)
    assert await ranked(world) == [("mod", YESTERDAY, 4)]


async def test_a_newcomer_with_the_same_name_leaves_old_results_alone(world, mod, activity):
    await activity.playing("Sam", world.alice)
    await activity.recap("3/6: @Sam")
    await world.be_down_until("2026-02-01T00:30")
    await activity.playing("Sam", world.bob)
    await activity.recap("5/6: @Sam")
    assert await ranked(world) == [("alice", YESTERDAY, 3)]
    await mod.slash("moderate names", name="Sam", player=world.bob)
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("bob", YESTERDAY + 31, 5)]


async def test_a_name_is_not_someone_whom_the_recap_lists_as_well(world, mod, activity):
    await activity.playing("Sam", world.alice)
    await activity.recap("2/6: @Sam", f"5/6: <@{world.alice.id}>")
    assert lines(await mod.slash("moderate names", name="@Sam", player=world.alice))[:2] == [
        f"**Sam** is <@{world.alice.id}>: 0 results.",
        "1 still waits: its recap lists that player as well.",
    ]
    assert await ranked(world) == [("alice", YESTERDAY, 5)]


async def test_a_mention_that_is_read_later_takes_its_player_back_from_a_name(world, activity):
    await activity.playing("Sam", world.alice)
    recap = await activity.recap("2/6: @Sam")
    await activity.edit(recap, recap_text(8, "2/6: @Sam", f"5/6: <@{world.alice.id}>"))
    assert await world.database.read("SELECT user_id, score FROM tracked_reports ORDER BY score") == [
        (0, 2),
        (world.alice.id, 5),
    ]
    assert await ranked(world) == [("alice", YESTERDAY, 5)]


async def test_a_moderator_assigns_names_one_after_another_and_puts_one_right(world, mod, activity):
    alice, bob = world.alice, world.bob
    await activity.recap(r"3/6: @A\_1: x", "4/6: @Bo B", "5/6: @Cy")
    await world.wait(days=1)
    await activity.recap("6/6: @Cy")
    screen = await mod.slash("moderate names")
    assert lines(screen) == [
        "Who is **Cy**? 2 results wait, up to Thu 1 Jan.",
        "-# 3 names wait, for up to 30 days.",
    ]
    screen = await pick(mod, await mod.click(screen, "Skip"), bob)
    assert lines(screen) == [
        rf"**A\_1\: x** is <@{bob.id}>: 1 result.",
        "",
        "Who is **Bo B**? 1 result waits, from Wed 31 Dec.",
        "-# 2 names wait, for up to 30 days.",
    ]
    screen = await mod.click(screen, "Change the last")
    assert (lines(screen), labels(screen)) == ([rf"**A\_1\: x** is <@{bob.id}>."], ["Skip", "Nobody"])
    await pick(mod, screen, alice)
    await world.wait(days=1)
    await activity.recap(r"2/6: @A\_1: x")
    assert await ranked(world) == [("alice", YESTERDAY, 3), ("alice", TODAY + 1, 2)]
    assert await mod.suggestions("moderate names", "name", "") == ["Cy", "Bo B", "A_1: x"]
    await mod.click(await mod.slash("moderate names", name="A_1: x"), "Nobody")
    assert await ranked(world) == []
    assert await world.count("players") == 0


async def test_the_name_just_changed_may_also_be_the_one_to_skip_to(world, mod, activity):
    await activity.playing("Al", world.alice)
    await activity.recap("3/6: @Al", "4/6: @Bo")
    screen = await mod.click(await mod.slash("moderate names", name="Al"), "Nobody")
    assert (lines(screen)[0], labels(screen)) == ("**Al** is nobody, and waits.", ["Skip", "Change the last"])


async def test_the_channel_is_told_once_that_a_name_has_begun_to_wait(world, mod, activity):
    await activity.playing("Al", world.alice)
    await activity.recap("3/6: @Al @everyone", "4/6: @Jo")
    await world.wait(days=1)
    await activity.recap("3/6: @Jo @Al")
    await activity.playing("Al", world.bob)
    assert said_by_the_bot(world) == [
        "-# I cannot match 2 names in the Wordle activity's recaps. "
        "A moderator has 30 days to say whose they are, with `/moderate names`.",
        "-# I cannot match 1 name in the Wordle activity's recaps. "
        "A moderator has 30 days to say whose it is, with `/moderate names`.",
    ]


async def test_a_name_that_was_given_to_one_who_opted_out_can_be_put_right(world, mod, activity):
    await opt_out(world.bob)
    await activity.recap("3/6: @Al")
    assert lines(await pick(mod, await mod.slash("moderate names"), world.bob))[:3] == [
        f"**Al** is <@{world.bob.id}>: 0 results.",
        "1 is deleted: that player has opted out, or their results were erased or removed.",
        "If that was a slip, use `/moderate names name: player:`, and then `/moderate import`.",
    ]
    await mod.slash("moderate names", name="@Al", player=world.alice)
    await run_import(mod)
    assert await ranked(world) == [("alice", YESTERDAY, 3)]


async def test_a_name_waits_only_so_long(world, mod, activity, monkeypatch):
    monkeypatch.setattr(sheet, "OPEN_DAYS", 1)
    await activity.recap("3/6: @Sam")
    await world.wait(hours=23)
    screen = await mod.slash("moderate names")
    assert lines(screen)[0] == "Who is **Sam**? 1 result waits, from Wed 31 Dec."
    await world.wait(hours=3)
    assert lines(await mod.slash("moderate names")) == [
        "No names are waiting. To change a match, use `/moderate names name:`."
    ]
    assert "Sam" not in str(await all_rows(world.database))


# Corrections


async def test_a_correction_and_a_removal_survive_an_import_until_they_are_restored(world, mod):
    alice, bob = world.alice, world.bob

    async def rule(player, **options):
        return text_of(await mod.slash("moderate result", player=player, **{"puzzle": TODAY} | options))

    await alice.say(paste(1, star="*"))
    await bob.say(paste(2))
    assert await rule(alice, score="X/6") == (
        rf"<@{alice.id}>: Wordle 1,657 (Thu 1 Jan) X/6\*, set by a moderator. "
        "`restore` goes back to what was posted."
    )
    await rule(bob, score="remove")
    await bob.say(paste(1))
    await run_import(mod)
    assert await ranked(world) == [("alice", TODAY, 7)]
    assert await rule(bob, hard=True) == "Choose a `score` too: they have no result on that puzzle."
    assert await rule(bob, puzzle=TODAY + 2, score="3/6") == "There is no such puzzle. Today's is 1,657."
    assert await rule(bob, score="restore") == f"<@{bob.id}>: Wordle 1,657 (Thu 1 Jan) 2/6, as posted."
    assert await ranked(world) == [("alice", TODAY, 7), ("bob", TODAY, 2)]
    assert (await mod.suggestions("moderate result", "puzzle", ""))[1] == "1657 · 2026-01-01"


# Opting out, erasing and removing


async def test_opting_out_deletes_results_everywhere_until_one_opts_in(world, mod, activity):
    alice, there = world.alice, world.elsewhere(world.alice)
    await world.bot.cogs["Tracking"].channels.start(Scope.of_server(there.channel.guild.id), there.channel.id)
    for place in (alice, there):
        await place.say(paste(3))
    await alice.say(paste(1, YESTERDAY))
    await mod.slash("moderate result", player=alice, puzzle=YESTERDAY, score="remove")
    await alice.play(2)
    answer = await opt_out(alice.in_dm())
    await alice.say(paste(4, TODAY + 1))
    await activity.recap("2/6: @alice")
    await run_import(mod)
    assert await world.database.read("SELECT ladder FROM results") == [("free",)]
    assert await world.database.read("SELECT source, score FROM tracked_reports") == [("moderator", 0)]
    assert await world.count("players") == 1
    await alice.in_dm().click(answer, "Opt in")
    await run_import(mod)
    assert await ranked(world) == [("alice", TODAY, 3), ("alice", TODAY + 1, 4)]


@pytest.mark.parametrize("how", ["erased", "removed"])
async def test_nothing_old_comes_back_but_what_is_played_later_counts(world, mod, activity, how):
    alice = world.alice
    await alice.say(paste(3))
    old_paste = alice.last_said
    await activity.recap("2/6: @Ally")
    if how == "erased":
        await erase(alice)
    else:
        await mod.click(await mod.slash("moderate remove", player=alice), "Remove")
    await run_import(mod)
    await count_mine(alice, old_paste)
    assert lines(await mod.slash("moderate names", name="Ally", player=alice))[1] == (
        "1 is deleted: that player has opted out, or their results were erased or removed."
    )
    await world.wait(days=1)
    await activity.recap("3/6: @alice")
    await run_import(mod)
    assert [await world.count(table) for table in ("tracked_reports", "results", "players")] == [0, 0, 0]
    assert "alice" not in str(await all_rows(world.database))
    await alice.say(paste(4, TODAY + 1))
    assert await ranked(world) == [("alice", TODAY + 1, 4)]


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
