"""The tour's stops for the server's language, and for packs in others."""

from tests.growth import tour
from tests.growth.tour import stop

tour.WORDS += ["es", "bueno"]  # the Spanish pack's name, and its small talk


@stop
async def a_spanish_server(world):
    mod = world.mod
    await mod.slash("settings language", language="es")
    await mod.slash("help")
    await mod.click(await mod.slash("help"), "Set up")
    await mod.slash("settings pack", name="campus")
    await mod.slash("settings language", language="en")


@stop
async def packs_with_their_own_alphabets(world):
    mod, alice = world.mod, world.alice
    armenian = "".join(map(chr, range(0x561, 0x587)))
    for refused in ("שלום", "किताब", " ".join(chr(0xAC00 + number) * 3 for number in range(101))):
        await mod.upload(refused, language="other")
    await mod.upload("λόγος")
    await mod.upload("λόγος", language="other", guesses=("guesses.txt", b"1"))
    await mod.upload("λόγος", language="other", guesses=("guesses.txt", "νόμος".encode()))
    await mod.click(await mod.upload(f"λόγος\n{armenian[:5]}\n12345", language="other"), "Keep")
    await mod.slash("packs list")
    world.picker.queued.append("ΛΟΓΟΣ")
    await alice.slash("wordle", pack="mine")
    await alice.say("λόγος")
    await alice.guess("zzzzz", "λόγος")
