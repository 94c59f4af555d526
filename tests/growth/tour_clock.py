"""The tour's stops for a recap of tracked results."""

from datetime import timedelta

from engine.tracking.numbers import puzzle_on
from tests.growth.tour import stop


@stop
async def recap_of_tracked_results(world):
    mod, today = world.moderator(), world.env.now().date()
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings track", channel=world.channel)
    await mod.slash("settings leaderboard", game="nyt")
    await world.alice.slash("daily")  # whose board says where the Today post is
    await world.alice.say(f"Wordle {puzzle_on(today)} 1/6\n\n🟩🟩🟩🟩🟩")
    await world.wait_until(f"{today + timedelta(7 - today.weekday())} 09:01")  # Monday's names the champion
