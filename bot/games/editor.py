"""One event's changes to its player's games."""

import asyncio
from typing import NamedTuple, Self

from bot.caller import Caller
from bot.games.boards import Boards
from bot.games.mode import Mode
from bot.games.roster import Roster, RosterEntry
from bot.locks import Locks
from db.changes import Changes
from db.database import Database, Statement
from db.games import games, players, seats
from db.games.players import Player
from db.games.seats import Seat
from engine.board import Board, Puzzle
from engine.ids import ChannelId, GameId


class Stores(NamedTuple):
    """What `Games` lends to each editor."""

    database: Database
    modes: dict[str, Mode]
    boards: Boards
    roster: Roster
    player_locks: Locks
    channel_locks: Locks


class Editor:
    """Use it as `async with games.edit(caller) as editor`.

    It holds the player's lock throughout, so their events keep their order. What many players change
    together belongs to a channel, whose lock is taken second. It takes only one, so no two can deadlock.
    """

    def __init__(self, caller: Caller, stores: Stores) -> None:
        self.caller, self._stores = caller, stores
        self._player_lock = stores.player_locks.of(caller.user_id)
        self._channel_lock: asyncio.Lock | None = None
        self._entry = RosterEntry()

    async def __aenter__(self) -> Self:
        await self._player_lock.acquire()
        try:
            self._entry = await self._stores.roster.get(self.caller.scope, self.caller.user_id)
        except BaseException:
            self._player_lock.release()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._channel_lock:
            self._channel_lock.release()
        self._player_lock.release()

    async def hold_channel(self, channel_id: ChannelId) -> None:
        lock = self._stores.channel_locks.of(channel_id)
        if lock is not self._channel_lock:
            assert self._channel_lock is None, "an event may hold only one channel"
            await lock.acquire()
            self._channel_lock = lock

    # Reading

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The caller's open games and the last that they turned to, which comes first."""
        return self._entry.seats

    async def lock_and_load(self, game_id: GameId) -> Board | None:
        """The board, for nobody else to change if the caller can. One whose time is up is ended first."""
        boards = self._stores.boards
        board = await boards.get(game_id)
        if board is None or board.game.over:
            return board
        if self._stores.modes[board.puzzle.mode].shared and board.puzzle.channel_id:
            await self.hold_channel(board.puzzle.channel_id)
            return await boards.end_if_overdue(game_id, self.caller.now)
        if self.caller.user_id in board.players and board.is_overdue(self.caller.now):
            return await boards.end_if_overdue(game_id, self.caller.now)
        return board

    async def open_game_in(self, mode: Mode) -> Board | None:
        for seat in self.seats:
            board = await self._stores.boards.get(seat.game_id)
            if board and board.puzzle.mode == mode.name:
                board = await self.lock_and_load(board.id)
                if board and not board.game.over:
                    return board
        return None

    async def game_on(self, puzzle: Puzzle) -> Board | None:
        """The caller's board on a puzzle, open or not."""
        game_id = await games.of_player_on(self._stores.database, puzzle.id, self.caller.user_id)
        return await self.lock_and_load(game_id) if game_id else None

    # Changing

    async def start(
        self, puzzle: Puzzle, changes: Changes, *, hard: bool, season: int, closes_at: int | None = None
    ) -> Board:
        """A new game for the caller. `changes` are stored before it, so they can add its puzzle."""
        game = puzzle.new_game(hard=hard)
        board = Board(GameId(self.caller.event_id), puzzle, game, (self.caller.user_id,), season, closes_at)
        changes.add(games.add(board, self.caller.now))
        return await self.turn_to(board, changes)

    async def turn_to(self, board: Board, changes: Changes | None = None) -> Board:
        """Makes an open game the caller's latest, in their channel, and stores the changes to it."""
        return await self._turn_to(board, changes or Changes(), self.caller.channel_id)

    async def store_guess(self, board: Board, changes: Changes) -> Board:
        """Likewise. A stored guess has its own time, so it needs nothing more if only that has changed."""
        if self._is_already_turned_to(board):
            return await self._store(board, changes, self._entry)
        return await self.turn_to(board, changes)

    async def turn_to_unshown(self, board: Board) -> Board:
        """Makes an open game the caller's latest without moving it, since its board is not shown here."""
        seat = self._seat_at(board.id)
        return await self._turn_to(board, Changes(), seat.channel_id if seat else None)

    async def show_again(self, board: Board) -> Board:
        """Makes a game the caller's latest, even if it is over, since it is what they see now."""
        if not board.game.over:
            return await self.turn_to(board)
        changes = Changes()
        await self._commit(changes, await self._entry_with(board, self.caller.channel_id, changes))
        return board

    async def leave(self, board: Board) -> Board:
        """Takes the caller off a shared board."""
        caller = self.caller
        others = tuple(user_id for user_id in board.players if user_id != caller.user_id)
        entry = RosterEntry(caller.name, tuple(seat for seat in self.seats if seat.game_id != board.id))
        changes = Changes(seats.leave(board.id, caller.user_id), self._player_row(entry))
        return await self._store(board._replace(players=others), changes, entry)

    async def note_prompt(self, seat: Seat) -> None:
        """The caller's word has drawn a question or a hint about that game."""
        noted = seat._replace(prompted_by=self.caller.event_id)
        entry = self._entry._replace(seats=tuple(noted if one is seat else one for one in self.seats))
        await self._commit(Changes(seats.save(self.caller.scope, self.caller.user_id, noted)), entry)

    async def follow_rename(self) -> None:
        """Nothing is stored of someone who has never played."""
        if self._entry.name not in (None, self.caller.name):
            await self.store_with_name(Changes())

    async def store_with_name(self, changes: Changes) -> None:
        """Stores changes that concern no game of the caller's, and the name to show for them."""
        entry = self._entry._replace(name=self.caller.name)
        changes.add(self._player_row(entry))
        await self._commit(changes, entry)

    def _is_already_turned_to(self, board: Board) -> bool:
        """Whether turning to it would change only the time: not the game, channel, name or a question."""
        if not self.seats:
            return False
        caller, (latest, *others) = self.caller, self.seats
        is_unmoved = latest.game_id == board.id and latest.channel_id == caller.channel_id
        ends_a_question = any((seat.prompted_by or 0) > latest.chosen_by for seat in others)
        return is_unmoved and not ends_a_question and self._entry.name == caller.name

    def _player_row(self, entry: RosterEntry) -> Statement:
        caller, latest_id = self.caller, entry.seats[0].game_id if entry.seats else None
        return players.save(caller.scope, caller.user_id, Player(caller.name, latest_id))

    def _seat_at(self, game_id: GameId) -> Seat | None:
        return next((seat for seat in self.seats if seat.game_id == game_id), None)

    async def _turn_to(self, board: Board, changes: Changes, channel_id: ChannelId | None) -> Board:
        return await self._store(board, changes, await self._entry_with(board, channel_id, changes))

    async def _entry_with(self, board: Board, channel_id: ChannelId | None, changes: Changes) -> RosterEntry:
        """The caller's entry with that game first, and the finished ones gone."""
        caller = self.caller
        latest = Seat(board.id, channel_id, caller.event_id, caller.now)
        others = [seat for seat in self.seats if seat.game_id != board.id and await self._is_unfinished(seat)]
        entry = RosterEntry(caller.name, (latest, *others))
        changes.add(seats.save(caller.scope, caller.user_id, latest), self._player_row(entry))
        return entry

    async def _is_unfinished(self, seat: Seat) -> bool:
        board = await self._stores.boards.get(seat.game_id)
        return board is not None and not board.game.over

    async def _store(self, board: Board, changes: Changes, entry: RosterEntry) -> Board:
        caller, roster = self.caller, self._stores.roster
        try:
            board = await self._stores.boards.store(board, changes, caller.now)
        except BaseException:
            roster.drop(caller.scope, caller.user_id)  # a commit whose answer was lost may have happened
            raise
        self._remember(entry)
        for user_id in board.players:
            roster.note_active(user_id, caller.channel_id, caller.now)
        if board.game.over and len(self.seats) == 1:
            roster.note_finished(caller.user_id, caller.channel_id)
        return board

    async def _commit(self, changes: Changes, entry: RosterEntry) -> None:
        self._stores.roster.drop(self.caller.scope, self.caller.user_id)
        await changes.commit(self._stores.database)
        self._remember(entry)

    def _remember(self, entry: RosterEntry) -> None:
        if entry is not self._entry:
            self._entry = entry
            self._stores.roster.put(self.caller.scope, self.caller.user_id, entry)
