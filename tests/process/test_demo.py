import asyncio
import os
import signal
from pathlib import Path

import pytest
from playwright.async_api import expect

from bench.wire.standin import GUILDLE
from tests.sandbox import CHROMIUM, open_sandbox

# How many tiles a message has on each line of the screen.
TILES_BY_LINE = """async message => {
    const lines = new Map();
    for (const tile of message.querySelectorAll("img.custom-emoji")) {
        await tile.decode();
        const top = Math.round(tile.getBoundingClientRect().top);
        lines.set(top, (lines.get(top) ?? 0) + 1);
    }
    return [...lines.values()];
}"""


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on the PATH")
async def test_two_players_in_the_sandbox_at_phone_width(monkeypatch, tmp_path):
    Path("one.csv").write_text("abide")  # noqa: ASYNC240
    monkeypatch.setenv("GUILDLE_WORDS", "one.csv")
    demo = await asyncio.create_subprocess_exec(
        *GUILDLE, "demo", stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(90):
            await demo.stdout.readuntil(b"\n\n")
        async with open_sandbox((await demo.stdout.readline()).decode().strip()) as sandbox:
            newest_card = sandbox.messages.locator(".component-container").last
            await sandbox.shows("Hello! I'm Guildle.")
            assert await newest_card.evaluate(TILES_BY_LINE) == [7]
            await sandbox.click("Play")
            await sandbox.shows("6 guesses left")
            await sandbox.say("mamma")
            await sandbox.shows("5 guesses left")
            assert await newest_card.evaluate(TILES_BY_LINE) == [5] * 6 + [10, 9, 7]

            await sandbox.become("Green")
            await sandbox.slash("giveup")
            await sandbox.shows("You have no game here.")
            assert await sandbox.outcome() == "Action completed"
            await sandbox.click("Daily")
            await sandbox.shows("Daily word · Thu 1 Jan")
            await sandbox.click("Guess")
            await sandbox.submit("abide")
            await sandbox.shows("You won in 1")
            await sandbox.shows("👑")
            times = await sandbox.messages.locator("time.message-time").evaluate_all(
                "times => times.map(time => Date.parse(time.dateTime))"
            )
            assert times[-1] - times[0] > 100, "the clock runs"

            await sandbox.slash("tomorrow")
            await sandbox.shows("January 2, 2026")
            await expect(newest_card).to_contain_text("Green")
    finally:
        if demo.returncode is None:
            demo.send_signal(signal.SIGINT)
        _, logged = await demo.communicate()
        assert (demo.returncode, logged) == (0, b""), logged.decode()  # it explains any failure above
    assert not (tmp_path / "data").exists(), "the demo keeps nothing"
