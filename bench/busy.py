"""What players wait for in one busy channel, under Discord's limits and with 80 ms for each request."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bench.meters import GUESSES, TRIP_SECONDS, Figures, Table, launch
from bench.wire.limits import WINDOWS, Window
from bench.wire.output import Output
from bench.wire.player import Player
from bench.wire.standin import Standin

_PATIENCE_SECONDS = 30


class Channel:
    """A channel of a running bot, and all that it has shown."""

    def __init__(self, discord: Standin, players: int) -> None:
        self.discord, channel = discord, discord.add_channel()
        self.players = [Player(discord, channel, f"player{n:03}", patience=0) for n in range(players)]
        self._outputs = discord.outputs[channel["id"]]
        self._shown: list[Output] = []

    async def first(self, is_wanted: Callable[[Output], bool]) -> Output:
        seen = 0
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not (wanted := next(filter(is_wanted, self._shown[seen:]), None)):
                seen = len(self._shown)
                await asyncio.sleep(0.05)
                while not self._outputs.empty():
                    self._shown.append(self._outputs.get_nowait())
        return wanted

    async def answer_to(self, player: Player) -> Output:
        """The answer to their latest command or click."""
        return await self.first(lambda output: output.answers == player.last_interaction["id"])

    async def command(self, player: Player, name: str, **options: str) -> Output:
        await player.slash(name, **options)
        return await self.answer_to(player)

    async def guess(self, player: Player, word: str) -> tuple[float, float]:
        """Types a word. Returns when that was, and when its row was shown."""
        typed_at, name = time.perf_counter(), player.user["username"]
        await player.type(word)

        def shows_the_row(output: Output) -> bool:
            texts = output.text.splitlines() if "My board" in output.buttons else [output.text]
            return any(name in text and word.upper() in text for text in texts)

        return typed_at, (await self.first(shows_the_row)).at


@asynccontextmanager
async def busy_channel(window: Window, players: int) -> AsyncIterator[Channel]:
    """Times answers in a busy channel, and fails on a text that a client would not draw whole."""
    async with Standin(rate_limit=True, window=window) as discord:
        channel = Channel(discord, players)
        (discord.folder / "one.csv").write_text("abide")
        await launch(discord, GUILDLE_WORDS="one.csv")
        discord.delay = TRIP_SECONDS
        yield channel
        assert not discord.violations, discord.violations[:3]
        assert not discord.too_many.total(), discord.too_many


async def guesses_in_turn(
    window: Window, players: int, words: list[str], gap: float
) -> list[tuple[float, float]]:
    async with busy_channel(window, players) as channel:
        await asyncio.gather(*(channel.command(player, "wordle") for player in channel.players))
        turns = [(player, word) for word in words for player in channel.players]

        async def guess(number: int) -> tuple[float, float]:
            await asyncio.sleep(number * gap)
            return await channel.guess(*turns[number])

        return await asyncio.gather(*map(guess, range(len(turns))))


async def burst(window: Window) -> Figures:
    typed, shown = zip(*await guesses_in_turn(window, 100, GUESSES[:1], gap=0.01), strict=True)
    return {"100 guess within a second: the last row, from the first guess, s": max(shown) - min(typed)}


async def steady_crowd(window: Window) -> Figures:
    times = await guesses_in_turn(window, 20, GUESSES[:3], gap=0.25)
    return {"20 guess every 5 s: the longest wait, s": max(shown - typed for typed, shown in times)}


async def typist_beside_a_race(window: Window) -> Figures:
    """Each of the nine players guesses every two seconds."""
    async with busy_channel(window, 9) as channel:
        typist, *racers = channel.players
        await channel.command(typist, "wordle")
        post = await channel.command(racers[0], "race")
        for racer in racers[1:]:
            await racer.click(post, "Join")
            await channel.answer_to(racer)

        async def type_word(turn: int) -> float:
            await asyncio.sleep(2 * turn + 0.1)
            typed_at, shown_at = await channel.guess(typist, GUESSES[turn])
            return shown_at - typed_at

        async def race(number: int, turn: int) -> float:
            await asyncio.sleep(2 * turn + number / 4)
            racer, guessed_at = racers[number], time.perf_counter()
            await racer.slash("guess", word=GUESSES[turn])
            line = re.compile(rf"`[{turn + 1}-6]/6` .*{racer.user['username']}")
            edit = await channel.first(lambda output: bool(line.search(output.text)))
            return edit.at - guessed_at

        turns = range(len(GUESSES))
        waits, lags = await asyncio.gather(
            asyncio.gather(*map(type_word, turns)),
            asyncio.gather(*(race(number, turn) for number in range(len(racers)) for turn in turns)),
        )
        return {
            "A typist beside a race of eight: the longest wait, s": max(waits),
            "The race's post is behind by at most, s": max(lags),
        }


async def guess_behind_shares(window: Window) -> Figures:
    async with busy_channel(window, 26) as channel:
        typist, *sharers = channel.players
        await channel.command(typist, "wordle")
        await asyncio.gather(*(channel.command(player, "daily") for player in sharers))
        boards = await asyncio.gather(*(channel.command(player, "guess", word="abide") for player in sharers))
        for player, board in zip(sharers, boards, strict=True):
            await player.click(board, "Share")
            await asyncio.sleep(0.04)
        typed_at, shown_at = await channel.guess(typist, GUESSES[0])
        return {"A guess behind 25 shares, s": shown_at - typed_at}


async def one_channel() -> Table:
    table: Table = {name: {} for name in WINDOWS}
    for name, window in WINDOWS.items():
        for scene in (burst, steady_crowd, typist_beside_a_race, guess_behind_shares):
            table[name] |= await scene(window)
    return table
