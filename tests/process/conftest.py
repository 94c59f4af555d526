import asyncio
import time
from datetime import UTC, datetime

import discord
import pytest

from bench.wire.player import Player
from bench.wire.standin import GUILDLE
from bot.clock import DAY_SECONDS

LONGEST_TEST_SECONDS = 90


@pytest.fixture(autouse=True)
def compiled_once(monkeypatch):
    """Without cached bytecode, a third of each start goes on compiling the bot."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(autouse=True)
def far_from_midnight(monkeypatch, tmp_path_factory):
    """Sets the clocks of the test, the stand-in and the bot back, if midnight would change the daily."""
    real_time = time.time
    lag = max(0, LONGEST_TEST_SECONDS - (DAY_SECONDS - real_time() % DAY_SECONDS))
    monkeypatch.setattr(time, "time", lambda: real_time() - lag)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(time.time(), UTC))
    skew_file = tmp_path_factory.mktemp("clock") / "skew"
    skew_file.write_text(str(-lag))
    monkeypatch.setenv("WIRE_SKEW_FILE", str(skew_file))


@pytest.fixture
def alice(standin):
    return Player(standin, standin.add_channel(), "alice", patience=15)


@pytest.fixture
def guildle(standin):
    """Runs a command beside the bot, and gives its exit code and its output, which joins the log."""

    async def run(*arguments, **variables):
        process = await asyncio.create_subprocess_exec(
            *GUILDLE,
            *arguments,
            env=standin.environment(**variables),
            cwd=standin.folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 30)
        except TimeoutError:  # such as a bot that runs, where it should have refused to
            process.kill()
            raise
        with standin.log.open("ab") as log:
            log.write(output)
        return process.returncode, output.decode()

    return run
