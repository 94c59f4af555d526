"""Has finished games reviewed, on a thread of its own so that guesses do not wait."""

import asyncio
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

from bot.caller import Caller
from bot.features.coach import card
from bot.play.core import Core
from bot.render.answers import is_blocked
from bot.render.message import Message
from bot.render.notices import Refused
from bot.text.catalogue import Text
from bot.text.names import bold_name
from bot.text.viewer import Viewer
from bot.turns import Turns
from db import games
from engine.board import Board
from engine.coach.review import Review
from engine.game import Game
from engine.ids import GameId
from engine.rules import Rules

if TYPE_CHECKING:
    from engine.coach.coach import Coach

_REVIEWS_PER_USER = 3


class SharedReview(NamedTuple):
    own: Message  # as the player now sees it
    public: Message


class Coaching:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._worker = ThreadPoolExecutor(1, "coach")
        self._turns = Turns(
            Text("The coach is still on your last reviews. Wait for them, then ask again."),
            per_user=_REVIEWS_PER_USER,
        )
        self._coaches: dict[Rules, Coach] = {}  # the worker's alone

    async def finished_game(self, caller: Caller, game_id: GameId | None = None) -> Board:
        """That game of the caller's, or else the last that they finished here."""
        core = self._core
        game_id = game_id or await games.last_finished(core.database, caller.scope, caller.user_id)
        board = await core.games.look(game_id) if game_id else None
        if board:
            core.games.mode_of(board.puzzle).require_seat(caller, board)
        if board is None or not board.game.over:
            raise Refused(Text("Finish a game here first, and the coach will review it."))
        if not board.game.rules.variant.has_one_answer:
            raise Refused(Text("The coach reviews only games with one word."))
        if not board.game.rules.variant.has_usual_clues:
            raise Refused(Text("The coach reviews only games with the usual clues."))
        return board

    async def review(self, caller: Caller, board: Board, viewer: Viewer) -> Message:
        return await self._own_review(await self._judge(caller, board), board, viewer)

    async def shareable_game(self, caller: Caller, game_id: GameId, *, may_post: bool) -> Board:
        """A game's review is posted once."""
        board = await self.finished_game(caller, game_id)
        await self._core.access.require_may_post(caller, may_post=may_post)
        await self._require_unshared(game_id)
        return board

    async def share(self, caller: Caller, board: Board, viewer: Viewer) -> SharedReview:
        """The one share is used up only once the coach has had its turn."""
        review = await self._judge(caller, board)
        async with self._core.games.edit(caller):
            await self._require_unshared(board.id)
            await self._core.database.write(games.mark_review_posted(board.id))
        return SharedReview(
            await self._own_review(review, board, viewer),
            await self._public_review(review, caller, board, viewer),
        )

    async def _require_unshared(self, game_id: GameId) -> None:
        if await games.is_review_posted(self._core.database, game_id):
            raise Refused(Text("This review has been shared already."))

    async def _own_review(self, review: Review, board: Board, viewer: Viewer) -> Message:
        title = await self._core.games.mode_of(board.puzzle).title(board.puzzle)
        is_shared = await games.is_review_posted(self._core.database, board.id)
        return card.own_review(review, board, title, viewer, is_shared=is_shared)

    async def _public_review(self, review: Review, caller: Caller, board: Board, viewer: Viewer) -> Message:
        puzzle, mode = board.puzzle, self._core.games.mode_of(board.puzzle)
        settings = await self._core.settings.get(puzzle.scope)
        is_open_to_others = mode.private and not puzzle.is_closed(caller.now)
        draw = (
            card.without_words
            if is_open_to_others or is_blocked(puzzle, settings.blocked)
            else card.with_words
        )
        return draw(review, board, await mode.title(puzzle), bold_name(caller.name, viewer), viewer)

    async def _judge(self, caller: Caller, board: Board) -> Review:
        """A challenge, or a game whose pack has gone, is judged as if any word could be the answer."""
        core, puzzle = self._core, board.puzzle
        async with self._turns.take(caller.user_id):
            pack = await core.shelf.find(await core.settings.get(puzzle.scope), puzzle.pack)
            answers = pack.definitions if pack else puzzle.rules.dictionary
            return await asyncio.get_running_loop().run_in_executor(
                self._worker, self._review, board.game, answers
            )

    def _review(self, game: Game, answers: Collection[str]) -> Review:
        from engine.coach.coach import Coach  # numpy is loaded by the first review, not at start-up

        if game.rules not in self._coaches:
            self._coaches[game.rules] = Coach(game.rules)
        return self._coaches[game.rules].review(game, answers)
