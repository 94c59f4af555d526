"""The tour's stops for the Times' ladder, hard mode and seasons."""

from tests.cogs.ladders import end_season, track
from tests.growth.tour import stop


@stop
async def ladders(world):
    alice, mod = world.alice, world.mod
    await alice.slash("leaderboard", game="nyt")
    await track(world, alice, 3, 4, hard=True)
    await alice.slash("stats")
    for guest in world.guests(6):
        await guest.play(1)
    await alice.play(2)
    await alice.slash("stats")
    await alice.slash("leaderboard", game="nyt", hard=True)
    await end_season(mod)
    await mod.slash("leaderboard", season=1)
    await mod.slash("leaderboard", season=1, game="daily")
    for options in ({"season": 3}, {"season": 1, "period": "week"}, {"season": 1, "by": "streak"}):
        await alice.slash("leaderboard", **options)
