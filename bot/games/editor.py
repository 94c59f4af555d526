"""Makes one event's changes to its player's games."""

import asyncio
from typing import Self

from bot.caller import Caller
from bot.games.games import Games
from bot.games.mode import Mode
from bot.ui.notices import NO_GAME, PLAY, Refused
from bot.ui.text.catalogue import Text
from db.changes import Changes
from db.games import games, players, seats
from db.games.seats import Seat
from engine.board import Board, Puzzle
from engine.ids import ChannelId, GameId
from engine.scope import Scope


class Editor:
    """Locks one player's games while an event changes them: `async with Editor(bot.games, caller)`.

    It holds the player's lock throughout, so their events keep their order. What many players change
    together belongs to a channel, whose lock is taken second. It takes only one, so no two can deadlock.
    """

    def __init__(self, games: Games, caller: Caller) -> None:
        self.games, self.caller = games, caller
        self.seats: list[Seat] = []  # at their latest game, open or not, and then at their other open ones
        self._player_lock = games.player_locks.of(caller.user_id)
        self._channel_lock: asyncio.Lock | None = None

    async def __aenter__(self) -> Self:
        database, caller = self.games.database, self.caller
        await self._player_lock.acquire()
        try:
            self.seats = await seats.of_player(database, caller.scope, caller.user_id, in_dm=caller.in_dm)
        except BaseException:
            self._player_lock.release()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._channel_lock:
            self._channel_lock.release()
        self._player_lock.release()

    async def hold_channel(self, channel_id: ChannelId) -> None:
        lock = self.games.channel_locks.of(channel_id)
        if lock is not self._channel_lock:
            assert self._channel_lock is None, "an event may hold only one channel"
            await lock.acquire()
            self._channel_lock = lock

    # Reading

    async def lock_and_load(self, game_id: GameId) -> Board | None:
        """Gives a board that nobody else can change if the caller can. One whose time is up is ended."""
        board = await self.games.load(game_id)
        if board is None or board.game.over:
            return board
        if self.games.mode_of(board.puzzle).shared and board.puzzle.channel_id:
            await self.hold_channel(board.puzzle.channel_id)
        elif self.caller.user_id not in board.players:
            return board
        return await self.games.end_if_overdue(game_id, self.caller.now)

    async def own_board(self, game_id: GameId) -> Board:
        """Gives one of the caller's games, open or not, and refuses anyone else's."""
        board = await self.lock_and_load(game_id)
        if board is None:
            raise Refused(NO_GAME, PLAY)
        self.games.mode_of(board.puzzle).require_seat(self.caller, board)
        _require_same_scope(self.caller, board)
        return board

    async def open_game_in(self, mode: Mode, *, or_in_dm: bool = False) -> Board | None:
        """Gives the caller's open game of that mode here. `or_in_dm` admits a server's in this DM."""
        for seat in self.seats:
            board = await self.games.load(seat.game_id)
            if (
                board
                and board.puzzle.mode == mode.name
                and (or_in_dm or board.puzzle.scope == self.caller.scope)
            ):
                board = await self.lock_and_load(board.id)
                if board and not board.game.over:
                    return board
        return None

    async def game_on(self, puzzle: Puzzle) -> Board | None:
        """Gives the caller's board on a puzzle, open or not."""
        game_id = await games.of_player_on(self.games.database, puzzle.id, self.caller.user_id)
        return await self.lock_and_load(game_id) if game_id else None

    # Changing

    async def start(
        self, puzzle: Puzzle, changes: Changes, *, hard: bool, season: int, closes_at: int | None = None
    ) -> Board:
        """Starts a game for the caller. `changes` are stored before it, so they can add its puzzle."""
        game = puzzle.new_game(hard=hard)
        board = Board(GameId(self.caller.event_id), puzzle, game, (self.caller.user_id,), season, closes_at)
        changes.add(games.add(board, self.caller.now))
        return await self.make_latest(board, changes)

    async def make_latest(self, board: Board, changes: Changes | None = None) -> Board:
        """Makes an open game the caller's latest, in their channel, and stores the changes to it."""
        caller, scope, changes = self.caller, board.puzzle.scope, changes or Changes()
        in_dm = caller.in_dm and not scope.personal
        seat = Seat(board.id, None if in_dm else caller.channel_id, caller.event_id, caller.now, in_dm)
        changes.add(seats.save(scope, caller.user_id, seat))
        if caller.scope == scope:
            changes.add(players.save(scope, caller.user_id, caller.name, board.id))
        if in_dm:
            for latest_in in (scope, Scope.of_person(caller.user_id)):
                changes.add(players.set_latest(latest_in, caller.user_id, board.id))
        return await self.games.store(board, changes, caller.now)

    async def store_guess(self, board: Board, changes: Changes) -> Board:
        """Stores a guess. In the latest game that is one row, since a guess has its own time."""
        caller, latest = self.caller, self.seats[0] if self.seats else None
        if latest and latest.game_id == board.id and latest.channel_id == caller.channel_id:
            return await self.games.store(board, changes, caller.now)
        return await self.make_latest(board, changes)

    async def leave(self, board: Board) -> Board:
        """Takes the caller off a shared board."""
        caller = self.caller
        crew = tuple(user_id for user_id in board.players if user_id != caller.user_id)
        latest_id = next((seat.game_id for seat in self.seats if seat.game_id != board.id), None)
        changes = Changes(
            seats.leave(board.id, caller.user_id),
            players.save(caller.scope, caller.user_id, caller.name, latest_id),
        )
        return await self.games.store(board._replace(players=crew), changes, caller.now)

    async def store_with_name(self, changes: Changes) -> None:
        """Stores changes that concern no game of the caller's, and the name to show for them."""
        caller, latest_id = self.caller, self.seats[0].game_id if self.seats else None
        changes.add(players.save(caller.scope, caller.user_id, caller.name, latest_id))
        await changes.commit(self.games.database)


def _require_same_scope(caller: Caller, board: Board) -> None:
    """Refuses a board from before its server added or removed Guildle, since its buttons outlast that."""
    if board.puzzle.scope.personal and not caller.scope.personal:
        text = Text("That game began before this server added me. You can finish it in a DM with me.")
        raise Refused(text, PLAY)
    if caller.is_user_install and not board.puzzle.scope.personal:
        raise Refused(Text("I cannot open that game, since I was removed from this server."), PLAY)
