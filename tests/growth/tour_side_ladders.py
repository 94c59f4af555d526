"""The tour's stops at the ladders of other games, and at an evasive race."""

from tests.growth.tour import stop


@stop
async def side_ladders(world):
    alice = world.alice
    for game in ("chess", "evasive", "quad-6"):
        await alice.slash("leaderboard", game=game)
    await alice.slash("leaderboard", game="double", hard=True)
    for variant in ("classic", "evasive"):
        for length in (4, 6, 7, 8):
            await alice.slash("wordle", pack="full", length=length, variant=variant)
            await alice.give_up()
    await alice.slash("stats")
    await world.bob.click(await alice.slash("race", variant="evasive"), "Join")
    for racer in (alice, world.bob):
        await racer.guess("abide")
    await world.wait(seconds=1)
