"""Keeps each game to one public board, by deleting the older when a newer is posted."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.delivery.outbox import Outbox
from bot.delivery.outcome import Sent
from bot.ui.message import Message
from engine.board import Board
from engine.ids import ChannelId, GameId, MessageId

_GAMES_IN_MEMORY = 5000


class LiveBoard(NamedTuple):
    """A message that shows a board. Of two, the greater has more rows or is later."""

    rows: int
    message_id: MessageId
    channel_id: ChannelId


class LiveBoards:
    """Remembers each game's newest board. A restart forgets them, and leaves those in their channels."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._newest: LRUCache[GameId, LiveBoard] = LRUCache(_GAMES_IN_MEMORY)
        self._deleted: LRUCache[int, GameId] = LRUCache(_GAMES_IN_MEMORY)

    def newest(self, game_id: GameId) -> LiveBoard | None:
        return self._newest.get(game_id)

    def game_of_deleted(self, message_id: int) -> GameId | None:
        """Names the game of a board that went while a player was typing a reply to it."""
        return self._deleted.get(message_id)

    def note(self, game_id: GameId, shown: LiveBoard) -> None:
        """Notes that a message shows the game, and deletes whichever message is now out of date."""
        older, newer = sorted([self._newest.get(game_id, shown), shown])
        self._newest[game_id] = newer
        if older.message_id != newer.message_id:
            self._delete(game_id, older)

    def withdraw(self, game_id: GameId) -> None:
        """Deletes the public board of a game that has gone on in private."""
        if live := self._newest.pop(game_id, None):
            self._delete(game_id, live)

    async def redraw(self, board: Board, channel_id: ChannelId, message: Message) -> bool:
        """Edits the game's board in that channel, and says whether there was one to edit."""
        live = self._newest.get(board.id)
        if live is None or live.channel_id != channel_id:
            return False
        if not isinstance(await self._outbox.edit(channel_id, live.message_id, message), Sent):
            return False
        if self._newest.get(board.id) == live:
            self._newest[board.id] = live._replace(rows=len(board.game.guesses))
        return True

    def _delete(self, game_id: GameId, old: LiveBoard) -> None:
        self._deleted[old.message_id] = game_id
        self._outbox.delete(old.channel_id, old.message_id)
