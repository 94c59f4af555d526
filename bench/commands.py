"""Times leaderboards and statistics over 200,000 results in one server, and a guess that is made beside them.

It uses PostgreSQL if it is run as: python -m bench.postgres python -m bench.commands
"""

import asyncio
import os
import random
from collections.abc import Iterator
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from itertools import count, islice, product
from statistics import median

from bench.history import FIRST_USER
from bench.meters import Figures, Meter, Table, launch, markdown, milliseconds
from bench.postgres import scratch_database
from bench.wire import payloads
from bench.wire.player import Player
from bench.wire.standin import Standin
from db.database import Database, Statement
from db.drivers.postgres import open_postgres
from db.drivers.sqlite import open_sqlite
from db.games import players
from db.results import results
from engine.days import DAY
from engine.ids import GameId, ServerId, UserId
from engine.outcome import Outcome
from engine.ranking import Ladder, Order, Period, Result
from engine.scope import Scope

RESULTS = 200_000
_ROUNDS = 3
_BETWEEN_GUESSES = 0.03  # seconds
_SERVER = Scope.of_server(ServerId(payloads.guild_id(0)))
_PLAYED = (Ladder.DAILY, Ladder.NYT, Ladder.FREE)
_SCORES = [2, 3, 4, 5, 6, 7]
_WEIGHTS = [6, 24, 34, 23, 11, 2]


def _results(crowd: int) -> Iterator[Result]:
    """Each player has each game on 19 days in 20, from today backwards."""
    chance, today, game_ids = random.Random(1), datetime.now(UTC).date(), count(1)
    for ago in count():
        for user, ladder in product(range(FIRST_USER, FIRST_USER + crowd), _PLAYED):
            if chance.random() < 0.95:
                [score] = chance.choices(_SCORES, _WEIGHTS)
                outcome = Outcome(score < 7, min(score, 6), 6)
                game_id = None if ladder is Ladder.NYT else GameId(next(game_ids))
                yield Result(_SERVER, UserId(user), ladder, 1, today - ago * DAY, outcome, game_id=game_id)


async def _fill(database: Database, crowd: int) -> None:
    for_each = [UserId(user) for user in range(FIRST_USER, FIRST_USER + crowd)]
    await database.write(*(players.add_nameless(_SERVER, user) for user in for_each))
    oldest_first = list(islice(_results(crowd), RESULTS))[::-1]
    for start in range(0, RESULTS, 10_000):
        await database.write(*map(results.add, oldest_first[start : start + 10_000]))


async def _time_commands(discord: Standin, asker: Player, guesser: Player) -> Figures:
    rival = Player(discord, asker.channel, user=payloads.user(FIRST_USER + 1, "rival"))
    guesses = []

    async def timed(command: str, **options: object) -> float:
        """The median, with one guess after another until each answer comes."""
        times = []
        for _ in range(_ROUNDS):
            answer = asyncio.create_task(milliseconds(asker.slash(command, **options)))
            while not (await asyncio.wait([answer], timeout=_BETWEEN_GUESSES))[0]:
                guesses.append(await milliseconds(guesser.slash("guess", word="xqzzy")))
            times.append(await answer)
        return median(times)

    await guesser.slash("wordle")
    figures = {"`/leaderboard`, ms": await timed("leaderboard")}
    for order in Order:
        tables = product(("all", "nyt"), Period)
        figures[f"By {order}, the slowest game and period, ms"] = max(
            [
                await timed("leaderboard", game=game, period=period.value, by=order.value)
                for game, period in tables
                if not (period.is_over and order is Order.STREAK)
            ]
        )
    figures["`/stats` of another player, with its picture, ms"] = await timed("stats", player=rival)
    return figures | {"A guess beside them, p50, ms": median(guesses), "Its slowest, ms": max(guesses)}


async def with_players(crowd: int, postgres: str | None) -> Figures:
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(scratch_database(postgres)) if postgres else None
        discord = await stack.enter_async_context(Standin())
        async with open_postgres(url) if url else open_sqlite(discord.database) as database:
            await _fill(database, crowd)
            if url:  # as autovacuum would have done over the years
                await database.write(Statement("ANALYZE", {}))
        user = payloads.user(FIRST_USER, "player")
        asker = Player(discord, discord.add_channel(), user=user, patience=30)
        guesser = Player(discord, discord.add_channel(), patience=30)
        await Meter(await launch(discord, GUILDLE_DATABASE=url or str(discord.database))).until_idle()
        return await _time_commands(discord, asker, guesser)


async def every_command(postgres: str | None = None) -> Table:
    return {f"{crowd:,} players": await with_players(crowd, postgres) for crowd in (200, 2000, 20_000)}


if __name__ == "__main__":
    print(markdown(asyncio.run(every_command(os.environ.get("TEST_POSTGRES")))))
