"""The tour's stops at the limits on heavy work."""

from unittest.mock import patch

from engine.word_file import UPLOAD_ROOM
from tests.growth.tour import stop


@stop
async def limits_on_heavy_work(world):
    alice, mod, cogs = world.alice, world.mod, world.bot.cogs
    async with cogs["Privacy"].players.export(alice.id):
        await alice.slash("privacy export")
    async with cogs["Privacy"].players._erasing.of(alice.id):
        await alice.click(await alice.slash("privacy erase"), "Erase")

    await mod.upload("crane\n" * (UPLOAD_ROOM.rows + 1))
    async with cogs["PacksCommands"].uploads._turns.take(mod.id):
        await mod.upload("crane")

    await alice.play(1)
    with patch.object(cogs["Coach"].coaching._turns, "_per_user", 0):
        await alice.slash("review")
