"""Times each length and variant through chat, `/guess` and the form, beside five-letter classic."""

import asyncio
import random
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from bench.meters import Meter, Table, launch, markdown, milliseconds, percentile
from bench.wire.output import Output
from bench.wire.player import Player
from bench.wire.standin import Standin
from bot.games.options import LENGTHS_ON_OFFER
from bot.words import WordBank
from engine.rules import STANDARD_RULES, Rules, rules_named
from engine.variants import VARIANTS

ROUNDS = 4
WAYS = ("Chat", "`/guess`", "Form")


class _Timed(NamedTuple):
    game: str
    step: str


def every_game() -> dict[str, Rules]:
    """Each length, and each variant at the usual length and the longest. The usual game is first."""
    usual, code = STANDARD_RULES, STANDARD_RULES.language.code
    pairs = [(usual.variant.name, length) for length in (usual.length, *LENGTHS_ON_OFFER)]
    pairs += [(name, length) for name in VARIANTS for length in (usual.length, LENGTHS_ON_OFFER[-1])]
    return {f"{name}, {length} letters": rules_named(code, length, name) for name, length in pairs}


def misses(words: WordBank, rules: Rules) -> list[str]:
    """Guesses that are never answers, so that every game goes to its last turn."""
    answers, talk = words.stand_in.of_length(rules.length), rules.language.small_talk
    return [
        word for word in rules.language.everyday(rules.length) if word not in answers and word not in talk
    ]


class _Timer:
    def __init__(self, discord: Standin) -> None:
        self._discord = discord
        self.waits: defaultdict[_Timed, list[float]] = defaultdict(list)

    async def play(self, game: str, rules: Rules, way: str, guesses: list[str]) -> None:
        """A whole game, by a new player in a channel of their own."""
        player = Player(self._discord, self._discord.add_channel(0), patience=30)
        boards: list[Output] = []

        async def start() -> Output | None:
            board = await player.slash("wordle", length=rules.length, variant=rules.variant.name)
            boards.extend(filter(None, [board]))
            return board

        self.waits[_Timed(game, "Start")].append(await milliseconds(start()))
        for word in guesses:
            if way == "Form":
                form = await player.click(boards[0], "Guess")
                assert form
                assert form.kind == "modal", f"{game} opened no form, but {form}"
                guess = player.submit(form, word)
            else:
                guess = player.say(word) if way == "Chat" else player.slash("guess", word=word)
            self.waits[_Timed(game, way)].append(await milliseconds(guess))


async def new_games() -> Table:
    """The games take turns, so that a noisy minute falls on all of them."""
    words, games, chance = WordBank.load(), every_game(), random.Random(1)
    guesses = {game: misses(words, rules) for game, rules in games.items()}
    async with Standin() as discord:
        meter, timer = Meter(await launch(discord)), _Timer(discord)
        await meter.until_idle()
        for _ in range(ROUNDS):
            for game, rules in games.items():
                for way in WAYS:
                    await timer.play(game, rules, way, chance.sample(guesses[game], rules.turns))
        assert not discord.violations, discord.violations[:3]

    table: Table = defaultdict(dict)
    for game in games:
        first, *later = timer.waits[_Timed(game, "Start")]
        table["First start, ms"][game], table["Start p50, ms"][game] = first, median(later)
        for way in WAYS:
            table[f"{way} p50, ms"][game] = median(timer.waits[_Timed(game, way)])
        every_guess = [wait for way in WAYS for wait in timer.waits[_Timed(game, way)]]
        table["Any guess p95, ms"][game] = percentile(every_guess, 0.95)
        table["Slowest guess, ms"][game] = max(every_guess)
    return dict(table)


if __name__ == "__main__":
    print(markdown(asyncio.run(new_games())))
