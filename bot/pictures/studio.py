"""Draws on a thread of its own, so that guesses do not wait. Pillow is loaded by the first drawing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.pictures.design import BoardsChart, RecapChart, StatsChart, Tile


class Studio:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "pictures")

    async def tile(self, tile: Tile) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._worker, _draw_tile, tile)

    async def boards(self, chart: BoardsChart) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._worker, _draw_boards, chart)

    async def stats(self, chart: StatsChart) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._worker, _draw_stats, chart)

    async def recap(self, chart: RecapChart) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._worker, _draw_recap, chart)


def _draw_tile(tile: Tile) -> bytes:
    from bot.pictures.tiles import draw_tile

    return draw_tile(tile)


def _draw_boards(chart: BoardsChart) -> bytes:
    from bot.pictures.boards import draw_boards

    return draw_boards(chart)


def _draw_stats(chart: StatsChart) -> bytes:
    from bot.pictures.stats import draw_stats

    return draw_stats(chart)


def _draw_recap(chart: RecapChart) -> bytes:
    from bot.pictures.recap import draw_recap

    return draw_recap(chart)
