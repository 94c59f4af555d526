"""The tour's stops at /moderate import."""

from unittest.mock import patch

import discord

from cogs.tracking.importing.history import History, Unreadable
from db.tracking.imports import State
from engine.tracking.activity import ACTIVITY_ID, DELETED_USER_ID
from engine.tracking.numbers import puzzle_on
from tests.cogs.test_imports import paste, start_and_stall
from tests.growth.tour import stop


def post_as_the_activity(world, text):
    with patch.object(world.env.backend, "snowflake", return_value=ACTIVITY_ID):
        world.env.create_user("Wordle", bot=True)
    world.env.backend.create_message(world.channel.id, ACTIVITY_ID, text, broadcast=False)


def notice_in(channel):
    return [message for message in channel.history() if not message.flags.ephemeral][-1]


@stop
async def importing(world):
    mod, alice = world.mod, world.alice
    await mod.slash("moderate imports")
    await world.wait(hours=(22 - world.env.now().hour) % 24)  # when a recap's day is unclear
    today = puzzle_on(world.env.now().date())
    ace = paste(1, today)
    for text in (
        *(paste(3, today - 1), paste(4, today), ace, paste(1, today - 9), f"Archive May 1, 2025\n{ace}"),
        *(f">>> {ace}", ace.replace(" ", " #", 1), "Wordle 5 3/6", ace.replace("1/6", "2/6")),
        f"{ace}\n{paste(2, today)}",
    ):
        await alice.say(text)
    await world.bob.say(ace)
    with patch.object(world.env.backend, "snowflake", return_value=DELETED_USER_ID):
        world.env.create_user("Deleted User")
    world.env.backend.create_message(world.channel.id, DELETED_USER_ID, ace, broadcast=False)
    await world.bob.click(await world.bob.slash("privacy erase"), "Erase")
    post_as_the_activity(world, "Nobody got yesterday's Wordle")
    post_as_the_activity(world, "Your group is on a 1 day streak!\n3/6: @guest")
    await mod.click(await mod.slash("moderate season"), "Start")

    await start_and_stall(world, mod)
    await mod.slash("moderate imports")
    await mod.click(await mod.slash("moderate import"), "Stop")
    await mod.click(notice_in(world.channel), "Continue")
    listing = await mod.slash("moderate imports")
    await mod.click(await mod.click(listing, "Undo 1"), "Remove")
    await mod.click(listing, "Undo 1")


@stop
async def imports_that_cannot_be_made(world):
    mod, other = world.mod, world.server.create_text_channel("other")
    hidden = {mod.actor: discord.PermissionOverwrite(read_message_history=False)}
    await mod.slash("moderate import", channel=world.server.create_text_channel("hidden", overwrites=hidden))
    await mod.slash("moderate import", channel=world.channel_denying_bot(read_message_history=False))
    await (await world.bot.get_channel(other.id).create_thread(name="ours")).add_user(mod.actor)
    await mod.slash("moderate import", channel=other.threads[0])
    world.env.inject_error("POST", f"/channels/{other.id}/messages", status=403)
    await mod.slash("moderate import", channel=other)
    with patch.object(History, "page", side_effect=Unreadable(State.NO_INTENT)):
        await mod.slash("moderate import")

    await start_and_stall(world, mod, channel=other)
    world.env.backend.delete_channel(other.id)
    await world.wait(minutes=1)
    await mod.slash("moderate imports")
