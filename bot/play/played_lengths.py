"""Tells who has a game of an unusual length, so that everyone else's words of that length stay chat."""

from bot.play.known_players import BitSet
from db import open_lengths
from db.database import Database
from engine.board import Board
from engine.ids import UserId
from engine.scope import Scope


class PlayedLengths:
    """It never forgets. A mistake costs one needless look at a player's games, and loads no dictionary."""

    def __init__(self, usual: int) -> None:
        self._usual, self._lengths, self._players = usual, {usual}, BitSet()

    def by_anyone(self, length: int) -> bool:
        return length in self._lengths

    def by(self, scope: Scope, user_id: UserId, length: int) -> bool:
        """Anyone may have a game of the usual length."""
        if length == self._usual:
            return True
        return length in self._lengths and (scope.owner_id, user_id, length) in self._players

    def note(self, board: Board) -> None:
        if board.game.rules.length != self._usual:
            for user_id in board.players:
                self._add(board.puzzle.scope, user_id, board.game.rules.length)

    async def restore(self, database: Database) -> None:
        for scope, user_id, length in await open_lengths.other_than(database, self._usual):
            self._add(scope, user_id, length)

    def _add(self, scope: Scope, user_id: UserId, length: int) -> None:
        self._lengths.add(length)
        self._players.add((scope.owner_id, user_id, length))
