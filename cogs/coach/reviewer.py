"""Runs the coach on a thread of its own, so that guesses do not wait for it."""

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from bot.job_queue import JobQueue
from bot.ui.text.catalogue import Text
from engine.coach.coach import Coach
from engine.coach.review import Review
from engine.game import Game
from engine.ids import UserId

_BUSY = Text("The coach is still working on your reviews. Try again in a moment.")


class Reviewer:
    def __init__(self) -> None:
        self.queue = JobQueue(_BUSY, per_user=3)
        self._coach = Coach()
        self._thread = ThreadPoolExecutor(1, "coach")

    async def review(
        self, asked_by: UserId, game: Game, pack_words: Collection[str] | None, blocked: Collection[str]
    ) -> Review:
        async with self.queue.turn(asked_by):
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, self._coach.review, game, pack_words, blocked)
