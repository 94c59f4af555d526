"""Memory over a long run, and what reviews cost everyone else."""

import asyncio
import random
from statistics import median

from bench.meters import GUESSES, IN_FLIGHT, Figures, Meter, Table, in_a_crowd, launch, milliseconds
from bench.wire.player import Player
from bench.wire.standin import Standin
from bot.words import WordBank

GAMES, STEP = 100_000, 20_000
PACKS, REVIEWERS = 25, 50


async def long_run() -> Table:
    """Each game has a new player. One in four dismisses a form, and one in four abandons the board."""
    async with Standin() as discord:
        channels = [discord.add_channel(number // 10) for number in range(IN_FLIGHT)]
        (discord.folder / "one.csv").write_text("crane")
        meter = Meter(await launch(discord, GUILDLE_WORDS="one.csv"))

        async def play(number: int) -> None:
            player = Player(discord, channels.pop(), f"player{number}", patience=30)
            board = await player.slash("wordle")
            assert board
            if number % 4 == 0:
                assert await player.click(board, "Guess")
            if number % 4 != 1:
                await milliseconds(player.slash("guess", word="crane"))
            channels.append(player.channel)

        figures: Figures = {}
        for done in range(STEP, GAMES + 1, STEP):
            await in_a_crowd(map(play, range(done - STEP, done)))
            figures[f"After {done:,} games"] = meter.megabytes
            discord.messages.clear()
            discord.interactions.clear()
        return {"Memory, MB": figures}


async def reviews() -> Table:
    """The first wave also loads numpy."""
    dictionary, chance = sorted(WordBank.load().rules.dictionary), random.Random(1)
    async with Standin() as discord:
        rows = [f"{word},{pack}" for pack in range(PACKS) for word in chance.sample(dictionary, 4000)]
        (discord.folder / "packs.csv").write_text("\n".join(["word,pack", *rows]))
        guesser, *crowd = (Player(discord, discord.add_channel(), patience=30) for _ in range(REVIEWERS + 1))
        meter = Meter(await launch(discord, GUILDLE_WORDS="packs.csv"))
        for number, player in enumerate(crowd):
            await player.slash("wordle", pack=str(number % PACKS))
            for word in [*GUESSES, "frogs"]:
                await player.slash("guess", word=word)

        async def guess_until(done: asyncio.Future[list[float]]) -> list[float]:
            waits = []
            while not done.done():
                await guesser.slash("wordle")
                for word in [*GUESSES, "frogs"]:
                    waits.append(await milliseconds(guesser.slash("guess", word=word)))
                    await asyncio.sleep(0.005)
            return waits

        table: Table = {}
        quiet = await guess_until(asyncio.ensure_future(asyncio.sleep(2, [0.0])))
        table["No reviews"] = {"A guess, p50 ms": median(quiet), "A guess, longest ms": max(quiet)}
        table["No reviews"]["Memory, MB"] = meter.megabytes
        for wave in ("First 50 at once", "Next 50 at once"):
            asked = asyncio.gather(*(milliseconds(player.slash("review")) for player in crowd))
            waits = await guess_until(asked)
            table[wave] = {"A guess, p50 ms": median(waits), "A guess, longest ms": max(waits)}
            table[wave] |= {"Memory, MB": meter.megabytes, "The last review, ms": max(await asked)}
        assert not discord.violations, discord.violations[:3]
        return table
