"""Imports 100,000 messages while another server gives commands."""

import asyncio
import time

from bench.group import Group
from bench.meters import Figures, Meter, Table, launch, milliseconds, percentile
from bench.wire.archive import Archive
from bench.wire.output import Output
from bench.wire.player import Player

MESSAGES, DAYS = 100_000, 730
PACED_MESSAGES = 3000  # at five pages in five seconds, all of them would take 17 minutes


async def summary_shown(moderator: Player) -> Output:
    return (await moderator.until("results imported"))[-1]


async def an_import(messages: int, *, rate_limit: bool) -> Figures:
    group = Group(DAYS, chat_a_day=MESSAGES // DAYS - 14)
    async with Archive(rate_limit=rate_limit) as discord:
        channel = discord.add_channel()
        discord.set_past(channel["id"], group.messages[-messages:])
        moderator = Player(discord, channel, "mod", admin=True, patience=30)
        bystander = Player(discord, discord.add_channel(guild=1), "bystander")
        meter = Meter(await launch(discord))
        await moderator.slash("settings timezone", zone=group.zone)
        for command in "wordle", "leaderboard":
            await bystander.slash(command)
        await meter.until_idle()
        megabytes, seconds, began = meter.megabytes, meter.seconds, time.perf_counter()

        await moderator.slash("moderate import")
        summary, waits, peak = asyncio.create_task(summary_shown(moderator)), list[float](), megabytes
        while not summary.done():
            waits.append(await milliseconds(bystander.slash(("wordle", "leaderboard")[len(waits) % 2])))
            peak = max(peak, meter.megabytes)
            await asyncio.sleep(0.02)
        assert f"{messages:,} messages read" in summary.result().text, summary.result().text
        assert not discord.violations, discord.violations[:3]
        return {
            "Messages": messages,
            "Requests for history": discord.pages_given,
            "Time, s": summary.result().at - began,
            "Processor time, with the other server's commands, s": meter.seconds - seconds,
            "Memory added at most, MB": peak - megabytes,
            "Another server's commands: median, ms": percentile(waits, 0.5),
            "Another server's commands: p99, ms": percentile(waits, 0.99),
            "Answers of 429": discord.too_many.total(),
        }


async def importing() -> Table:
    return {
        "No limit on pages": await an_import(MESSAGES, rate_limit=False),
        "Five pages in 5 s": await an_import(PACED_MESSAGES, rate_limit=True),
    }
