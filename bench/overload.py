"""More guesses than Discord lets a bot answer one by one, under its global and channel limits."""

import asyncio
import random
import time
from collections import defaultdict
from typing import NamedTuple

from bench.meters import TRIP_SECONDS, Figures, Meter, Table, in_a_crowd, launch, percentile
from bench.wire.limits import WINDOWS, FixedWindow, Window
from bench.wire.output import Output
from bench.wire.payloads import Json
from bench.wire.player import Player
from bench.wire.standin import Standin

WORDS = ["birds", "lamps", "cakes", "hours", "vines", "frogs"]  # never answers, so each game takes all six
_QUIET_SECONDS = 8


class Load(NamedTuple):
    rate: int  # guesses a second
    channels: int
    players: int  # in each
    seconds: float = 10


class _Guess(NamedTuple):
    id: str
    name: str
    word: str
    sent_at: float


class Crowd:
    """Players who guess at random moments without waiting for answers, and start anew after each sixth."""

    def __init__(self, discord: Standin, load: Load) -> None:
        self._discord, self._load = discord, load
        self._channels = [discord.add_channel(number) for number in range(load.channels)]
        self.players = [
            Player(discord, channel, f"player{number:02}", patience=0)
            for channel in self._channels
            for number in range(load.players)
        ]
        self.unanswered: defaultdict[str, list[_Guess]] = defaultdict(list)  # by channel
        self.waits: list[float] = []
        self.passed_over = 0  # guesses whose own row never came, though a later row of that player did

    async def play(self) -> None:
        """Returns once all are answered, or the bot has gone quiet."""
        await in_a_crowd(map(self._start_game, self.players))
        self._discord.outputs.clear()
        self._discord.delay = TRIP_SECONDS
        readers = [asyncio.create_task(self._read(channel)) for channel in self._channels]
        await self._guess_at_random()
        answered, since = 0, time.perf_counter()
        while any(self.unanswered.values()) and time.perf_counter() - since < _QUIET_SECONDS:
            await asyncio.sleep(0.1)
            if len(self.waits) > answered:
                answered, since = len(self.waits), time.perf_counter()
        for reader in readers:
            reader.cancel()

    async def _start_game(self, player: Player) -> None:
        await player.slash("wordle")
        call = self._discord.interactions[player.last_interaction["token"]]
        while not call.get("answered"):
            assert time.monotonic() - call["sent"] < _QUIET_SECONDS, "a command got no answer"
            await asyncio.sleep(0.02)

    async def _guess_at_random(self) -> None:
        chance, turns, began = random.Random(1), defaultdict[Player, int](int), time.perf_counter()
        restarting: dict[Player, asyncio.Task[None]] = {}
        for number in range(int(self._load.rate * self._load.seconds)):
            await asyncio.sleep(max(0, began + number / self._load.rate - time.perf_counter()))
            while (player := chance.choice(self.players)) in restarting and not restarting[player].done():  # noqa: ASYNC110
                await asyncio.sleep(0)
            word = WORDS[turns[player] % len(WORDS)]
            turns[player] += 1
            sent_at, sent = time.perf_counter(), await player.type(word)
            guess = _Guess(sent["id"], player.user["username"], word.upper(), sent_at)
            self.unanswered[player.channel["id"]].append(guess)
            if word == WORDS[-1]:
                restarting[player] = asyncio.create_task(self._start_game(player))
        await asyncio.gather(*restarting.values())

    async def _read(self, channel: Json) -> None:
        waiting = self.unanswered[channel["id"]]
        while output := await self._discord.outputs[channel["id"]].get():
            answered = _answered_by(output, waiting)
            for guess in answered:
                waiting.remove(guess)
                self.waits.append(output.at - guess.sent_at)
            # Left waiting, it would be taken for the same word in the player's next game.
            for guess in _earlier_than(answered, waiting):
                waiting.remove(guess)
                self.passed_over += 1


def _earlier_than(answered: list[_Guess], waiting: list[_Guess]) -> list[_Guess]:
    latest = {guess.name: guess.sent_at for guess in answered}
    return [guess for guess in waiting if guess.sent_at < latest.get(guess.name, 0)]


def _answered_by(output: Output, waiting: list[_Guess]) -> list[_Guess]:
    """Finds the guesses whose row an output shows, as a line or on that guess's board or a later one."""
    if "My board" in output.buttons:
        shown: list[_Guess] = []
        for line in output.text.splitlines():
            alike = [guess for guess in waiting if guess.name in line and f"`{guess.word}`" in line]
            shown += [guess for guess in alike if guess not in shown][:1]
        return shown
    quoted = str((output.body.get("message_reference") or {}).get("message_id"))
    name = next((guess.name for guess in waiting if guess.id == quoted), None)
    own = [guess for guess in waiting if guess.name == name and int(guess.id) <= int(quoted)]
    return [guess for guess in own if guess.id == quoted or guess.word in output.text]


async def under(load: Load, window: Window = FixedWindow) -> Figures:
    async with Standin(rate_limit=True, window=window) as discord:
        crowd = Crowd(discord, load)
        meter = Meter(await launch(discord))
        await asyncio.sleep(1)  # past the requests of logging in, which come before there is a budget
        await crowd.play()
        assert not discord.violations, discord.violations[:3]
        return {
            "Guesses": load.rate * load.seconds,
            "Unanswered": crowd.passed_over + sum(map(len, crowd.unanswered.values())),
            "429s": discord.too_many.total(),
            "Wait p50, s": percentile(crowd.waits, 0.5),
            "Longest wait, s": max(crowd.waits),
            "Memory, MB": meter.megabytes,
        }


async def overload() -> Table:
    load = Load(rate=150, channels=150, players=2)
    return {name: await under(load, window) for name, window in WINDOWS.items()}
