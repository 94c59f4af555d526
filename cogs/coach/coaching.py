"""Has finished games reviewed, and their reviews shared."""

from typing import NamedTuple

from bot.caller import Caller
from bot.client import Guildle
from bot.job_queue import JobQueue
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from cogs.coach import card
from cogs.coach.catching_up import CatchingUp
from cogs.coach.desk import Desk
from db.games import games
from engine.board import Board
from engine.coach.review import Review
from engine.ids import GameId

_REVIEWS_PER_USER = 3


class SharedReview(NamedTuple):
    own: Message  # as the player now sees it
    public: Message


class Coaching:
    def __init__(self, bot: Guildle) -> None:
        self._bot = bot
        self._desk = Desk(bot)
        self.catching_up = CatchingUp(bot.database, self._desk)
        self._turns = JobQueue(
            Text("The coach is still on your last reviews. Wait for them, then ask again."),
            per_user=_REVIEWS_PER_USER,
        )

    async def finished_game(self, caller: Caller, game_id: GameId | None = None) -> Board:
        """That game of the caller's, or else the last that they finished here."""
        bot = self._bot
        game_id = game_id or await games.last_finished(bot.database, caller.scope, caller.user_id)
        board = await bot.games.look(game_id) if game_id else None
        if board:
            bot.games.mode_of(board.puzzle).require_seat(caller, board)
        if board is None or not board.game.over:
            raise Refused(Text("Finish a game here first, and the coach will review it."))
        if board.game.rules.variant.dodges:
            raise Refused(
                Text("An evasive word dodges every guess, so the coach cannot tell skill from luck there.")
            )
        if not board.game.rules.variant.can_be_reviewed:
            raise Refused(Text("The coach reviews only games with the usual clues."))
        return board

    async def review(self, caller: Caller, board: Board, viewer: Viewer) -> Message:
        return await self._own_review(await self._judge(caller, board), board, viewer)

    async def shareable_game(self, caller: Caller, game_id: GameId, *, may_post: bool) -> Board:
        """A game's review is posted once."""
        board = await self.finished_game(caller, game_id)
        if not may_post:
            raise Refused(
                Text("You cannot post in this channel. Use `/review` in another, and share from there.")
            )
        await self._bot.settings.require_game_channel(caller, private=True)
        await self._require_unshared(game_id)
        return board

    async def share(self, caller: Caller, board: Board, viewer: Viewer) -> SharedReview:
        """The one share is used up only once the coach has had its turn."""
        review = await self._judge(caller, board)
        async with self._bot.games.player_locks.of(caller.user_id):
            await self._require_unshared(board.id)
            await self._bot.database.write(games.mark_review_posted(board.id))
        return SharedReview(
            await self._own_review(review, board, viewer),
            await self._public_review(review, caller, board, await self._bot.viewers.public(caller)),
        )

    async def _require_unshared(self, game_id: GameId) -> None:
        if await games.is_review_posted(self._bot.database, game_id):
            raise Refused(Text("This review has been shared already."))

    async def _own_review(self, review: Review, board: Board, viewer: Viewer) -> Message:
        is_shared = await games.is_review_posted(self._bot.database, board.id)
        return card.own_review(review, board, await self._name(board, viewer), viewer, is_shared=is_shared)

    async def _public_review(self, review: Review, caller: Caller, board: Board, viewer: Viewer) -> Message:
        puzzle, mode = board.puzzle, self._bot.games.mode_of(board.puzzle)
        settings = await self._bot.settings.get(puzzle.scope)
        is_open_to_others = mode.private and not puzzle.is_closed(caller.now)
        has_blocked_word = any(word in settings.blocked for word in (*puzzle.answers, *board.game.words))
        draw = card.without_words if is_open_to_others or has_blocked_word else card.with_words
        return draw(review, board, await self._name(board, viewer), bold_name(caller.name, viewer), viewer)

    async def _name(self, board: Board, viewer: Viewer) -> str:
        title = await self._bot.games.mode_of(board.puzzle).title(board.puzzle)
        return card.game_name(board, title, self._bot.words.default_pack, viewer)

    async def _judge(self, caller: Caller, board: Board) -> Review:
        async with self._turns.turn(caller.user_id):
            return await self._desk.review(board)
