"""The tour's stops at tracking."""

from tests.cogs.tracked import Activity, count_mine, opt_out, paste, pick, today_in
from tests.growth.tour import stop


@stop
async def tracking_channels(world):
    mod, alice = world.mod, world.alice
    await alice.say(paste(3, today_in(world)))
    await count_mine(alice, alice.last_said)
    await mod.slash("settings track", channel=world.channel, off=True)
    await mod.slash("settings track", channel=world.channel_denying_bot(view_channel=False))
    await mod.slash("settings track", channel=world.channel_denying_bot(add_reactions=False))
    await mod.at(world.server.create_stage_channel("stage")).slash("settings track")
    await mod.slash("settings track")
    await world.restart(message_content=False)
    await mod.slash("settings track")
    await count_mine(alice, alice.last_said)
    await mod.slash("settings track", off=True)
    await world.restart()


@stop
async def counting_and_correcting_pastes(world):
    mod, alice, today = world.mod, world.alice, today_in(world)
    await mod.slash("settings track")
    ace = paste(1, today)
    for text in (
        *(ace, "good morning", paste(1, today - 9), f"Archive May 1, 2025\n{ace}", f">>> {ace}"),
        *(ace.replace(" ", " #", 1), "Wordle 5 3/6", ace.replace("1/6", "2/6"), f"{ace}\n{paste(2, today)}"),
    ):
        await alice.say(text)
        await count_mine(alice, alice.last_said)
    for options in ({}, {"score": "2/6"}, {"score": "remove"}, {"hard": True}):
        await mod.slash("moderate result", player=alice, puzzle=today, **options)
    await mod.slash("moderate result", player=alice, puzzle=today - 1)
    await mod.slash("moderate result", player=alice, puzzle=today + 9)
    await mod.slash(
        "moderate result",
        player=world.server.add_member(world.env.create_user("guest", bot=True)),
        puzzle=today,
    )
    await alice.say(ace)
    await count_mine(alice, alice.last_said)
    opted_out = await opt_out(alice)
    await count_mine(alice, alice.last_said)
    await mod.slash("moderate result", player=alice, puzzle=today, score="1/6")
    await alice.click(opted_out, "Opt in")


@stop
async def assigning_names(world):
    mod, alice, bob, activity = world.mod, world.alice, world.bob, Activity(world)
    await mod.slash("settings track")
    await mod.slash("moderate names")
    await mod.slash("moderate names", name="guest")
    await mod.slash("moderate names", player=bob)
    for player in (alice, bob):
        await player.say(paste(3, today_in(world)))
        await activity.playing("guest", player)
    await activity.recap("3/6: @guest", "4/6: @spare", f"5/6: <@{alice.id}>")
    screen = await pick(mod, await mod.slash("moderate names"), bob)
    await mod.click(await mod.click(screen, "Change the last"), "Nobody")
    await mod.slash("moderate names", name="guest", player=alice)
    await opt_out(bob)
    for name in ("guest", "spare"):
        await mod.slash("moderate names", name=name, player=bob)
