"""/moderate import. Long histories and crashes are in tests/process/test_importing.py."""

import re

import discord
import pytest

from bot.state import timers
from bot.ui.actions import IMPORT
from bot.ui.message import Button, Message
from tests.cogs.tracked import TODAY, erase, fail_writes, opt_out, paste, remove
from tests.world import labels, text_of

HISTORY = "GET", "/channels/*/messages"


def notices(channel):
    return [one for one in channel.history() if one.author.bot and not one.flags.ephemeral]


def notice(channel):
    return notices(channel)[-1]


def numbers(message):
    return [int(number) for number in re.findall(r"\d+", re.sub("<.*?>", "", text_of(message)))]


async def scores(world):
    rows = await world.database.read("SELECT user_id, guesses FROM results ORDER BY user_id, day")
    return [tuple(row) for row in rows]


async def undo(moderator, message, label="Undo"):
    return await moderator.click(await moderator.click(message, label), "Undo")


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
    # Messages, results, players, the two dates, and one each of known, late and without a grid.
    assert numbers(notice(world.channel)) == [6, 2, 2, 1, 2026, 2, 2026, 1, 1, 1]
    assert "/privacy tracking" in text_of(notice(world.channel))
    assert await scores(world) == [(world.alice.id, 4), (world.bob.id, 3)]


async def test_running_it_again_changes_nothing_and_undoing_that_removes_nothing(world, mod):
    await world.alice.say(paste(4))
    await mod.slash("moderate import")
    await mod.slash("moderate import")
    again = notice(world.channel)
    assert numbers(await undo(mod, again)) == [0]
    assert await scores(world) == [(world.alice.id, 4)]


async def test_undoing_leaves_what_was_tracked_live(world, mod):
    await world.alice.say(paste(4))
    await world.bob.say(paste(5))
    await world.wait(seconds=2)
    await mod.slash("settings track")
    await world.bob.say(paste(2))
    await mod.slash("moderate import")
    assert await scores(world) == [(world.alice.id, 4), (world.bob.id, 5)]
    question = await mod.click(notice(world.channel), "Undo")
    assert numbers(question) == numbers(await mod.click(question, "Undo")) == [1, 1]  # added and changed
    assert await scores(world) == [(world.bob.id, 2)]
    assert labels(notice(world.channel)) == []
    assert await world.count("imports") == 0


async def test_an_import_whose_summary_is_deleted_can_be_undone_from_the_list(world, mod):
    assert labels(await mod.slash("moderate imports")) == []
    await world.alice.say(paste(4))
    for _ in range(2):
        await mod.slash("moderate import")
    world.env.backend.delete_message(world.channel.id, notices(world.channel)[0].id)
    listing = await mod.slash("moderate imports")
    assert numbers(listing) == [1, 0, 2, 1]  # each one's place, and its new results
    await undo(mod, listing, "Undo 2")
    assert labels(await mod.click(listing, "Undo 2")) == []
    assert await scores(world) == []


async def test_another_feature_can_offer_the_import_of_a_channel(world, mod):
    other = world.server.create_text_channel("other")
    await world.alice.at(other).say(paste(4))
    offer = Message("Import?", (Button("Import", IMPORT.on(other.id)),))
    await world.as_the_bot(world.bot.outbox.post(world.channel.id, offer, nonce=1))
    await world.bob.click(notice(world.channel), "Import")
    assert await scores(world) == []
    await mod.click(notice(world.channel), "Import")
    assert await scores(world) == [(world.alice.id, 4)]


async def test_an_undo_that_is_cut_short_is_finished(world, mod, monkeypatch, caplog):
    monkeypatch.setattr(timers, "RETRY_SECONDS", 120)  # simcord would sit out a shorter wait
    await world.alice.say(paste(4))
    await mod.slash("moderate import")
    with monkeypatch.context() as killed:
        fail_writes(world, killed, after=1)
        await undo(mod, notice(world.channel))
    caplog.clear()
    assert await scores(world) == [(world.alice.id, 4)]
    await world.restart()
    assert (await scores(world), await world.count("imports")) == ([], 0)


