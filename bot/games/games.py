"""The front door to games. Their locks and caches are behind it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from bot.caller import Caller
from bot.games.boards import Boards
from bot.games.editor import Editor, Stores
from bot.games.mode import Mode
from bot.games.played_rules import PlayedRules
from bot.games.roster import Roster
from bot.locks import Locks
from bot.state.game_results import GameResults
from bot.state.keeper import DataKeeper
from bot.state.timers import Timers
from bot.undo import Undo
from db.changes import Changes
from db.database import Database
from db.games import games, own_games, players, posts, puzzles, seats
from db.timers import timers
from engine.board import Board, Puzzle
from engine.ids import ChannelId, GameId, PuzzleId, UserId
from engine.rules import Rules
from engine.scope import Scope

_ENDED_AT_ONCE = 50  # their writes share a commit


class Games(DataKeeper):
    def __init__(
        self,
        database: Database,
        timers: Timers,
        usual_rules: Rules,
        results: GameResults,
        dispatch: Callable[..., None],
    ) -> None:
        self._database = database
        self._modes: dict[str, Mode] = {}
        self.played = PlayedRules(usual_rules)
        self._boards, self._roster = (
            Boards(database, self._modes, self.played, results, dispatch),
            Roster(database),
        )
        self._player_locks, self._channel_locks = Locks(), Locks()
        self._stores = Stores(
            database, self._modes, self._boards, self._roster, self._player_locks, self._channel_locks
        )
        timers.every_hour(self._roster.keep_up)

    async def start_up(self, now: int) -> None:
        await self._roster.restore_active(now)
        await self.played.restore(self._database)

    # Modes and listeners

    def add_mode(self, mode: Mode) -> Undo:
        self._modes[mode.name] = mode
        return lambda: self._modes.pop(mode.name)

    @property
    def modes(self) -> list[Mode]:
        return list(self._modes.values())

    def mode_of(self, puzzle: Puzzle) -> Mode:
        return self._modes[puzzle.mode]

    # Reading

    async def look(self, game_id: GameId) -> Board | None:
        """The board as it is stored, which someone may be about to change."""
        return await self._boards.get(game_id)

    async def look_as_of(self, game_id: GameId, now: int) -> Board | None:
        """Likewise, but it can be trusted on whether its time is up."""
        return await self._boards.get_with_current_deadline(game_id, now)

    async def look_at_puzzle(self, puzzle_id: PuzzleId) -> Puzzle | None:
        return await puzzles.load(self._database, puzzle_id)

    def is_active(self, user_id: UserId, channel_id: ChannelId) -> bool:
        """Whether they have an open game there that is not idle. It costs no query."""
        return self._roster.is_active(user_id, channel_id)

    def is_known_to_have_no_game(self, scope: Scope, user_id: UserId) -> bool:
        return self._roster.is_known_to_have_no_game(scope, user_id)

    # Changing

    def edit(self, caller: Caller) -> Editor:
        return Editor(caller, self._stores)

    async def follow_rename(self, caller: Caller) -> None:
        async with self.edit(caller) as editor:
            await editor.follow_rename()

    async def end_overdue(self, puzzle_id: PuzzleId, now: int) -> None:
        """Ends each of the puzzle's games whose time is up."""
        overdue = await games.overdue_on(self._database, puzzle_id, now)
        for start in range(0, len(overdue), _ENDED_AT_ONCE):
            batch = overdue[start : start + _ENDED_AT_ONCE]
            await asyncio.gather(*(self._end_if_overdue(game_id, now) for game_id in batch))

    async def _end_if_overdue(self, game_id: GameId, now: int) -> None:
        if board := await self._boards.get(game_id):
            channel_id = board.puzzle.channel_id if self.mode_of(board.puzzle).shared else None
            async with (
                self._channel_locks.of(channel_id) if channel_id else self._player_locks.of(board.players[0])
            ):
                await self._boards.end_if_overdue(game_id, now)

    def holding_channel(self, channel_id: ChannelId) -> AbstractAsyncContextManager[None]:
        """Nobody joins a puzzle in that channel meanwhile. Do not edit or end a game inside it."""
        return self._channel_locks.of(channel_id)

    @asynccontextmanager
    async def holding_player(self, user_id: UserId) -> AsyncIterator[None]:
        """None of the player's games changes meanwhile, not even by the hand of another."""
        async with self._player_locks.of(user_id), AsyncExitStack() as held:
            for channel_id in await seats.shared_channels(self._database, user_id):  # always in one order
                await held.enter_async_context(self._channel_locks.of(channel_id))
            yield

    # Their data

    @property
    def _solo_modes(self) -> list[str]:
        return [mode.name for mode in self.modes if not mode.shared]

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "names": await players.export_player(self._database, user_id),
            "games": own_games.export_player(self._database, user_id),
            "entry_marks": await posts.export_player(self._database, user_id),
        }

    async def erase_history(self, user_id: UserId, now: int) -> None:
        await own_games.erase_history(self._database, user_id, self._solo_modes, now)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(
            *posts.mark_player(user_id),
            *timers.bring_forward(user_id, now),
            *own_games.erase_player(user_id, self._solo_modes),
            *players.erase_player(user_id),
        )

    async def count_results(self, scope: Scope, user_id: UserId) -> int:
        return await games.count_results(self._database, scope, user_id, self._solo_modes)

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        """The boards stay, so that no word gets a second try."""
        changes.add(
            games.stop_counting(scope, user_id, self._solo_modes), *timers.bring_forward(user_id, now)
        )

    async def erase_server(self, scope: Scope) -> None:
        await puzzles.erase_scope(self._database, scope)
        await players.erase_scope(self._database, scope)
        self.forget_player(None)

    def forget_player(self, user_id: UserId | None) -> None:
        self._boards.forget(user_id)
        self._roster.forget(user_id)
