"""What a guess and a line of chat cost, with 1,000 open games."""

import itertools
from collections.abc import Sequence
from functools import partial
from statistics import median

from bench.meters import (
    GUESSES,
    STOCK_BOT,
    Figures,
    Meter,
    Run,
    Table,
    alternating,
    in_a_crowd,
    launch,
    milliseconds,
    percentile,
)
from bench.postgres import Server, scratch_database
from bench.wire.player import Player
from bench.wire.standin import GUILDLE, Standin

PLAYERS, LONERS, CHAT_LINES = 1000, 40, 5000
# Two in five are lone words, of which the bot has to find out that their speaker has no game.
CHATTER = ["anyone up for a match tonight?", "lol", "hello", "that was a close one, well played", "crane"]


async def measure(command: Sequence[str], **variables: str) -> Figures:
    async with Standin() as discord:
        everyone = [
            Player(discord, discord.add_channel(n // 10), patience=30) for n in range(PLAYERS + LONERS)
        ]
        crowd, loners = everyone[:PLAYERS], everyone[PLAYERS:]
        meter = Meter(await launch(discord, command, **variables))
        await in_a_crowd(milliseconds(player.slash("wordle")) for player in everyone)
        await meter.until_idle()

        waits = [await milliseconds(player.say(word)) for word in GUESSES for player in loners]
        figures = {"A lone guess, p50, ms": median(waits), "A lone guess, p99, ms": percentile(waits, 0.99)}
        await meter.until_idle()

        cpu, requests, count = meter.seconds, discord.requests.total(), PLAYERS * len(GUESSES)
        for word in GUESSES:
            await in_a_crowd(milliseconds(player.say(word)) for player in crowd)
            await meter.until_idle()
        figures["CPU per guess, ms"] = (meter.seconds - cpu) / count * 1e3
        figures["Requests per guess"] = (discord.requests.total() - requests) / count

        cpu, requests = meter.seconds, discord.requests.total()
        talkers = itertools.cycle([Player(discord, player.channel) for player in crowd])
        for talker, text, _ in zip(talkers, itertools.cycle(CHATTER), range(CHAT_LINES)):
            await talker.type(text)
        await meter.until_idle()
        assert discord.requests.total() == requests, "the bot answered chat"
        figures["CPU per line of chat, ms"] = (meter.seconds - cpu) / CHAT_LINES * 1e3

        assert not discord.violations, discord.violations[:3]
        return figures | {"Memory, MB": meter.megabytes}


async def beside_a_stock_bot() -> Table:
    runs: dict[str, Run] = {"A stock bot": partial(measure, STOCK_BOT), "Guildle": partial(measure, GUILDLE)}
    return await alternating(runs)


async def on_postgres() -> Table:
    with Server() as server:
        async with scratch_database(server.url) as url:
            return {"Guildle on PostgreSQL": await measure(GUILDLE, GUILDLE_DATABASE=url)}
