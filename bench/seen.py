"""What a Today post costs with a crowd, and what reminders that are due together cost those who play."""

import asyncio
import sqlite3
import time
from contextlib import closing
from statistics import median
from typing import cast

from bench.history import FIRST_USER, add_entrants, make_history
from bench.meters import GUESSES, Figures, Meter, Table, launch, milliseconds, percentile
from bench.wire.dms import WithDms, reminders_due
from bench.wire.player import Player
from bench.wire.standin import Standin
from bot import clock
from bot.client import Guildle
from bot.words import WordBank
from cogs.today.messages import today_message
from cogs.today.today import Today
from db.drivers.sqlite import open_sqlite
from db.games import puzzles

FINISHERS, REMINDERS, SERVERS, PLAYERS = 20_000, 3000, 10, 20


async def drawing() -> Figures:
    """A challenge is filled with finishers and made the day's word, which is then drawn in this process."""
    async with Standin() as discord:
        await make_history(discord.database, 1000)
        host = Player(discord, discord.add_channel(), patience=30)
        process, form = await launch(discord), await host.slash("challenge")
        assert form
        await host.submit(form, "crane")
        await discord.stop(process)
        add_entrants(discord.database, int(host.channel["guild_id"]), FINISHERS)
        with closing(sqlite3.connect(discord.database)) as connection, connection:
            connection.execute("UPDATE puzzles SET mode = 'daily', day = date() WHERE mode = 'challenge'")
        async with open_sqlite(discord.database) as database:
            bot, times = Guildle(database, WordBank.load()), []
            puzzle = await puzzles.load(database, await database.read_value("SELECT MAX(id) FROM puzzles"))
            assert puzzle
            for _ in range(20):
                began = time.perf_counter()
                day = await cast("Today", bot.cogs["Today"]).gather(puzzle, clock.now())
                today_message(day, bot.viewers.speaking())
                times.append((time.perf_counter() - began) * 1e3)
            assert day.finished == FINISHERS
    return {f"Drawing the Today post of {FINISHERS:,} finishers, ms": median(times)}


async def playing(reminders: int) -> Figures:
    """Under Discord's limits, each player guesses every two seconds in a channel of their own."""
    async with WithDms(rate_limit=True) as discord:
        players = [Player(discord, discord.add_channel(n % SERVERS), patience=30) for n in range(PLAYERS)]
        async with open_sqlite(discord.database) as database:
            for number, player in enumerate(players[:SERVERS]):
                users = range(FIRST_USER + number, FIRST_USER + reminders, SERVERS)
                await database.write(*reminders_due(player.channel, list(users)))
        meter = Meter(await launch(discord))
        for player in players:
            await player.slash("wordle")
        began, opened, times = time.perf_counter(), discord.requests["POST users/@me/channels"], []
        for word in GUESSES:
            for player in players:
                times.append(await milliseconds(player.say(word)))
                await asyncio.sleep(2 / PLAYERS)
        sent = discord.requests["POST users/@me/channels"] - opened
        assert not discord.violations, discord.violations[:3]
        return {
            "Reply p50, ms": median(times),
            "Reply p95, ms": percentile(times, 0.95),
            "First reminders a second": sent / (time.perf_counter() - began),
            "Requests over the limit": discord.too_many.total(),
            "Memory, MB": meter.megabytes,
        }


async def today_and_reminders() -> Table:
    return {
        "No reminder due": await drawing() | await playing(0),
        f"{REMINDERS:,} reminders due": await playing(REMINDERS),
    }
