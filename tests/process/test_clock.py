"""The real process, with the host's clock and Discord's set apart."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from email.utils import format_datetime

import discord
import pytest

from bench.wire.payloads import guild_id
from bench.wire.player import Player
from bench.wire.standin import Standin
from bot.clock import DAY_SECONDS, HOUR, now
from tests.process.waiting import eventually

DEPARTURES = "SELECT key, due_at, version FROM timers WHERE kind = 'departure'"


class DatedStandin(Standin):
    days_ahead = 0

    async def serve(self, request):
        response = await super().serve(request)
        response.headers["Date"] = format_datetime(
            discord.utils.utcnow() + timedelta(self.days_ahead), usegmt=True
        )
        return response

    def set_hosts_clock(self, days_ahead):
        (self.folder / "skew.new").write_text(str(days_ahead * DAY_SECONDS))
        (self.folder / "skew.new").replace(self.folder / "skew")

    async def start(self):
        return await self.launch(WIRE_SKEW_FILE=str(self.folder / "skew"), WIRE_HASTE="20")

    def rows(self, sql):
        with closing(sqlite3.connect(self.database)) as database:
            return database.execute(sql).fetchall()


@pytest.fixture
async def standin():
    async with DatedStandin() as standin:
        standin.set_hosts_clock(0)
        yield standin


@pytest.fixture
def stranger(standin):
    """In a server that has the commands but not the bot."""
    channel = standin.add_channel(1)
    del standin.gateway.guilds[guild_id(1)]
    return Player(standin, channel, "stranger", patience=15)


async def play_daily(player):
    await player.slash("daily")
    return await player.slash("guess", word="birds")


async def test_the_hosts_clock_changes_nothing_at_a_start_or_while_running(standin, alice, stranger):
    bot = await standin.start()
    await play_daily(alice)
    await stranger.slash("wordle")
    await eventually(lambda: standin.rows(DEPARTURES))
    tables = ("puzzles", "excused_days", "results", "timers")
    before = [standin.rows(f"SELECT * FROM {table}") for table in tables]
    await standin.stop(bot)

    standin.set_hosts_clock(60)
    await standin.start()
    assert len((await alice.slash("daily")).rows) == 1
    standin.set_hosts_clock(-60)
    await eventually(lambda: "behind Discord's" in standin.log.read_text())
    assert len((await alice.slash("daily")).rows) == 1
    assert "ahead of Discord's" in standin.log.read_text()
    assert [standin.rows(f"SELECT * FROM {table}") for table in tables] == before
    await eventually(lambda: "Backed up" in standin.log.read_text())
    assert str(discord.utils.utcnow().date() + timedelta(60)) not in standin.log.read_text()


async def test_a_host_that_has_slept_for_sixty_days_finds_out_and_excuses_them(standin, alice, stranger):
    await standin.start()
    await play_daily(alice)
    await stranger.slash("wordle")
    await eventually(lambda: standin.rows(DEPARTURES))

    standin.days_ahead = 60
    standin.set_hosts_clock(60)
    await eventually(lambda: standin.rows("SELECT ending, counted FROM games WHERE finished_at > 0"))
    assert standin.rows("SELECT ending, counted FROM games WHERE finished_at > 0") == [("out of time", False)]
    assert len(standin.rows("SELECT * FROM excused_days")) in (60, 61)
    assert (await stranger.slash("guess", word="birds")).rows


async def test_a_server_with_only_the_commands_is_kept_by_using_them(standin, stranger):
    bot = await standin.start()
    await stranger.slash("wordle")
    await eventually(lambda: standin.rows(DEPARTURES))
    await standin.stop(bot)
    with closing(sqlite3.connect(standin.database)) as database, database:
        database.execute("UPDATE timers SET due_at = ?, version = 0", [now() + HOUR])

    bot = await standin.start()
    for word in ("birds", "lamps", "cakes"):
        await stranger.slash("guess", word=word)
    await standin.stop(bot)
    [(server, due_at, writes)] = standin.rows(DEPARTURES)
    assert (server, (due_at - now()) // DAY_SECONDS, writes) == (guild_id(1), 30, 1)
