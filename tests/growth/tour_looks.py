"""The tour's stops for how the variants look."""

from tests.growth.tour import stop
from tests.world import MISSES


@stop
async def several_boards(world):
    alice, bob = world.alice, world.bob
    world.picker.queued += ["CRANE", "BLIMP", "CLAMP", "ABIDE"]
    await alice.slash("coop", pack="full", variant="quad")
    await alice.guess("crane", MISSES[0])
    await bob.slash("wordle", pack="full", variant="evasive")
