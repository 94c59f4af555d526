"""What the benchmarks measure with."""

import asyncio
import time
from asyncio.subprocess import Process
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from sys import executable

import psutil

from bench.wire.output import Output
from bench.wire.standin import GUILDLE, Standin

Figures = dict[str, float]
Table = dict[str, Figures]  # by column
Run = Callable[[], Awaitable[Figures]]

STOCK_BOT = (executable, str(Path(__file__).with_name("stock_bot.py")))
# Plurals are accepted as guesses and are never answers, so no game ends early.
GUESSES = ["birds", "lamps", "cakes", "hours", "vines"]
IN_FLIGHT = 100
TRIP_SECONDS = 0.08  # that a request takes, where a benchmark has Discord's limits


class Meter:
    """The processor time and memory of some processes."""

    def __init__(self, *processes: Process) -> None:
        self._processes = [psutil.Process(process.pid) for process in processes]

    @property
    def seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes)

    @property
    def megabytes(self) -> float:
        return float(sum(process.memory_info().rss for process in self._processes)) / 1e6

    async def until_idle(self) -> None:
        before = -1.0
        while (now := self.seconds) - before > 0.011:
            before = now
            await asyncio.sleep(0.25)


async def launch(discord: Standin, command: Sequence[str] = GUILDLE, **variables: str) -> Process:
    return await discord.launch(command, WIRE_GUARD="0", **variables)


async def milliseconds(action: Awaitable[Output | None]) -> float:
    """From a player's action until the bot shows its answer."""
    sent = time.perf_counter()
    output = await action
    assert output, "no answer"
    assert "Sorry" not in output.text, output.text
    return (output.at - sent) * 1e3


async def in_a_crowd(actions: Iterable[Awaitable[object]]) -> None:
    """Runs them with IN_FLIGHT under way at any time."""
    remaining = iter(actions)

    async def work() -> None:
        for action in remaining:
            await action

    await asyncio.gather(*(work() for _ in range(IN_FLIGHT)))


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]


async def alternating(runs: dict[str, Run], times: int = 3) -> Table:
    """The median of each figure. The runs take turns, so that a noisy minute falls on all of them."""
    rounds = [{name: await run() for name, run in runs.items()} for _ in range(times)]
    return {name: {key: median(one[name][key] for one in rounds) for key in rounds[0][name]} for name in runs}


def markdown(table: Table) -> str:
    def cell(value: float | None) -> str:
        return "" if value is None else f"{value:,.0f}" if value >= 100 or value % 1 == 0 else f"{value:.3g}"

    keys = dict.fromkeys(key for figures in table.values() for key in figures)
    rows = [["", *table], *([key, *(cell(figures.get(key)) for figures in table.values())] for key in keys)]
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
