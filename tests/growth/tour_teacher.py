"""The tour's stops for the coach's lessons, and for skill in /stats."""

from tests.growth import tour
from tests.growth.tour import stop

# Between them, these bring every sentence of a review to a screen. Those left open are given up.
GAMES = [
    ("rhymes", "CATCH PATCH", "frogs match birds snell patch watch abide", False),
    ("rhymes", "PATCH HATCH", "lamps batch naive catch hatch vines", False),
    ("rhymes", "HATCH CATCH", "blimp hatch watch catch", False),
    ("rhymes", "WATCH", "clamp climb patch watch", False),
    ("rhymes", "PATCH", "abide lamps patch", False),
    ("rhymes", "PATCH", "blimp naive", False),
    ("rhymes", "GHOST", "ghost", True),
    ("rhymes", "GHOST", "climb ghost", False),
    ("rhymes", "GHOST", "blimp catch ghost", False),
    ("rhymes", "GHOST", "snell frogs ghost", False),
    ("rhymes", "HATCH", "batch", False),
    ("rhymes", "HATCH", "cakes watch", True),
    ("rhymes", "HATCH", "climb watch patch hatch", True),
    ("rhymes", "CATCH", "cakes hatch catch", False),
    ("rhymes", "MATCH", "climb hatch match", False),
    ("full", "PATCH GHOST", "blimp frogs lamps patch ghost", False),
    ("full", "CLIMB WATCH", "watch climb", False),
    ("full", "WATCH", "climb", True),
    ("full", "CLAMP", "match vines", False),
    ("full", "SORRY", "hours sorry", True),
    ("full", "CRANE", "lamps watch", True),
    ("full", "CATCH", "audio tamer natty watch patch batch", True),
    ("full", "VERSE", "adieu shelf terse verse", False),
    ("full", "COYLY", "audio obese foggy rocky comfy coyly", True),
]
tour.WORDS += [word for _, _, guesses, _ in GAMES for word in guesses.split()]
tour.WORDS += ["atch"]  # of a trap's pattern


@stop
async def lessons(world):
    for guest, (pack, answers, guesses, hard) in zip(world.guests(len(GAMES)), GAMES, strict=True):
        world.picker.queued += answers.split()
        options = {"variant": "double"} if " " in answers else {"hard": hard}
        await guest.slash("wordle", pack=pack, **options)
        await guest.guess(*guesses.split())
        if await world.database.read("SELECT 1 FROM seats WHERE user_id = :user AND playing", user=guest.id):
            await guest.give_up()
        await guest.slash("review")


@stop
async def games_that_teach_little(world):
    await world.alice.slash("wordle", pack="rhymes", variant="evasive")
    await world.alice.give_up()
    await world.alice.slash("review")
    await world.bob.slash("daily")
    await world.bob.guess("birds")
    await world.wait(hours=25)
    await world.bob.slash("review")


@stop
async def skill(world):
    alice = world.alice
    for _ in range(3):
        await alice.play(2)
    await alice.slash("stats")
    await alice.slash("preferences", style="sentences")
    await alice.slash("stats")
