"""Two processes, a shard each, on a PostgreSQL server of the test's own."""

import asyncio
import random
import signal
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from bench import crashes
from bench.postgres import PASSWORD, Server, free_port
from bench.wire.player import Player
from bench.wire.standin import GUILDLE, Standin
from bot.clock import now
from db.drivers.postgres import open_postgres
from db.drivers.postgres_setup import connect
from db.shards import Shards
from tests.conftest import POSTGRES
from tests.process.outages import LOST_SERVER
from tests.process.waiting import eventually


@pytest.fixture
def server():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES is not set")
    with Server() as server:
        yield server


class Cluster:
    def __init__(self, discord, url):
        self.discord, self.url = discord, url
        self.alice = Player(discord, discord.add_channel(0), "alice", admin=True, patience=15)
        self.abroad = self.alice.at(discord.add_channel(1))
        self.crowd = [Player(discord, discord.add_channel(number % 2), patience=2) for number in range(10)]

    def variables(self, shard):
        words = crashes.write_answers(self.discord.folder)
        shards = {"GUILDLE_SHARD_COUNT": "2", "GUILDLE_SHARD_IDS": str(shard)}
        return {"GUILDLE_DATABASE": self.url, "GUILDLE_WORDS": words} | shards

    async def start(self):
        self.bots = await asyncio.gather(
            *(self.discord.launch(GUILDLE, 2, **self.variables(n)) for n in (0, 1))
        )


@pytest.fixture
async def cluster(server):
    async with Standin(shards=2) as discord:
        cluster = Cluster(discord, server.url)
        await cluster.start()
        yield cluster
        assert PASSWORD not in discord.log.read_text()


async def style_reaches(cluster, style):
    await cluster.alice.slash("preferences", style=style)

    async def shown_abroad():
        return {"shapes": "✅", "high-contrast": "🟧"}[style] in (await cluster.abroad.slash("help")).text

    await eventually(shown_abroad)


async def test_one_process_is_killed_and_the_other_plays_on(cluster):
    for player in (cluster.alice, cluster.abroad):
        await player.slash("wordle")
        await player.say("birds")
    await cluster.discord.stop(cluster.bots[0], signal.SIGKILL)
    assert len((await cluster.abroad.say("lamps")).rows) == 2
    await cluster.discord.launch(GUILDLE, 1, **cluster.variables(0))
    assert len((await cluster.alice.say("lamps")).rows) == 2


async def test_preferences_and_erasing_reach_the_other_process(cluster):
    await cluster.abroad.slash("wordle")
    assert "🟩" in (await cluster.abroad.slash("help")).text
    await style_reaches(cluster, "shapes")
    await cluster.alice.click(await cluster.alice.slash("privacy erase"), "Erase")

    async def gone():
        return "no game" in (await cluster.abroad.slash("guess", word="xqzzy")).text

    await eventually(gone)
    async with connect(cluster.url) as connection:
        assert await connection.fetchval("SELECT COUNT(*) FROM players") == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [({}, "runs shard 1"), ({"GUILDLE_SHARD_COUNT": "3"}, "different GUILDLE_SHARD_COUNT")],
)
async def test_a_server_belongs_to_one_process(cluster, change, cause):
    assert await (await cluster.discord.spawn(**cluster.variables(1) | change)).wait() == (
        78 if change else 69
    )
    assert cause in cluster.discord.log.read_text()


async def test_a_process_whose_shard_was_claimed_while_it_was_cut_off_ends(cluster, server):
    cluster.discord.allow_error(LOST_SERVER)
    first = psutil.Process(cluster.bots[1].pid)
    first.suspend()
    await asyncio.to_thread(server.stop)
    await asyncio.to_thread(server.start)
    async with open_postgres(cluster.url, Shards(2, (1,))):
        first.resume()
        assert await asyncio.wait_for(cluster.bots[1].wait(), 30) == 69


async def test_a_frozen_server_gets_an_apology(cluster, server):
    cluster.discord.expect_error(LOST_SERVER)
    await cluster.alice.slash("wordle")
    main = psutil.Process(server.pid)
    main.suspend()  # first, or it could start or reap a child after they are listed
    frozen = [main]
    try:
        await eventually(lambda: main.status() == psutil.STATUS_STOPPED)
        frozen += main.children()
        for process in frozen:
            process.suspend()
        assert "Sorry" in (await cluster.alice.say("birds", patience=30)).text
        assert await asyncio.wait_for(cluster.discord.stop(cluster.bots[0]), 30) == 0
    finally:
        for process in reversed(frozen):
            process.resume()


