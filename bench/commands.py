"""Times every command and button, in a small server and a large one, over a long history."""

import asyncio
import time
from datetime import UTC, datetime
from statistics import median
from typing import cast

from bench.history import FIRST_USER, add_other_ladders, make_history, owe_a_recap
from bench.meters import GUESSES, Figures, Meter, Table, launch, milliseconds, percentile
from bench.tour import Times, Tour
from bench.wire import payloads
from bench.wire.payloads import Json
from bench.wire.player import Player
from bench.wire.standin import Standin
from bot.client import Guildle
from bot.words import WordBank
from cogs.recap.messages import recap_message
from cogs.recap.recaps import Recaps
from db.drivers.sqlite import open_sqlite
from engine.days import DAY
from engine.ids import ServerId
from engine.scope import Scope

TOURS, LONERS = 12, 40


async def tour_server(
    discord: Standin, recap_channel: Json, channels: list[Json], first_user: int
) -> Figures:
    """Each tour has a channel of its own, so that none is held back by the last one's messages."""
    times: Times = {}
    [recap] = await Player(discord, recap_channel, patience=60).until("Recap")
    for number, channel in enumerate(channels):
        rival, player = (
            Player(
                discord, channel, admin=True, user=payloads.user(first_user + n, f"player{n}"), patience=60
            )
            for n in (0, number + 1)
        )
        tour = Tour(player, rival, times)
        await tour.everything(recap)
    await tour.once_a_server()
    boards = [times.pop(name) for name in list(times) if name.startswith("leaderboard")]
    figures = {name: percentile(each, 0.95) for name, each in times.items()}
    return figures | {"`/leaderboard`": max(percentile(each, 0.95) for each in boards)}


async def recap_milliseconds(discord: Standin, server_id: int) -> float:
    """No command asks for a recap, so it is gathered and drawn in this process."""
    async with open_sqlite(discord.database) as database:
        bot = Guildle(database, WordBank.load())
        settings = await bot.settings.get(Scope.of_server(ServerId(server_id)))
        day, times = datetime.now(UTC).date() - DAY, []
        for _ in range(TOURS):
            began = time.perf_counter()
            recap = await cast("Recaps", bot.cogs["Recaps"]).gather(settings, day)
            assert recap
            recap_message(recap, None, settings.blocked, bot.viewers.speaking(settings.language))
            times.append((time.perf_counter() - began) * 1e3)
        return percentile(times, 0.95)


async def with_history(games: int) -> Table:
    async with Standin() as discord:
        await make_history(discord.database, games)
        add_other_ladders(discord.database)
        recaps = [await recap_milliseconds(discord, payloads.guild_id(server)) for server in (0, 1)]
        recap_channels = [discord.add_channel(server) for server in (0, 1)]
        for channel in recap_channels:
            owe_a_recap(discord.database, channel)
        channels = [[discord.add_channel(server) for _ in range(TOURS)] for server in (0, 1)]
        loners = [Player(discord, discord.add_channel(number % 2)) for number in range(LONERS)]
        began = time.perf_counter()
        meter = Meter(await launch(discord))
        whole = {
            "Start, s": time.perf_counter() - began,
            "Database, MB": discord.database.stat().st_size / 1e6,
        }
        await until_backed_up(discord)
        await meter.until_idle()
        for player in loners:
            await player.slash("wordle")
        whole["Lone reply p50, ms"] = median(
            [await milliseconds(one.say(word)) for word in GUESSES for one in loners]
        )
        whole["Memory, MB"] = meter.megabytes
        large = await tour_server(discord, recap_channels[0], channels[0], FIRST_USER)
        small = await tour_server(discord, recap_channels[1], channels[1], FIRST_USER + games // 50)
        assert not discord.violations, discord.violations[:3]
        return {
            f"{games:,} games: {games // 50:,} players": whole | {"The recap": recaps[0]} | large,
            f"{games:,} games: 20 players": {"The recap": recaps[1]} | small,
        }


async def until_backed_up(discord: Standin) -> None:
    """The day's backup begins with the bot, and would compete with what is timed."""
    async with asyncio.timeout(600):
        while "Backed up to" not in discord.log.read_text():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def every_command() -> Table:
    return await with_history(100_000) | await with_history(1_000_000)
