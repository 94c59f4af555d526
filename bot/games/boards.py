"""The boards in play: kept in memory, and stored before anyone sees a change."""

from collections.abc import Callable

from cachetools import LRUCache

from bot.games.mode import GameFinished, Mode
from bot.games.played_rules import PlayedRules
from bot.state.game_results import GameResults
from db.changes import Changes
from db.database import Database
from db.games import games
from engine.board import Board
from engine.game import Ending
from engine.ids import GameId, UserId

_BOARDS_IN_MEMORY = 2000


class Boards:
    """Whoever changes a board holds its lock, which `Games` and `Editor` see to."""

    def __init__(
        self,
        database: Database,
        modes: dict[str, Mode],
        played: PlayedRules,
        results: GameResults,
        dispatch: Callable[..., None],
    ) -> None:
        self._database, self._modes, self._played = database, modes, played
        self._cache: LRUCache[GameId, Board] = LRUCache(_BOARDS_IN_MEMORY)
        self._results, self._dispatch = results, dispatch

    async def get(self, game_id: GameId) -> Board | None:
        return self._cache.get(game_id) or await games.load(self._database, game_id)

    async def get_with_current_deadline(self, game_id: GameId, now: int) -> Board | None:
        """Its puzzle's deadline may have been put off since the board was read."""
        board = await self.get(game_id)
        return await games.load(self._database, game_id) if board and board.is_overdue(now) else board

    async def end_if_overdue(self, game_id: GameId, now: int) -> Board | None:
        board = await self.get_with_current_deadline(game_id, now)
        if board and board.is_overdue(now):
            return await self.store(board._replace(game=board.game.ended(Ending.OUT_OF_TIME)), Changes(), now)
        return board

    async def store(self, board: Board, changes: Changes, now: int) -> Board:
        """Commits the changes to a board that was open. If it is over now, this is where it ends."""
        if board.game.over:
            board = await self._finish(board, changes, now)
        self._played.note(board)
        try:
            await changes.commit(self._database)
        except BaseException:
            self._cache.pop(board.id, None)  # a commit whose answer was lost may have happened
            raise
        if board.game.over:
            self._cache.pop(board.id, None)
        else:
            self._cache[board.id] = board
        return board

    async def _finish(self, board: Board, changes: Changes, now: int) -> Board:
        mode = self._modes[board.puzzle.mode]
        board = board._replace(counted=await mode.counts(board, now))
        changes.add(*games.finish(board, now))
        if mode.ladder and board.counted:
            await self._results.record(changes, board, mode.ladder, now)
        await mode.on_finish(GameFinished(board, changes, now))
        changes.after_commit(lambda: self._dispatch("game_finished", board))
        return board

    def forget(self, user_id: UserId | None) -> None:
        """Drops the boards that a player is on, or all of them."""
        for board in list(self._cache.values()):
            if user_id is None or user_id in board.players or user_id in board.authors:
                del self._cache[board.id]
