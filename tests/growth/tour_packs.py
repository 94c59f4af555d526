"""The tour's stops for packs of mixed lengths, and for hints."""

from tests.growth.tour import stop


@stop
async def mixed_packs(world):
    alice, mod = world.alice, world.mod
    await mod.slash("moderate block", word="ox")
    await mod.upload("\n".join(["crane", *["abc"] * 12_001]))
    preview = await mod.upload("word,definition\nzzz,1\nzzzz,2\ncrane,3\nbirds,4")
    await mod.click(preview, "Keep all 4")
    await mod.slash("packs show", name="mine")
    await mod.slash("moderate block", word="zzzz")
    for options in ({"length": 4}, {"length": 6}, {"variant": "quad"}):
        await alice.slash("wordle", pack="mine", **options)
    await alice.click(await alice.slash("wordle", pack="mine", variant="double"), "Hint")
    world.keep_old_boards()
    unranked = await world.bob.slash("wordle", pack="mine")
    await world.bob.slash("wordle", pack="classic")
    await world.bob.click(unranked, "Hint")


@stop
async def a_pack_too_small_to_spare_the_dailys_word(world):
    mod = world.mod
    await mod.click(await mod.upload("crane\nbirds"), "Keep")
    await mod.slash("settings pack", name="mine")
    await world.alice.slash("daily")
    await world.bob.slash("wordle", variant="double")
