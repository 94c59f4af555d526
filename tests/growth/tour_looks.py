"""The tour's stops for how the variants look."""

from tests.growth.tour import STOPS_WITH_TILES, stop
from tests.world import MISSES


@stop
async def several_boards(world):
    alice, bob = world.alice, world.bob
    await world.moderator().slash("settings pack", name="full")
    world.picker.queued += ["CRANE", "BLIMP", "CLAMP", "ABIDE"]
    await alice.slash("coop", variant="quad")
    await alice.guess("crane", MISSES[0])
    await bob.slash("wordle", variant="evasive")


STOPS_WITH_TILES.append(several_boards)
