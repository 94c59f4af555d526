"""`guildle doctor --live`, with a scripted host. Each step can pass, and each can fail."""

import asyncio
import re
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT

import pytest

from bench.group import ACTIVITY
from bench.wire import payloads as p
from bench.wire.emojis import UploadLimit
from bench.wire.player import Player
from bench.wire.portal import Portal
from bench.wire.rest import TOKEN

STEPS = ["Channel", "Board", "Emoji", "Limits", "History", "Button and form", "Typed word"]
STEPS += ["Merged answer", "Tiles", "Last line", "Tidying"]
RECAP = "**Your group is on a 3 day streak!** 🔥 Here are yesterday's results:\n👑 3/6: @Sam"
IMPATIENT = "from bot.cli.live import steps; steps._HOST_SECONDS = 0.2; "


@pytest.fixture
async def standin():
    async with Portal(rate_limit=True) as discord:
        discord.upload_limit = UploadLimit(50)
        yield discord


class Host:
    """Runs the self-test, and does what it asks unless they are away."""

    def __init__(self, standin):
        self.standin, self.channel = standin, standin.add_channel()
        self.player, self.printed = Player(standin, self.channel, patience=15), ""

    def activity_posts(self, text, **body):
        message = p.message(self.channel, ACTIVITY, {"content": text, **body})
        launch = {"id": "1", "type": 2, "user": self.player.user, "authorizing_integration_owners": {}}
        self.standin.messages[message["id"]] = message | {"interaction_metadata": launch}

    async def start(self, channel_id=None, patch=""):
        program = patch + "import runpy; runpy.run_module('bot', run_name='__main__')"
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", program, "doctor", "--live", channel_id or self.channel["id"]),
            env=self.standin.environment(),
            cwd=self.standin.folder,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
        )

    async def read_until(self, text):
        self.printed += (await asyncio.wait_for(self.process.stdout.readuntil(text.encode()), 40)).decode()

    async def play(self, word="crane"):
        await self.read_until("Press Guess")
        board = (await self.player.rest(0.05))[-1]
        form = await self.player.click(board, "Guess")
        await self.read_until("in the form")
        await self.player.submit(form, word)
        await self.read_until("word in the channel")
        await self.player.type("crane")

    async def finish(self, answers=b"y\ny\n"):
        """Returns the exit code, and the steps that failed."""
        rest, _ = await asyncio.wait_for(self.process.communicate(answers), 60)
        self.printed += rest.decode()
        assert TOKEN not in self.printed
        assert not re.search(r"\d{15}|Traceback", self.printed), self.printed
        return self.process.returncode, self.steps("FAIL")

    def steps(self, verdict):
        return re.findall(rf"{verdict}  ([\w ]+):", self.printed)

    def left_behind(self):
        return [message for message in self.standin.messages.values() if message["author"] == p.BOT]


@pytest.fixture
def host(standin):
    return Host(standin)


async def test_every_step_passes_and_nothing_is_left_or_changed(standin, host):
    host.activity_posts(RECAP)
    host.activity_posts("Sam and Kim were playing")
    share = [{"type": 17, "components": [{"type": 10, "content": "Wordle 1835 4/6"}]}]
    host.activity_posts("", components=share, flags=p.COMPONENTS_V2)
    emojis = dict(standin.emojis.by_name)
    await host.start()
    await host.play()
    await host.read_until("[y/n]")
    last_line = (await host.player.rest(0.05))[-1].text.splitlines()[-1]
    assert await host.finish() == (0, []), host.printed
    assert host.steps("pass") == STEPS
    assert "found 3 of the Wordle activity's messages, 0 not" in host.printed
    assert f"**{re.search('line for (.*?)[?]', host.printed)[1]}**" in last_line
    assert (host.left_behind(), standin.emojis.by_name, standin.violations) == ([], emojis, [])
    assert not standin.database.exists()
    assert not [route for route in standin.requests if "commands" in route]


async def test_what_discord_refuses_or_garbles_fails_its_own_step(standin, host):
    standin.failures = [None, None, (400, 50035)]  # the edit to a picture
    standin.emojis.refuses = True
    standin.upload_limit = UploadLimit(2)
    standin.gateway.message_content = False
    host.activity_posts("Your group has a new kind of message")
    host.activity_posts(RECAP.replace("3/6:", "three:"))
    await host.start()
    await host.play(word="")
    code, failed = await host.finish(b"n\nn\n")
    assert (code, host.steps("pass")) == (78, ["Channel", "Merged answer", "Tidying"])
    assert sorted(failed + host.steps("pass")) == sorted(STEPS)
    for finding in ("edit to picture", "50035", "30008", "Emojis: 2 in", "2 not understood", "its text"):
        assert finding in host.printed
    assert host.left_behind() == []


async def test_steps_fail_when_nothing_arrives_or_can_be_deleted(standin, host):
    standin.rate_limit = False  # so there are no headers
    await host.start(patch=IMPATIENT)
    await host.read_until("Press Guess")
    standin.failures = [(400, 200000)]  # AutoMod, for the merged answer
    await host.read_until("[y/n]")
    standin.refusals[f"DELETE {host.left_behind()[0]['id']}"] = 403, 50013
    assert await host.finish() == (
        78,
        ["Limits", "Button and form", "Typed word", "Merged answer", "Tidying"],
    )
    assert len(host.left_behind()) == 1


@pytest.mark.parametrize(("channel_id", "cure"), [("123", "Copy the id"), (None, "Attach Files")])
async def test_it_goes_no_further_in_a_channel_that_it_cannot_use(standin, host, channel_id, cure):
    standin.gateway.permissions &= ~(1 << 15)
    await host.start(channel_id)
    assert await host.finish() == (78, ["Channel"])
    assert cure in host.printed
    assert not standin.requests["POST channels/_/messages"]


async def test_ctrl_c_still_deletes_what_it_made(standin, host):
    await host.start()
    await host.read_until("Press Guess")
    assert (len(host.left_behind()), "guildle_probe" in standin.emojis.by_name) == (2, True)
    host.process.send_signal(signal.SIGINT)
    assert await host.finish() == (1, [])
    assert (host.left_behind(), "guildle_probe" in standin.emojis.by_name) == ([], False)
