"""/moderate import. Long histories and crashes are in tests/process/test_importing.py."""

import discord
import pytest

from bot.delivery.budget import Priority
from tests.world import labels, lines, text_of

TODAY = 1657  # the puzzle of 1 January 2026, when simcord's clock starts
OPTING_OUT = "-# Only names, scores and squares are kept. To be left out, use `/privacy tracking`."
TRACK = "`/settings track` counts new ones as they are posted."
HISTORY = "GET", "/channels/*/messages"


def paste(guesses, puzzle=TODAY):
    return f"Wordle {puzzle:,} {guesses}/6\n\n" + "⬛🟨⬛⬛🟩\n" * (guesses - 1) + "🟩🟩🟩🟩🟩"


def notices(channel):
    return [one for one in channel.history() if text_of(one).startswith(("**Wordle", "**Importing"))]


def notice(channel):
    return notices(channel)[-1]


async def scores(world):
    rows = await world.database.read("SELECT user_id, guesses FROM results ORDER BY user_id, day")
    return [tuple(row) for row in rows]


async def undo(moderator, message, label="Undo"):
    return await moderator.click(await moderator.click(message, label), "Remove")


async def start_and_stall(world, moderator, **options):
    """Discord fails, so the import waits a minute to try again."""
    world.env.inject_error(*HISTORY, status=503)
    return await moderator.slash("moderate import", **options)


async def leave_rows(world, subject):
    """A stopped import, which keeps its cursor. Neither table holds anything about a person."""
    moderator = world.moderator()
    await moderator.click(await start_and_stall(world, moderator), "Stop")


@pytest.fixture
def mod(world):
    return world.moderator()


async def test_an_import_says_that_it_ran_and_what_it_found(world, mod):
    for text in paste(4), paste(1), paste(2, TODAY - 5), "I got Wordle 200 X/6 today", "morning":
        await world.alice.say(text)
    await world.wait(days=1)
    await world.bob.say(paste(3, TODAY + 1))
    answer = await mod.slash("moderate import")
    assert answer.ephemeral
    assert lines(notice(world.channel)) == [
        "**Wordle results imported**",
        "6 messages read",
        "2 new results · 2 players",
        "1 Jan 2026 to 2 Jan 2026",
        "**Skipped**",
        "Counted already: 1",
        "Not posted within a day: 1",
        "Without a grid: 1",
        "See `/leaderboard game:nyt`.",
        TRACK,
        OPTING_OUT,
    ]
    assert await scores(world) == [(world.alice.id, 4), (world.bob.id, 3)]


async def test_running_it_again_changes_nothing_and_undoing_that_removes_nothing(world, mod):
    await world.alice.say(paste(4))
    await mod.slash("moderate import")
    await mod.slash("moderate import")
    again = notice(world.channel)
    assert lines(again)[2:5] == ["No new results", "**Skipped**", "Counted already: 1"]
    assert lines(await undo(mod, again)) == ["Removed 0 imported results."]
    assert await scores(world) == [(world.alice.id, 4)]


async def test_undoing_leaves_what_was_tracked_live(world, mod):
    await world.alice.say(paste(4))
    await world.bob.say(paste(5))
    await mod.slash("settings track")
    await world.bob.say(paste(2))
    await mod.slash("moderate import")
    assert await scores(world) == [(world.alice.id, 4), (world.bob.id, 5)]
    question = await mod.click(notice(world.channel), "Undo")
    assert lines(question) == [
        f"Remove the 1 result that the import of <#{world.channel.id}> added? All others stay."
    ]
    assert lines(await mod.click(question, "Remove")) == ["Removed 1 imported result."]
    assert await scores(world) == [(world.bob.id, 2)]
    undone = notice(world.channel)
    assert (lines(undone)[0], labels(undone)) == ("**Wordle import undone**", [])
    assert await world.count("imports") == 0


async def test_an_import_whose_summary_is_deleted_can_be_undone_from_the_list(world, mod):
    assert lines(await mod.slash("moderate imports"))[0].startswith("Nothing has been imported here.")
    await world.alice.say(paste(4))
    for _ in range(6):
        await mod.slash("moderate import")
    world.env.backend.delete_message(world.channel.id, notices(world.channel)[0].id)
    oldest = await mod.click(await mod.slash("moderate imports"), "Next")
    assert lines(oldest) == [f"6. <#{world.channel.id}> · <t:1767225600:R> · 1 result"]
    assert lines(await undo(mod, oldest, "Undo 6")) == ["Removed 1 imported result."]
    assert lines(await mod.click(oldest, "Undo 6")) == ["That import has been undone."]
    assert await scores(world) == []


async def test_an_undo_that_is_cut_short_is_finished(world, mod, caplog):
    await world.alice.say(paste(4))
    await mod.slash("moderate import")

    intake = world.bot.cogs["Tracking"].intake

    async def fail_once(*_):
        del intake.undo
        raise OSError("disk full")

    intake.undo = fail_once
    await undo(mod, notice(world.channel))
    assert "disk full" in caplog.text
    caplog.clear()
    assert (await scores(world), await world.count("imports")) == ([], 0)


async def test_it_can_be_stopped_and_continued_but_only_by_a_moderator(world, mod):
    await world.alice.say(paste(4))
    await start_and_stall(world, mod)
    assert (await world.bob.click(notice(world.channel), "Stop")).ephemeral
    assert labels(notice(world.channel)) == ["Stop"]
    await mod.click(notice(world.channel), "Stop")
    await world.wait(minutes=5)
    assert lines(notice(world.channel))[:3] == [
        "**Wordle import stopped**",
        "A moderator stopped it.",
        "No new results",
    ]
    await mod.click(notice(world.channel), "Continue")
    assert lines(notice(world.channel))[0] == "**Wordle results imported**"
    assert await scores(world) == [(world.alice.id, 4)]


