"""Prometheus metrics. They count events, and name no server, player or word."""

import logging

from aiohttp.typedefs import Handler
from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.client import Guildle
from engine.board import Board


class _ErrorCounter(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.ERROR)
        self._counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self._counter.inc()


def metrics_handler(bot: Guildle) -> Handler:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    guesses = Counter("guildle_guesses", "Guesses stored", ["mode"], registry=registry)
    games = Counter("guildle_games", "Games that ended", ["mode", "result"], registry=registry)
    errors = Counter("guildle_errors", "Errors logged", registry=registry)
    Gauge("guildle_servers", "Servers in this process", registry=registry).set_function(
        lambda: len(bot.guilds)
    )
    Gauge("guildle_shards_up", "Connected shards", registry=registry).set_function(
        lambda: len(bot.directory.shards_up())
    )
    Gauge("guildle_gateway_seconds", "Heartbeat latency", registry=registry).set_function(lambda: bot.latency)

    async def count_guess(board: Board) -> None:
        guesses.labels(board.puzzle.mode).inc()

    async def count_game(board: Board) -> None:
        games.labels(board.puzzle.mode, "won" if board.game.won else "lost").inc()

    bot.add_listener(count_guess, "on_guess")
    bot.add_listener(count_game, "on_game_finished")
    logging.getLogger().addHandler(_ErrorCounter(errors))
    return make_aiohttp_handler(registry)
