import asyncio
import os
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
import psutil
import pytest

from bench.postgres import free_port
from bench.wire.player import Player
from tests.process.waiting import eventually

SUPERVISE = Path(__file__).parents[2] / "deploy" / "supervise.sh"


async def test_a_backup_of_a_running_bot_can_be_restored(standin, alice, guildle):
    bot = await standin.launch()
    await alice.slash("wordle")
    await alice.say("birds")
    assert (await guildle("backup", "copy.db"))[0] == 0
    assert "exists already" in (await guildle("backup", "copy.db"))[1]
    await alice.say("lamps")
    assert "stop it first" in (await guildle("restore", "copy.db"))[1]
    await standin.stop(bot, signal.SIGKILL)
    (standin.folder / "junk.db").write_bytes((standin.folder / "copy.db").read_bytes()[:9000])
    for name, cause in [("junk.db", "is damaged"), ("nothing.db", "is missing")]:
        assert cause in (await guildle("restore", name))[1]

    _, output = await guildle("restore", "copy.db")
    bot = await standin.launch()
    assert len((await alice.slash("wordle")).rows) == 1
    await standin.stop(bot)
    assert (await guildle("restore", output.splitlines()[0].split()[-1].rstrip(".")))[0] == 0
    await standin.launch()
    assert len((await alice.slash("wordle")).rows) == 2, "what it replaced was kept whole"
    assert len(list(standin.folder.glob("bot.db.backups/*.db"))) == 1


def players_in(path):
    with closing(sqlite3.connect(path)) as database:
        return [name for (name,) in database.execute("SELECT name FROM players")]


async def test_a_restore_erases_again_or_says_that_it_cannot(standin, alice, guildle):
    bot, bob = await standin.launch(), Player(standin, alice.channel, "bob", patience=15)
    for player in (alice, bob):
        await player.slash("wordle")
        await player.say("birds")
    await guildle("backup", "copy.db")
    await alice.click(await alice.slash("privacy erase"), "Erase")
    await eventually(lambda: players_in(standin.database) == ["bob"])
    await standin.stop(bot)

    assert "of 1 player" in (await guildle("restore", "copy.db"))[1]
    assert sorted(players_in(standin.database)) == ["alice", "bob"]
    bot = await standin.launch()
    await eventually(lambda: players_in(standin.database) == ["bob"])
    await standin.stop(bot)

    standin.database.write_text("not a database " * 100)
    code, output = await guildle("restore", "copy.db")
    assert (code, "their data is back" in output) == (0, True)


async def test_doctor_finds_nothing_wrong_and_changes_nothing(standin, guildle):
    code, output = await guildle("doctor")
    assert (code, [line.split()[0] for line in output.splitlines()]) == (0, ["ok"] * 6)
    assert not standin.database.exists()


async def test_doctor_says_how_to_mend_each_fault(standin, guildle):
    standin.gateway.message_content = False
    assert "switch on Message Content" in (await guildle("doctor"))[1]
    standin.database.write_text("not a database " * 20)
    code, output = await guildle("doctor", DISCORD_TOKEN="wrong.secret.token", GUILDLE_WORDS="gone.csv")
    assert code == 78
    assert all(advice in output for advice in ("Reset Token", "guildle restore", "check its path"))
    assert "secret" not in output


def listening(process):
    return [link.laddr for link in psutil.Process(process.pid).net_connections() if link.status == "LISTEN"]


async def test_health_and_metrics_are_off_by_default_and_on_loopback(standin, alice, guildle):
    bot, port = await standin.launch(), str(free_port())
    assert listening(bot) == []
    await standin.stop(bot)
    assert (await guildle("health", GUILDLE_HEALTH_PORT=port))[0] == 1

    bot = await standin.launch(GUILDLE_HEALTH_PORT=port)
    assert listening(bot) == [("127.0.0.1", int(port))]
    await alice.slash("wordle")
    await alice.say("birds")
    await eventually(lambda: "Ready as" in standin.log.read_text().rpartition("Games are kept")[2])
    assert await guildle("health", GUILDLE_HEALTH_PORT=port) == (0, "ok\n")
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        assert 'guildle_guesses_total{mode="free"} 1.0' in await response.text()
    standin.gateway.down = True
    standin.expect_error("WSServerHandshakeError: 503")  # which discord.py logs
    await standin.gateway.sockets[0].close()
    await eventually(lambda: "WSServerHandshakeError" in standin.log.read_text())
    assert await guildle("health", GUILDLE_HEALTH_PORT=port) == (1, "not connected to Discord\n")


async def test_the_containers_supervisor_backs_off_and_stops_at_78(tmp_path):
    sleep = tmp_path / "sleep"  # it notes each pause, and takes only the endless one
    sleep.write_text('#!/bin/sh\necho "$1" >> pauses; [ "$1" -lt 1000 ] || exec tail -f /dev/null\n')
    sleep.chmod(0o700)
    path = f"PATH={tmp_path}:{os.environ['PATH']}"
    flaky = "echo run >> runs; [ $(wc -l < runs) -lt 3 ] && exit 1; exit 78"
    process = await asyncio.create_subprocess_exec(
        "env", path, "FIRST_PAUSE=1", SUPERVISE, "sh", "-c", flaky, stderr=asyncio.subprocess.PIPE
    )
    async with asyncio.timeout(20):
        said = (await process.stderr.readuntil(b"no restart")).decode()
        await eventually(lambda: "86400" in (tmp_path / "pauses").read_text())
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(process.wait(), 0.1)
        process.terminate()
        assert await process.wait() == 0
    assert "in 1 s" in said
    assert "in 2 s" in said
    assert (tmp_path / "pauses").read_text().split() == ["1", "2", "86400"]
    assert (tmp_path / "runs").read_text() == "run\n" * 3