async def test_a_server_has_one_at_a_time(world, mod):
    await start_and_stall(world, mod)
    refusal = await mod.slash("moderate import", channel=world.server.create_text_channel("other"))
    assert lines(refusal) == ["An import is under way in this server. Wait for it to end, or stop it."]
    assert lines(await mod.click(refusal, "Stop")) == [
        "That import is not running now. Its notice says what it found."
    ]
    assert lines(notice(world.channel))[0] == "**Wordle import stopped**"


async def test_it_goes_on_after_a_restart_long_after_its_token_has_expired(world, mod):
    await world.alice.say(paste(4))
    await start_and_stall(world, mod)
    await world.be_down_until("2026-01-03T12:00")
    assert lines(notice(world.channel))[:3] == [
        "**Wordle results imported**",
        "1 message read",
        "1 new result · 1 player",
    ]


@pytest.mark.parametrize("fate", ["deleted", "capped"])
async def test_a_notice_that_cannot_be_edited_is_followed_by_a_summary(world, mod, fate):
    await world.alice.say("morning")
    await start_and_stall(world, mod)
    first = notice(world.channel)
    if fate == "deleted":
        world.env.backend.delete_message(world.channel.id, first.id)
    else:
        world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046, times=None)
    await world.wait(minutes=1)
    summaries = [lines(one) for one in notices(world.channel) if one.id != first.id]
    assert summaries == [
        ["**Wordle results imported**", "1 message read", "No new results", TRACK, OPTING_OUT]
    ]


async def test_a_private_channel_is_only_for_those_who_can_read_it_and_keeps_its_summary(world, mod):
    def private(**allowed):
        return world.server.create_text_channel(
            "private", overwrites={mod.actor: discord.PermissionOverwrite(**allowed)}
        )

    unreadable = private(read_message_history=False)
    expected = [f"You cannot import <#{unreadable.id}>: you may not read its history."]
    assert lines(await mod.slash("moderate import", channel=unreadable)) == expected
    assert lines(await mod.at(unreadable).slash("moderate import")) == expected
    assert notices(unreadable) == []
    channel = private(view_channel=True)
    await world.alice.at(channel).say(paste(4))
    await mod.slash("moderate import", channel=channel)
    assert (lines(notice(channel))[2], world.public_text()) == ("1 new result · 1 player", "")


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("view_channel", "View Channel"),
        ("read_message_history", "Read Message History"),
        ("send_messages", "Send Messages"),
    ],
)
async def test_it_says_which_permission_it_lacks(world, mod, flag, name):
    channel = world.channel_denying_bot(**{flag: False})
    expected = [f"I cannot import <#{channel.id}>: I lack {name} there."]
    assert lines(await mod.slash("moderate import", channel=channel)) == expected
    assert lines(await mod.at(channel).slash("moderate import")) == expected


async def test_it_says_that_it_lacks_the_intent(world, mod):
    await world.restart(message_content=False)
    assert lines(await mod.slash("moderate import"))[0].startswith(
        "I cannot read old messages without the Message Content intent."
    )


async def test_nothing_is_read_if_the_channel_cannot_be_told(world, mod):
    await world.alice.say(paste(4))
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=160005)
    assert lines(await mod.slash("moderate import")) == [
        f"I read nothing, since I could not post in <#{world.channel.id}> to say that it is being imported."
    ]
    assert (await scores(world), await world.count("imports")) == ([], 0)


async def test_a_thread_can_be_imported_but_a_private_one_only_from_inside(world, mod):
    channel = world.bot.get_channel(world.channel.id)
    for kind in discord.ChannelType.public_thread, discord.ChannelType.private_thread:
        thread = await channel.create_thread(name=kind.name, type=kind)
        await thread.add_user(mod.actor)
    public, private = world.channel.threads
    await world.alice.at(public).say(paste(4))
    await mod.slash("moderate import", channel=public)
    assert lines(notice(public))[2] == "1 new result · 1 player"
    assert lines(await mod.slash("moderate import", channel=private)) == [
        "To import a private thread, use this command in it."
    ]


async def test_those_who_opted_out_erased_their_data_or_were_removed_stay_out(world, mod):
    carol, dave = world.join("carol"), world.join("dave")
    for person in world.alice, world.bob, carol, dave:
        await person.say(paste(4))
    await mod.slash("moderate import")
    await world.alice.click(await world.alice.slash("privacy tracking"), "Opt out")
    await world.bob.click(await world.bob.slash("privacy erase"), "Erase")
    await mod.click(await mod.slash("moderate remove", player=carol), "Remove")
    await mod.slash("moderate import")
    assert lines(notice(world.channel))[2:6] == [
        "No new results",
        "**Skipped**",
        "Counted already: 1",
        "Opted out or removed: 3",
    ]
    assert await scores(world) == [(dave.id, 4)]


async def test_only_its_first_notice_takes_a_request_that_is_not_spare(world, mod, monkeypatch):
    await world.alice.say(paste(4))
    budget, priorities = world.bot.requests.budget, []
    ask = budget.ask
    monkeypatch.setattr(budget, "ask", lambda rank, **more: priorities.append(rank) or ask(rank, **more))
    await mod.slash("moderate import")
    assert priorities == [Priority.POST, Priority.SPARE, Priority.SPARE]
