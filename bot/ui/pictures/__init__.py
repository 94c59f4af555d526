"""Draws tiles, boards, statistics and recaps with Pillow."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Chart = TypeVar("Chart")

_WORKER = ThreadPoolExecutor(1, "pictures")


async def draw_in_thread(draw: Callable[[Chart], bytes], chart: Chart) -> bytes:
    """Draws a picture off the event loop, so that no guess waits for it."""
    return await asyncio.get_running_loop().run_in_executor(_WORKER, draw, chart)
