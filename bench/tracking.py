"""What tracking adds to the cost of a line of chat."""

import itertools
from functools import partial

from bench.guesses import CHATTER
from bench.meters import Figures, Meter, Run, Table, alternating, launch
from bench.wire.player import Player
from bench.wire.standin import GUILDLE, Standin

CHAT_LINES = 10_000


async def chat_beside_tracking() -> Table:
    async with Standin() as discord:
        talkers = {
            "A server that tracks nothing": Player(discord, discord.add_channel(0)),
            "An untracked channel": Player(discord, discord.add_channel(1)),
            "A tracked channel": (moderator := Player(discord, discord.add_channel(1), admin=True)),
        }
        meter = Meter(await launch(discord, GUILDLE, 1))
        answer = await moderator.slash("settings track")
        assert "are tracked in" in (answer.text if answer else ""), "tracking did not start"

        async def chat(talker: Player) -> Figures:
            await meter.until_idle()
            cpu = meter.seconds
            for text in itertools.islice(itertools.cycle(CHATTER), CHAT_LINES):
                await talker.type(text)
            await meter.until_idle()
            return {"CPU per chat line, µs": (meter.seconds - cpu) / CHAT_LINES * 1e6}

        runs: dict[str, Run] = {name: partial(chat, talker) for name, talker in talkers.items()}
        return await alternating(runs, times=5)
