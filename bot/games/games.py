"""Loads and stores games, and holds their modes and locks."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from cachetools import LRUCache

from bot.caller import Caller
from bot.games.mode import GameFinished, Mode
from bot.locks import Locks
from bot.state.game_results import GameResults
from bot.state.keeper import DataKeeper
from bot.undo import Undo
from db.changes import Changes
from db.database import Database
from db.games import games, own_games, players, posts, puzzles, seats
from db.timers import timers
from engine.board import Board, Puzzle
from engine.game import Ending
from engine.ids import GameId, PuzzleId, UserId
from engine.scope import Scope

_BOARDS_IN_MEMORY = 2000
_ENDED_AT_ONCE = 50  # their writes share a commit


class Games(DataKeeper):
    """Loads and stores games, and keeps the open ones in memory.

    Whoever changes a game holds its lock: its channel's if it is shared, and otherwise its player's. An
    `Editor` sees to that for a player's own moves.
    """

    def __init__(self, database: Database, results: GameResults, dispatch: Callable[..., None]) -> None:
        self.database, self._results, self.dispatch = database, results, dispatch
        self.modes: dict[str, Mode] = {}
        self.player_locks, self.channel_locks = Locks(), Locks()
        self._open_boards: LRUCache[GameId, Board] = LRUCache(_BOARDS_IN_MEMORY)

    def add_mode(self, mode: Mode) -> Undo:
        self.modes[mode.name] = mode
        return lambda: self.modes.pop(mode.name)

    def mode_of(self, puzzle: Puzzle) -> Mode:
        return self.modes[puzzle.mode]

    # Reading

    async def load(self, game_id: GameId, now: int = 0) -> Board | None:
        """Gives the board as it is stored. With `now`, it can be trusted on whether its time is up."""
        board = self._open_boards.get(game_id)
        if board is None or board.is_overdue(now):  # another player may have put its puzzle's deadline off
            return await games.load(self.database, game_id)
        return board

    def was_playing(self, user_id: UserId) -> bool:
        """Whether the player is known to have an open game, for when the database cannot say."""
        return any(user_id in board.players for board in self._open_boards.values())

    # Changing

    async def store(self, board: Board, changes: Changes, now: int) -> Board:
        """Commits the changes to a board that was open. If it is over now, its result goes with them."""
        if board.game.over:
            board = await self._finish(board, changes, now)
        try:
            await changes.commit(self.database)
        finally:
            self._open_boards.pop(board.id, None)  # even a commit that raises may have happened
        if board.game.over:
            self.dispatch("game_finished", board)
        else:
            self._open_boards[board.id] = board
        return board

    async def _finish(self, board: Board, changes: Changes, now: int) -> Board:
        mode = self.mode_of(board.puzzle)
        board = board._replace(counted=await mode.counts(board, now))
        changes.add(*games.finish(board, now))
        if mode.ladder and board.counted:
            await self._results.record(changes, board, mode.ladder, now)
        await mode.on_finish(GameFinished(board, changes, now))
        return board

    async def end_if_overdue(self, game_id: GameId, now: int) -> Board | None:
        """Gives the board, having ended it if its time is up. Call it with the game's lock."""
        board = await self.load(game_id, now)
        if board and board.is_overdue(now):
            return await self.store(board._replace(game=board.game.ended(Ending.OUT_OF_TIME)), Changes(), now)
        return board

    async def end_overdue(self, puzzle_id: PuzzleId, now: int) -> None:
        """Ends each of the puzzle's games whose time is up."""
        overdue = await games.overdue_on(self.database, puzzle_id, now)
        for start in range(0, len(overdue), _ENDED_AT_ONCE):
            batch = overdue[start : start + _ENDED_AT_ONCE]
            await asyncio.gather(*(self._lock_and_end(game_id, now) for game_id in batch))

    async def _lock_and_end(self, game_id: GameId, now: int) -> None:
        if board := await self.load(game_id):
            if self.mode_of(board.puzzle).shared:
                lock = self.channel_locks.of(board.puzzle.channel_id)
            else:
                lock = self.player_locks.of(board.players[0])
            async with lock:
                await self.end_if_overdue(game_id, now)

    async def follow_rename(self, caller: Caller) -> None:
        """Stores a player's new name. Nothing is stored of someone who has never played."""
        if await players.name_of(self.database, caller.scope, caller.user_id) not in (None, caller.name):
            await self.database.write(players.rename(caller.scope, caller.user_id, caller.name))

    @asynccontextmanager
    async def holding_player(self, user_id: UserId) -> AsyncIterator[None]:
        """Keeps all of a player's games from changing, even by the hand of another."""
        async with self.player_locks.of(user_id), AsyncExitStack() as held:
            for channel_id in await seats.shared_channels(self.database, user_id):  # always in one order
                await held.enter_async_context(self.channel_locks.of(channel_id))
            yield

    # Exporting and erasing

    @property
    def _solo_modes(self) -> list[str]:
        return [name for name, mode in self.modes.items() if not mode.shared]

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "names": await players.export_player(self.database, user_id),
            "games": own_games.export_player(self.database, user_id),
            "entry_marks": await posts.export_player(self.database, user_id),
        }

    async def erase_history(self, user_id: UserId, now: int) -> None:
        await own_games.erase_history(self.database, user_id, self._solo_modes, now)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(
            *posts.mark_player(user_id),
            *timers.bring_forward(user_id, now),
            *own_games.erase_player(user_id, self._solo_modes),
            *players.erase_player(user_id),
        )

    async def count_results(self, scope: Scope, user_id: UserId) -> int:
        return await games.count_results(self.database, scope, user_id, self._solo_modes)

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        """Stops the player's games from counting. The boards stay, so that no word gets a second try."""
        changes.add(
            games.stop_counting(scope, user_id, self._solo_modes), *timers.bring_forward(user_id, now)
        )

    async def erase_server(self, scope: Scope) -> None:
        await puzzles.erase_scope(self.database, scope)
        await players.erase_scope(self.database, scope)
        self._open_boards.clear()

    def forget_player(self, user_id: UserId | None) -> None:
        for board in list(self._open_boards.values()):
            if user_id is None or user_id in board.players or user_id in board.authors:
                del self._open_boards[board.id]