async def test_it_can_be_stopped_and_continued_but_only_by_a_moderator(world, mod):
    await world.alice.say(paste(4))
    await start_and_stall(world, mod)
    assert (await world.bob.click(notice(world.channel), "Stop")).ephemeral
    assert labels(notice(world.channel)) == ["Stop"]
    await mod.click(notice(world.channel), "Stop")
    await world.wait(minutes=5)
    assert (labels(notice(world.channel)), await scores(world)) == (["Continue", "Undo"], [])
    await mod.click(notice(world.channel), "Continue")
    assert labels(notice(world.channel)) == ["Undo"]
    assert await scores(world) == [(world.alice.id, 4)]


async def test_a_server_has_one_at_a_time(world, mod):
    await start_and_stall(world, mod)
    refusal = await mod.slash("moderate import", channel=world.server.create_text_channel("other"))
    await mod.click(refusal, "Stop")
    assert (labels(notice(world.channel)), await world.count("imports")) == (["Continue", "Undo"], 1)


async def test_it_goes_on_after_a_restart_long_after_its_token_has_expired(world, mod):
    await world.alice.say(paste(4))
    await start_and_stall(world, mod)
    await world.be_down_until("2026-01-03T12:00")
    assert (labels(notice(world.channel)), await scores(world)) == (["Undo"], [(world.alice.id, 4)])


async def test_it_finishes_although_its_notice_is_deleted(world, mod):
    await world.alice.say(paste(4))
    await start_and_stall(world, mod)
    world.env.backend.delete_message(world.channel.id, notice(world.channel).id)
    await world.wait(minutes=1)
    assert await scores(world) == [(world.alice.id, 4)]
    assert await world.count("timers WHERE kind = 'import'") == 0


async def test_a_private_channel_is_only_for_those_who_can_read_it_and_keeps_its_summary(world, mod):
    def private(**allowed):
        return world.server.create_text_channel(
            "private", overwrites={mod.actor: discord.PermissionOverwrite(**allowed)}
        )

    unreadable = private(read_message_history=False)
    await mod.slash("moderate import", channel=unreadable)
    await mod.at(unreadable).slash("moderate import")
    assert notices(unreadable) == []
    channel = private(view_channel=True)
    await world.alice.at(channel).say(paste(4))
    await mod.slash("moderate import", channel=channel)
    assert (labels(notice(channel)), world.public_text(), len(await scores(world))) == (["Undo"], "", 1)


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
    assert name in text_of(await mod.slash("moderate import", channel=channel))
    assert name in text_of(await mod.at(channel).slash("moderate import"))


async def test_it_says_that_it_lacks_the_intent(world, mod):
    await world.restart(message_content=False)
    assert "Message Content" in text_of(await mod.slash("moderate import"))


async def test_an_import_stops_if_the_intent_is_lost_and_can_continue_once_it_is_back(world, mod):
    await world.alice.say(paste(4))
    await start_and_stall(world, mod)
    await world.restart(message_content=False)
    await world.wait(minutes=1)
    assert "Message Content" in text_of(notice(world.channel))
    await world.restart()
    await mod.click(notice(world.channel), "Continue")
    assert await scores(world) == [(world.alice.id, 4)]


async def test_nothing_is_read_if_the_channel_cannot_be_told(world, mod):
    await world.alice.say(paste(4))
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=160005)
    await mod.slash("moderate import")
    assert (await scores(world), await world.count("imports")) == ([], 0)


async def test_a_thread_can_be_imported_but_a_private_one_only_from_inside(world, mod):
    channel = world.bot.get_channel(world.channel.id)
    for kind in discord.ChannelType.public_thread, discord.ChannelType.private_thread:
        thread = await channel.create_thread(name=kind.name, type=kind)
        await thread.add_user(mod.actor)
    public, private = world.channel.threads
    await world.alice.at(public).say(paste(4))
    await mod.slash("moderate import", channel=public)
    await world.bob.at(public).say(paste(5))
    await mod.slash("moderate import", channel=private)
    assert (await scores(world), await world.count("imports")) == ([(world.alice.id, 4)], 1)


async def test_those_who_opted_out_erased_their_data_or_were_removed_stay_out(world, mod):
    carol, dave = world.join("carol"), world.join("dave")
    for person in world.alice, world.bob, carol, dave:
        await person.say(paste(4))
    await mod.slash("moderate import")
    await opt_out(world.alice)
    await erase(world.bob)
    await remove(mod, carol)
    await mod.slash("moderate import")
    assert numbers(notice(world.channel))[-2:] == [1, 3]  # known, and excluded
    assert await scores(world) == [(dave.id, 4)]
