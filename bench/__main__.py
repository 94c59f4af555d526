"""Runs the benchmarks and prints a table for each: python -m bench [NAME ...]"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import click

from bench import busy, commands, crashes, guesses, heavy, importing, overload, recaps
from bench.meters import Table, markdown


async def thirty_crashes() -> Table:
    return {"kill -9": dict(await crashes.crash(rounds=30))}


BENCHMARKS: dict[str, Callable[[], Coroutine[Any, Any, Table]]] = {
    "guesses": guesses.beside_a_stock_bot,
    "busy": busy.one_channel,
    "overload": overload.overload,
    "heavy": heavy.heavy_jobs,
    "commands": commands.every_command,
    "recaps": recaps.recaps_at_once,
    "importing": importing.importing,
    "crashes": thirty_crashes,
    "postgres": guesses.on_postgres,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them. The last needs PostgreSQL's server programs."""
    for name in names or BENCHMARKS:
        click.echo(f"## {name}\n\n{markdown(asyncio.run(BENCHMARKS[name]()))}\n")


if __name__ == "__main__":
    main()
