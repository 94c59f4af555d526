"""Twenty players in one channel, under Discord's channel limit, with 80 ms for each request."""

import asyncio
import time
from collections.abc import Sequence

from bench.meters import FLOOR, GUESSES, Figures, Table, launch
from bench.wire.player import Player
from bench.wire.standin import GUILDLE, Standin

PLAYERS = 20


async def waits(command: Sequence[str], rounds: int, seconds_a_round: float) -> list[tuple[float, float]]:
    """When each guess was sent and answered, from the first. The players spread evenly over each round."""
    async with Standin(rate_limit=True) as discord:
        channel = discord.add_channel()
        crowd = [Player(discord, channel, f"player{number:03}", patience=30) for number in range(PLAYERS)]
        await launch(discord, command)
        for player in crowd:
            await player.slash("wordle")
        discord.delay, began = 0.08, time.perf_counter()
        waiting: dict[str, tuple[str, float]] = {}  # by the guess's id: its player, and when it was sent

        async def guess() -> None:
            for turn in range(rounds):
                for player in crowd:
                    if turn and turn % 6 == 0:
                        await Player(discord, channel, user=player.user, patience=0).slash("wordle")
                        await asyncio.sleep(0.02)
                    sent = await player.type([*GUESSES, "frogs"][turn % 6])
                    waiting[sent["id"]] = player.user["username"], time.perf_counter() - began
                    await asyncio.sleep(seconds_a_round / PLAYERS)

        guessing, answered = asyncio.create_task(guess()), list[tuple[float, float]]()
        while len(answered) < rounds * PLAYERS:
            output = await crowd[0].next()
            assert output, f"{len(waiting)} guesses got no answer"
            quoted = str((output.body.get("message_reference") or {}).get("message_id"))
            is_merged = "My board" in output.buttons  # a finished board that follows it answers nothing
            for guess_id, (name, sent_at) in list(waiting.items()):
                if guess_id == quoted or (is_merged and name in output.text):
                    answered.append((sent_at, output.at - began))
                    del waiting[guess_id]
        await guessing
        assert not discord.violations, discord.violations[:3]
        return answered


async def burst(command: Sequence[str]) -> Figures:
    return {
        "All guess within 1 s: the last is answered at, s": max(at for _, at in await waits(command, 1, 1))
    }


async def busy_channel() -> Table:
    table = {"Floor": await burst(FLOOR), "Guildle": await burst(GUILDLE)}
    steady = sorted(await waits(GUILDLE, 12, 10))
    for name, half in ("first", steady[: len(steady) // 2]), ("second", steady[len(steady) // 2 :]):
        table["Guildle"][f"Each guesses every 10 s: longest wait in the {name} minute, s"] = max(
            answered - sent for sent, answered in half
        )
    return table
