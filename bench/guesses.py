"""The cost of a guess and of a line of chat, with 1,000 open games."""

import itertools
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from bench.meters import (
    FLOOR,
    GUESSES,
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
from db.drivers.sqlite import open_sqlite
from db.timers import heartbeats

PLAYERS, LONERS, CHAT_LINES = 1000, 40, 10_000
DELETIONS = "DELETE channels/_/messages/_"
SAME_REQUESTS = (*FLOOR, "--dressed")
LONE_WORD = "crane"  # it could be a guess, so the bot has to find out that its speaker has no game
CHATTER = ["anyone up for a match tonight?", "lol", "hello", "that was a close one, well played", LONE_WORD]


async def lone_replies(loners: list[Player], folder: Path, settle: Callable[[], Awaitable[None]]) -> Figures:
    """A bare commit is timed after each, since the disk's speed changes from second to second."""
    waits, commits = [], []
    async with open_sqlite(folder / "scratch.db") as scratch:
        for word in GUESSES:
            for player in loners:
                waits.append(await milliseconds(player.say(word)))
                began = time.perf_counter()
                await scratch.write(heartbeats.probe())
                commits.append((time.perf_counter() - began) * 1e3)
            await settle()
    figures = {"Lone reply p50, ms": median(waits), "Lone reply p99, ms": percentile(waits, 0.99)}
    return figures | {"A bare commit p50, ms": median(commits)}


def answers(discord: Standin) -> int:
    return discord.requests.total() - discord.requests[DELETIONS]


async def measure(
    command: Sequence[str],
    processes: int = 1,
    server_seconds: Callable[[], float] | None = None,
    **variables: str,
) -> Figures:
    async with Standin(shards=processes) as discord:
        everyone = [
            Player(discord, discord.add_channel(n // 10), patience=30) for n in range(PLAYERS + LONERS)
        ]
        crowd, loners = everyone[:PLAYERS], everyone[PLAYERS:]
        began, variables["GUILDLE_SHARD_COUNT"] = time.perf_counter(), str(processes)
        bots = [
            await launch(discord, command, 1, GUILDLE_SHARD_IDS=str(n), **variables) for n in range(processes)
        ]
        figures, meter = {"Start, s": (time.perf_counter() - began) / processes}, Meter(*bots)
        await meter.until_idle()

        async def settle() -> None:
            await meter.until_idle()
            discord.outputs.clear()

        await in_a_crowd(milliseconds(player.slash("wordle")) for player in everyone)
        await settle()
        figures |= await lone_replies(loners, discord.folder, settle)

        cpu, requests, busy, count = meter.seconds, answers(discord), 0.0, PLAYERS * len(GUESSES)
        deletions = discord.requests[DELETIONS]
        server_cpu = server_seconds() if server_seconds else 0
        for word in GUESSES:
            began = time.perf_counter()
            await in_a_crowd(milliseconds(player.say(word)) for player in crowd)
            busy += time.perf_counter() - began
            await settle()
        figures["CPU per guess, ms"] = (meter.seconds - cpu) / count * 1e3
        if server_seconds:
            figures["PostgreSQL's CPU per guess, ms"] = (server_seconds() - server_cpu) / count * 1e3
        figures["Answers per guess"] = (answers(discord) - requests) / count
        figures["Deletions per guess"] = (discord.requests[DELETIONS] - deletions) / count
        figures["Guesses a second"] = count / busy

        async def microseconds_a_line(talkers: Iterable[Player], texts: Sequence[str]) -> float:
            cpu, requests = meter.seconds, answers(discord)
            for talker, text, _ in zip(talkers, itertools.cycle(texts), range(CHAT_LINES)):
                await talker.type(text)
            await settle()
            assert answers(discord) == requests, "the bot answered chat"
            return (meter.seconds - cpu) / CHAT_LINES * 1e6

        regulars = itertools.cycle([Player(discord, player.channel) for player in crowd])
        figures["CPU per chat line, µs"] = await microseconds_a_line(regulars, CHATTER)
        figures["Memory a process, MB"] = meter.megabytes / processes
        strangers = (Player(discord, player.channel) for player in itertools.cycle(crowd))
        figures["CPU per lone word from a stranger, µs"] = await microseconds_a_line(strangers, [LONE_WORD])
        assert not discord.violations, discord.violations[:3]
        return figures


async def beside_the_floor() -> Table:
    commands = {"Floor": FLOOR, "Floor, same requests": SAME_REQUESTS, "Guildle": GUILDLE}
    runs: dict[str, Run] = {name: partial(measure, command) for name, command in commands.items()}
    return await alternating(runs, times=5)


async def on_postgres() -> Table:
    with Server() as server:

        def server_seconds() -> float:
            """With its children, whether they still run or not."""
            main = psutil.Process(server.pid)
            return sum(sum(process.cpu_times()[:4]) for process in [main, *main.children()])

        async def run(processes: int) -> Figures:
            async with scratch_database(server.url) as url:
                return await measure(GUILDLE, processes, server_seconds, GUILDLE_DATABASE=url)

        runs: dict[str, Run] = {
            "Floor, same requests": partial(measure, SAME_REQUESTS),
            "SQLite": partial(measure, GUILDLE),
            "PostgreSQL": partial(run, 1),
            "PostgreSQL, two processes": partial(run, 2),
        }
        return await alternating(runs)
