"""What the demo needs and simcord lacks. It uses private parts of simcord, whose version is pinned."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from typing import Any

import discord
import simcord
from simcord.backend.serializers import guild_create_payload
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.clock import HOUR
from bot.ui.pictures.design import TILE_SIZES

_TICK_SECONDS = 1
# simcord gives up on a step after five seconds, which drawing the tiles on a busy machine overruns.
_TILES_SECONDS = 30


def slow_starting_sandbox(bot: discord.Client) -> simcord.run:
    """Gives the sandbox longer to start. Other steps keep their limit, as they wait for timers within it."""
    running = simcord.run(bot, check_errors=False)
    running._env._validate_timeout = (  # type: ignore[method-assign]
        lambda value, name: _TILES_SECONDS if name == "timeout" else value
    )
    return running


async def add_bot_to(sandbox: simcord.Env, server: simcord.GuildHandle) -> None:
    """Tells the bot that it has joined a server. simcord would say that the server is back from an outage."""
    payload = dict(guild_create_payload(sandbox.backend, sandbox.backend.get_guild(server.id)))
    del payload["unavailable"]
    sandbox.backend.emit("GUILD_CREATE", payload)
    await sandbox.settle()


class _TileServer(MediaWorker):
    def __init__(self, tiles: Iterable[bytes]) -> None:
        super().__init__()
        self._tiles = set(tiles)

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        if blob not in self._tiles:
            return await super().validate(key, blob, media_time=media_time)
        side = TILE_SIZES.image
        return MediaInfo("PNG", side, side, 1, 4 * side * side, blob, "image/png", capture=blob, poster=blob)


def serve_tiles_directly(preview: Preview, tiles: Iterable[bytes]) -> None:
    """Serves the tiles undecoded. The page would start a process for each, which takes seconds a board."""
    preview._media_worker = _TileServer(tiles)


class RunningClock:
    """Keeps the sandbox's clock, which stands still by itself, in step with the real one."""

    def __init__(self, sandbox: simcord.Env, preview: Preview) -> None:
        self._sandbox, self._preview = sandbox, preview
        self._lead = sandbox.now().timestamp() - time.time()
        self._turn = asyncio.Lock()  # the sandbox refuses to do two things at once
        self._events_shown = self._events()
        self._act = preview._action
        preview._action = self._act_on_time  # type: ignore[method-assign]

    def skip_to(self, moment: int) -> None:
        self._lead = moment - time.time()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            async with self._turn:
                await self._catch_up()
                if self._events() > self._events_shown:  # only then, since a click during a redraw is lost
                    await self._preview.refresh()
                    self._events_shown = self._events()

    async def _act_on_time(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            await self._catch_up()
            events_before = self._events()
            self._sandbox._advancing = True  # or it waits for any timer that is due within five seconds
            try:
                return await self._act(context_id, body)
            finally:
                self._sandbox._advancing = False
                self._events_shown += self._events() - events_before  # an action shows its own

    def _events(self) -> int:
        return len(self._sandbox.backend.transcript)

    async def _catch_up(self) -> None:
        moment = time.time() + self._lead
        while (behind := moment - self._sandbox.now().timestamp()) > 0.01:
            # A timer that rings in real time moves the clock too, and two moves would wait for each other.
            if (ringing := self._sandbox._real_advance_task) and not ringing.done():
                await asyncio.wait([ringing])
            else:
                await self._sandbox.advance_time(min(behind, HOUR))  # each step has a time limit
