"""Where the coach works: on a thread of its own, so that guesses do not wait."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from bot.client import Guildle
from engine.board import Board
from engine.coach.review import Review
from engine.game import Game

if TYPE_CHECKING:
    from engine.coach.coach import Coach

Verdict = TypeVar("Verdict")
PackWords = Collection[str] | None


class Desk:
    def __init__(self, bot: Guildle) -> None:
        self._bot = bot
        self._worker = ThreadPoolExecutor(1, "coach")

    async def review(self, board: Board) -> Review:
        return await self._work_on(board, self._review)

    async def skill(self, board: Board) -> int | None:
        return await self._work_on(board, self._skill)

    async def _work_on(
        self, board: Board, job: Callable[[Game, PackWords, Collection[str]], Verdict]
    ) -> Verdict:
        settings = await self._bot.settings.get(board.puzzle.scope)
        words = await self._bot.shelf.words_behind(settings, board.puzzle)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._worker, job, board.game, words, settings.blocked)

    # The rest is the worker's alone. It loads numpy with its first job, not at start-up.

    @cached_property
    def _coach(self) -> "Coach":
        from engine.coach.coach import Coach

        return Coach()

    def _review(self, game: Game, words: PackWords, blocked: Collection[str]) -> Review:
        return self._coach.review(game, words, blocked)

    def _skill(self, game: Game, words: PackWords, blocked: Collection[str]) -> int | None:
        from engine.coach.judging import skill_of

        return skill_of(game, self._coach.opening(game, words, blocked))
