import asyncio
import os
import signal
from pathlib import Path

import pytest

from bench.wire.standin import GUILDLE
from tests.sandbox import CHROMIUM, open_sandbox

# The lines of a board that take more height than one line of text.
WRAPPED = """board => {
    const lineHeight = parseFloat(getComputedStyle(board).lineHeight);
    const lines = board.innerText.trim().split("\\n").filter(Boolean).length;
    return Math.round(board.getBoundingClientRect().height / lineHeight) - lines;
}"""


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the PATH")
async def test_two_players_in_the_sandbox_at_phone_width(monkeypatch, tmp_path):
    Path("one.csv").write_text("abide")  # noqa: ASYNC240
    monkeypatch.setenv("GUILDLE_WORDS", "one.csv")
    demo = await asyncio.create_subprocess_exec(
        *GUILDLE, "demo", stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(30):
            await demo.stdout.readuntil(b"\n\n")
        async with open_sandbox((await demo.stdout.readline()).decode().strip()) as sandbox:
            await sandbox.slash("wordle")
            await sandbox.shows("6 guesses left")
            await sandbox.say("mamma")
            await sandbox.shows("5 guesses left")
            assert await sandbox.messages.locator(".message-content").last.evaluate(WRAPPED) == 0
            await sandbox.click("Guess")
            await sandbox.submit("abide")
            await sandbox.shows("You won in 2")

            await sandbox.become("Green")
            await sandbox.slash("wordle")
            await sandbox.shows("Green")
            await sandbox.click("Hard mode")
            await sandbox.shows("hard mode")
            await sandbox.say("crane")
            await sandbox.shows("CRANE")
            await sandbox.say("audio")
            await sandbox.shows("5th letter must be E")
            await sandbox.slash("leaderboard")
            await sandbox.shows("Red · 4.27")
    finally:
        demo.send_signal(signal.SIGINT)
        _, logged = await demo.communicate()
    assert (demo.returncode, logged.decode()) == (0, "")
    assert not (tmp_path / "data").exists(), "the demo keeps nothing"
