"""Serves /health and, with the extra installed, /metrics."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec

from aiohttp import web

from bot.client import Guildle
from bot.settings import BadSetting
from db.database import Database
from db.timers import heartbeats

_PATIENCE_SECONDS = 3


async def trouble(bot: Guildle, database: Database) -> str | None:
    if not bot.is_ready() or len(bot.directory.shards_up()) < len(database.shards.ids):
        return "not connected to Discord"
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await _probe(database)
    except Exception:
        return "the database is failing"
    return None


async def _probe(database: Database) -> None:
    """Raises if the database cannot be read, or cannot be written since its last outage."""
    await heartbeats.last(database)
    if database.failing:
        await database.write(heartbeats.probe())


@asynccontextmanager
async def serve_health(bot: Guildle, database: Database, host: str, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        cause = await trouble(bot, database)
        return web.Response(text=f"{cause or 'ok'}\n", status=503 if cause else 200)

    app = web.Application()
    app.router.add_get("/health", health)
    if find_spec("prometheus_client"):
        from bot.metrics import metrics_handler

        app.router.add_get("/metrics", metrics_handler(bot))
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise BadSetting(
                f"Cannot listen on {host}:{port} ({error.strerror}): change GUILDLE_HEALTH_PORT or _HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()
