"""The tour's stops for a game's options and the daily's length."""

from dataclasses import replace

from engine.packs import Pack
from tests.growth.tour import stop


@stop
async def game_options(world):
    alice, bob = world.alice, world.bob
    await alice.slash("wordle", pack="rhymes", variant="double", hard=True)
    await alice.slash("coop")
    await bob.slash("coop")
    await bob.guess("birds")
    await alice.slash("coop", length=6)


@stop
async def length_of_the_daily(world):
    mixed = Pack("spare", {"CAT": "", "GIRAFFE": ""})
    await world.restart(replace(world.words, packs={**world.words.packs, "spare": mixed}))
    moderator = world.moderator()
    await moderator.slash("settings daily", length=5)
    await moderator.slash("settings pack", name="spare")


@stop
async def a_letter_that_is_needed_twice(world):
    world.picker.queued.append("VERSE")
    await world.alice.slash("wordle", pack="full", hard=True)
    await world.alice.guess("elder", "crane")
