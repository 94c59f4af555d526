"""Runs the benchmarks and prints a table for each: python -m bench [NAME ...]"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import click

from bench import (
    busy,
    commands,
    crashes,
    games,
    guesses,
    heavy,
    importing,
    keen,
    languages,
    memory,
    overload,
    recaps,
    seen,
    tracking,
)
from bench.meters import Table, markdown


async def hundred_crashes() -> Table:
    return {"kill -9": dict(await crashes.crash(rounds=100))}


BENCHMARKS: dict[str, Callable[[], Coroutine[Any, Any, Table]]] = {
    "guesses": guesses.beside_the_floor,
    "busy": busy.busy_channel,
    "overload": overload.overload,
    "commands": commands.every_command,
    "games": games.new_games,
    "languages": languages.every_language,
    "keen": keen.keen_players,
    "heavy": heavy.heavy_jobs,
    "recaps": recaps.recaps_at_once,
    "seen": seen.today_and_reminders,
    "tracking": tracking.chat_beside_tracking,
    "importing": importing.importing,
    "pastes": importing.hostile_texts,
    "memory": memory.long_run,
    "reviews": memory.reviews,
    "crashes": hundred_crashes,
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
