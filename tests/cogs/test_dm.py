"""Typing a server's private game in a DM."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.ui import actions
from tests.cogs.reading import streaks
from tests.world import labels, lines, rows, text_of


async def bring_to_dm(world, person, command="daily", **options):
    """The server's board, and the DM."""
    shown = await person.slash(command, **options)
    board = person.sequels[-1] if command == "race" else shown
    await person.click(board, "Play in DM")
    return board, person.in_dm()


def reminder_for(world, dm):
    button = {
        "type": 2,
        "style": 1,
        "label": "Play",
        "custom_id": actions.PLAY_DAILY_IN_DM.on(world.server.id),
    }
    backend = world.env.backend
    backend.create_message(
        dm.channel.id, backend.bot_user.id, "!", components=[{"type": 1, "components": [button]}]
    )
    return dm.channel.last_message


async def results(world):
    return await world.database.read("SELECT scope, ladder, won FROM results")


@pytest.mark.parametrize(("command", "options"), [("daily", {}), ("race", {}), ("wordle", {"private": True})])
async def test_a_private_board_is_played_by_typing_in_a_dm(world, command, options):
    _, dm = await bring_to_dm(world, world.alice, command, **options)
    sent = dm.channel.last_message
    assert world.server.name in text_of(sent)
    assert "Play in DM" not in labels(sent)
    await world.restart()
    assert len(rows(await dm.say("sorry"))) == 1
    assert rows(await dm.say("abide"))[-1] == "GGGGG"
    assert "SORRY" not in world.public_text()


async def test_the_answer_links_to_the_board(world):
    answer = await world.alice.click(await world.alice.slash("daily"), "Play in DM")
    dm = world.alice.in_dm().channel
    assert (answer.ephemeral, f"/@me/{dm.id}/{dm.last_message.id}" in answer.content) == (True, True)


async def test_it_is_still_the_servers_game(world):
    alice, mod = world.alice, world.moderator()
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings channels", add=world.channel)
    board, dm = await bring_to_dm(world, alice)
    await dm.say("birds")
    await alice.guess("lamps")
    await alice.submit(await alice.click(board, "Guess"), "cakes")
    await dm.guess("hours")
    won = await dm.say("abide")
    assert (len(rows(won)), await results(world)) == (5, [(world.server.id, "daily", True)])
    assert streaks(won) == (1, 1)
    await world.wait(minutes=2)
    assert "alice" in world.public_text(), "the Today post"
    assert "alice" in text_of(await dm.click(won, "All boards"))
    assert labels(await dm.click(won, "Review"))


async def test_its_deadline_holds(world):
    _, dm = await bring_to_dm(world, world.alice, "race")
    await world.wait(minutes=11)
    await dm.say("abide")
    assert await world.count("guesses") == 0


async def test_a_word_goes_to_the_board_that_came_last(world):
    other = world.elsewhere(world.alice)
    _, dm = await bring_to_dm(world, world.alice)
    await bring_to_dm(world, other)
    assert "Another" in text_of(await dm.say("abide"))
    assert world.server.name in text_of(await dm.say("birds"))
    assert world.server.name in text_of(await dm.slash("giveup"))
    assert world.server.name not in text_of(await dm.slash("wordle")), "that is the player's own"
    assert len(rows(await dm.say("lamps"))) == 1


async def test_a_game_that_was_not_brought_there_takes_no_word_from_a_dm(world):
    await world.alice.slash("daily")
    assert labels(await world.alice.in_dm().say("crane")) == ["Play"]
    assert await world.count("guesses") == 0


async def test_closed_dms_leave_the_board_as_it_was(world):
    alice = world.alice
    board = await alice.slash("daily")
    before = lines(board)
    world.env.inject_error("POST", f"/channels/{alice.in_dm().channel.id}/messages", status=403, code=50007)
    refusal = await alice.click(board, "Play in DM")
    assert (refusal.ephemeral, "/@me/" in refusal.content, lines(board)) == (True, False, before)
    assert await world.database.read_column("SELECT in_dm FROM seats") == [False]


async def test_share_posts_in_the_server_once(world):
    _, dm = await bring_to_dm(world, world.alice)
    won = await dm.say("abide")
    await dm.click(won, "Share")
    assert (world.public_text().count("1/6"), "ABIDE" in world.public_text()) == (1, False)
    assert await world.database.read_column("SELECT shared FROM games") == [True]


@pytest.mark.parametrize("why", ["muted", "left", "no game channel"])
async def test_share_gives_a_copy_to_a_player_who_may_no_longer_post(world, why):
    alice = world.alice
    _, dm = await bring_to_dm(world, alice)
    won = await dm.say("abide")
    if why == "left":
        world.server.remove_member(alice.actor)
    elif why == "muted":
        world.env.backend.set_overwrite(world.channel.id, muting(alice))
    else:
        await world.moderator().slash("settings channels", add=world.server.create_text_channel("other"))
    await world.env.settle()
    await dm.click(won, "Share")
    assert "1/6" not in world.public_text()
    assert "1/6" in dm.sequels[-1].content


def muting(person):
    return Overwrite(person.id, 1, 0, discord.Permissions(send_messages=True).value)


async def test_play_again_starts_another_of_the_servers_games(world):
    _, dm = await bring_to_dm(world, world.alice, "wordle", private=True)
    await dm.click(await dm.say("abide"), "Play again")
    await dm.say("abide")
    assert await results(world) == [(world.server.id, "free", True)] * 2


async def test_a_reminders_button_opens_the_daily_in_the_dm(world):
    dm = world.alice.in_dm()
    assert world.server.name in text_of(await dm.click(reminder_for(world, dm), "Play"))
    await dm.say("abide")
    assert await results(world) == [(world.server.id, "daily", True)]


async def test_yesterdays_board_leads_to_the_servers_word_of_today(world):
    await world.wait_until("2026-01-01 23:50")
    _, dm = await bring_to_dm(world, world.alice)
    await world.wait(minutes=20)
    await dm.click(await dm.say("abide"), "Play")
    await dm.say("abide")
    assert await results(world) == [(world.server.id, "daily", True)] * 2


async def test_someone_who_has_left_cannot_start_the_daily(world):
    dm = world.alice.in_dm()
    world.server.remove_member(world.alice.actor)
    await world.env.settle()
    await dm.click(reminder_for(world, dm), "Play")
    assert await world.count("games") == 0
