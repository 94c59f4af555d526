"""Trouble that passes is not taken for Discord's last word."""

import sqlite3
from contextlib import closing

from bench.wire.dms import WithDms, reminders_due
from db.drivers.sqlite import open_sqlite
from tests.process.waiting import eventually


def stopped_reminders(discord):
    with closing(sqlite3.connect(discord.database)) as database:
        return database.execute("SELECT COUNT(stopped) FROM reminders").fetchone()[0]


async def test_a_proxys_403_stops_no_reminder_and_closed_dms_do():
    async with WithDms() as discord:
        async with open_sqlite(discord.database) as database:
            for server in range(3):
                await database.write(*reminders_due(discord.add_channel(server), [1_000_000 + server]))
        discord.failures += [(403, 0), (403, 0), (403, 50007)]
        bot = await discord.launch()
        await eventually(lambda: not discord.failures and stopped_reminders(discord))
        await discord.stop(bot)
        assert stopped_reminders(discord) == 1