async def test_no_recap_is_posted_twice(cluster):
    discord, players = cluster.discord, (cluster.alice, cluster.abroad)
    for player in players:
        await player.slash("settings recap", channel=player.channel, hour=1)
        await player.slash("daily")
    day = datetime.now(UTC).date() - timedelta(2)

    async def recaps_after_a_crash(change):
        """How many each server gets, if every timer is due when the bots come back."""
        for bot in cluster.bots:
            await discord.stop(bot, signal.SIGKILL)
        discord.forget_nonces()
        async with connect(cluster.url) as connection:

            async def timers_have_run():
                return not await connection.fetchval("SELECT COUNT(*) FROM timers WHERE due_at <= $1", now())

            await connection.execute(f"{change}; UPDATE timers SET due_at = 1")
            await cluster.start()
            await eventually(timers_have_run)
        shown = [await player.rest(0.01) for player in players]  # on a Monday, a champion may follow
        return [sum("The word was" in output.text for output in outputs) for outputs in shown]

    two_days_pass = f"UPDATE puzzles SET day = '{day}', closes_at = 1; UPDATE recaps SET next_day = '{day}'"
    assert await recaps_after_a_crash(two_days_pass) == [1, 1]
    assert await recaps_after_a_crash("") == [0, 0]
    killed_just_after_posting = f"UPDATE recaps SET next_day = '{day}', attempted = TRUE"
    assert await recaps_after_a_crash(killed_just_after_posting) == [0, 0]


async def test_both_recover_when_postgres_restarts_under_load(cluster, server):
    cluster.discord.expect_error(LOST_SERVER)
    shown = [set(), set()]
    chance = random.Random(1)
    playing = [
        asyncio.create_task(crashes.keep_playing(player, chance, shown[number % 2]))
        for number, player in enumerate(cluster.crowd)
    ]

    async def both_answer_more():
        goals = [len(rows) + 30 for rows in shown]

        async def reached():
            return all(len(rows) >= goal for rows, goal in zip(shown, goals, strict=True))

        await eventually(reached)

    await cluster.abroad.slash("help")
    await both_answer_more()
    await asyncio.to_thread(server.stop)
    assert "Sorry" in (await cluster.alice.slash("wordle")).text
    await asyncio.to_thread(server.start)
    await both_answer_more()
    await style_reaches(cluster, "high-contrast")
    for task in playing:
        task.cancel()
    for bot in cluster.bots:
        assert await cluster.discord.stop(bot) == 0
    async with open_postgres(cluster.url) as database:
        assert (await crashes.audit(database, shown[0] | shown[1]))["games finished"] > 0


async def test_copy_moves_a_database_whole(standin, alice, guildle, postgres_url):
    bot = await standin.launch()
    await alice.slash("daily")
    await alice.click(await alice.slash("giveup"), "Give up")
    assert (await alice.next()).text.endswith(" X/6"), "the share text follows a finished daily"
    await alice.slash("wordle", hard=True)
    await alice.say("birds")
    before = [(await alice.slash(command)).text for command in ("stats", "leaderboard", "wordle")]
    assert "stop it first" in (await guildle("copy", postgres_url))[1]
    await standin.stop(bot)
    assert "Copied and verified" in (await guildle("copy", postgres_url))[1]
    assert "name an empty one" in (await guildle("copy", postgres_url))[1]
    bot = await standin.launch(GUILDLE_DATABASE=postgres_url)
    assert [(await alice.slash(command)).text for command in ("stats", "leaderboard", "wordle")] == before
    assert "ok      Database" in (await guildle("doctor", GUILDLE_DATABASE=postgres_url))[1]
    await standin.stop(bot)
    for option, advice in (("sslmode=require", "TLS"), ("colour=green", "remove it")):
        assert advice in (await guildle(GUILDLE_DATABASE=f"{postgres_url}?{option}"))[1]
    wrong = postgres_url.replace(PASSWORD, "wrong")
    assert await guildle(GUILDLE_DATABASE=wrong) == (
        78,
        "PostgreSQL refused the URL's user or password: check them.\n",
    )


@pytest.mark.parametrize(
    ("arguments", "url", "code", "advice"),
    [
        ([], "postgresql://me:secret@127.0.0.1:{port}/db", 69, "Cannot reach PostgreSQL"),
        ([], "postgresql://me:secret/more@127.0.0.1:{port}/db", 78, "percent-encoded"),
        (["backup", "a.db"], "postgresql://me:secret@127.0.0.1:{port}/db", 78, "pg_dump"),
        (["restore", "a.db"], "postgres://me:secret@127.0.0.1:{port}/db", 78, "pg_restore"),
    ],
)
async def test_without_a_server_it_ends_in_one_sentence(guildle, arguments, url, code, advice):
    exit_code, output = await guildle(*arguments, GUILDLE_DATABASE=url.format(port=free_port()))
    assert (exit_code, len(output.splitlines())) == (code, 1)
    assert advice in output
    assert "secret" not in output
