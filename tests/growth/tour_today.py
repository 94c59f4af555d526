"""The tour's stops at the Today post, reminders and their settings."""

from unittest.mock import patch

from tests.growth.tour import stop
from tests.growth.tour_app import without_the_bot


@stop
async def the_today_post(world):
    mod = world.mod
    await mod.slash("settings today")
    await mod.slash("settings today", channel=world.channel)
    with patch("cogs.today.today.MOST_NAMES", 1):
        for player in (world.alice, world.bob):
            await player.play(1, "daily")
    await world.wait(days=1)
    await mod.slash("settings today", off=True)


@stop
async def reminders(world):
    alice, bob, own = world.alice, world.bob, world.alice.in_dm()
    world.env.backend.edit_guild(world.server.id, {"name": "Guildle"})
    gone = world.server.create_text_channel("gone")
    hour = f"{(world.env.now().hour + 1) % 24:02}:00"
    [closed] = world.guests(1)
    for player in (alice, own, bob.at(gone), closed):
        await player.slash("preferences", reminder=hour)
    world.env.backend.delete_channel(gone.id)
    world.env.inject_error("POST", f"/channels/{closed.in_dm().channel.id}/messages", status=403, code=50007)
    with patch("cogs.preferences.reminders.MOST_UNANSWERED", 1):
        await world.wait(hours=1)
        await bob.play(1, "daily")
        await world.wait(days=1)
    for player in (alice, closed):
        await player.slash("preferences")
    for reminder in own.channel.history():
        await type(alice)(world, own.actor, own.channel).click(reminder, "Stop reminders")
    await bob.slash("preferences", reminder="off")


@stop
async def tracking_and_the_ladder_in_the_settings(world):
    await world.mod.slash("settings leaderboard", game="daily")
    await world.mod.slash("settings track", channel=world.channel)
    await world.restart(message_content=False)
    await world.mod.slash("settings show")
    await world.restart()
    with without_the_bot(world, has_commands=True):
        await world.mod.slash("help")
