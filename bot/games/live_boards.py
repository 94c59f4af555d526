"""Each game's newest public board."""

import asyncio
import logging
from functools import partial

from cachetools import LRUCache

from bot.background import Background
from bot.delivery.letters import Delivery, Sent, Undelivered
from bot.delivery.outbox import Outbox
from bot.delivery.redraws import Redraws
from bot.delivery.tidier import Tidier
from bot.games.games import Games
from bot.games.sight import Sight
from bot.ui.message import Message
from db.database import Database
from db.games import live_boards
from db.games.live_boards import LiveBoard
from engine.board import Board
from engine.ids import ChannelId, GameId, MessageId

log = logging.getLogger(__name__)

_GAMES_IN_MEMORY, _DELETED_IN_MEMORY = 2000, 500
_STORED_AFTER_SECONDS = 60


class LiveBoards:
    """They are stored in batches, so that a guess stays one write. A crash may forget the last minute's."""

    def __init__(
        self,
        database: Database,
        games: Games,
        sight: Sight,
        outbox: Outbox,
        redraws: Redraws,
        tidier: Tidier,
        background: Background,
    ) -> None:
        self._database, self._games, self._sight = database, games, sight
        self._outbox, self._redraws, self._background = outbox, redraws, background
        self._tidier = tidier
        self._outdated: LRUCache[GameId, LiveBoard] = LRUCache(_GAMES_IN_MEMORY)  # until a whole one follows
        self._deleted: LRUCache[MessageId, GameId] = LRUCache(_DELETED_IN_MEMORY)
        self._newest: LRUCache[GameId, LiveBoard] = LRUCache(_GAMES_IN_MEMORY)
        self._left_behind: LRUCache[GameId, LiveBoard] = LRUCache(_GAMES_IN_MEMORY)
        self._unstored: dict[GameId, LiveBoard] = {}
        self._storing: asyncio.TimerHandle | None = None

    def newest(self, game_id: GameId) -> LiveBoard | None:
        return self._newest.get(game_id)

    def editable(self, board: Board, channel_id: ChannelId) -> LiveBoard | None:
        """The newest board, if it is whole, in that channel, and not about to be followed by another."""
        live = self._newest.get(board.id)
        return (
            live if live and live.channel_id == channel_id and live.rows == len(board.game.guesses) else None
        )

    def is_in_sight(self, live: LiveBoard) -> bool:
        return self._sight.shows(live.channel_id, live.message_id)

    def has_just_left(self, game_id: GameId, channel_id: ChannelId) -> bool:
        """Whether the game has moved out of this channel, where its last board is still in sight."""
        old = self._left_behind.get(game_id)
        return old is not None and old.channel_id == channel_id and self.is_in_sight(old)

    def game_of_deleted(self, message_id: MessageId) -> GameId | None:
        """A player may have begun a reply or a form before the board went."""
        return self._deleted.get(message_id)

    def note(self, board: Board, channel_id: ChannelId, delivery: Delivery, *, may_tidy: bool = True) -> None:
        """A public message has shown the board, or has failed to. A whole one replaces the last."""
        if delivery is Undelivered.OVERTAKEN:
            return
        message_id = delivery.message_id if isinstance(delivery, Sent) else None
        self._games.mode_of(board.puzzle).after_showing(board, message_id)
        if not isinstance(delivery, Sent):
            return
        is_replaceable = delivery.whole and not board.game.over
        shown = LiveBoard(
            channel_id, delivery.message_id, len(board.game.guesses) if is_replaceable else None
        )
        known = self._newest.get(board.id)
        if known and known.channel_id == channel_id and known.message_id > shown.message_id:
            return
        if known and known.channel_id != channel_id:
            self._left_behind[board.id] = known
        if known and known.rows is not None and known.message_id != shown.message_id:
            self._outdated[board.id] = known
        if delivery.whole and (outdated := self._outdated.pop(board.id, None)) and may_tidy:
            self._delete(board.id, outdated)
        self._sight.watch(channel_id, delivery.message_id)
        self._remember(board, shown)

    def withdraw(self, game_id: GameId) -> None:
        """The game has gone on in private."""
        live = self._newest.pop(game_id, None)
        self._unstored.pop(game_id, None)
        for old in (self._outdated.pop(game_id, None), live):
            if old and old.rows is not None:
                self._delete(game_id, old)

    def _delete(self, game_id: GameId, old: LiveBoard) -> None:
        self._deleted[old.message_id] = game_id
        self._tidier.delete(old.channel_id, old.message_id)

    async def redraw(self, board: Board, live: LiveBoard, message: Message) -> bool:
        """Puts `message` in the place of a game's newest board, and says whether that worked."""
        edit = partial(self._outbox.edit, live.channel_id, live.message_id, message)
        delivery = await self._redraws.request(live.message_id, edit)
        if self._newest.get(board.id) == live:
            if isinstance(delivery, Sent):
                self._remember(
                    board, live._replace(rows=None if board.game.over else len(board.game.guesses))
                )
            elif delivery is Undelivered.REFUSED:  # it has been deleted
                del self._newest[board.id]
        return isinstance(delivery, Sent)

    def keep_drawn(self, channel_id: ChannelId, message_id: MessageId, message: Message) -> None:
        """After a board was updated through its own button. An edit that is under way would undo that."""
        if self._redraws.is_under_way(message_id):
            self._redraws.request(message_id, partial(self._outbox.edit, channel_id, message_id, message))

    def _remember(self, board: Board, live: LiveBoard) -> None:
        self._newest[board.id] = live
        if board.game.over:
            self._unstored.pop(board.id, None)
            return
        self._unstored[board.id] = live
        if self._storing is None:
            loop = asyncio.get_running_loop()
            self._storing = loop.call_later(
                _STORED_AFTER_SECONDS, lambda: self._background.start(self.store())
            )

    async def store(self) -> None:
        if self._storing:
            self._storing.cancel()
        batch, self._unstored, self._storing = self._unstored, {}, None
        try:
            if batch:
                await self._database.write(
                    *(live_boards.save(game_id, live) for game_id, live in batch.items())
                )
        except Exception as error:  # they only keep the channel tidy
            log.warning("Could not store which boards are the newest: %s", error)

    async def restore(self) -> None:
        self._newest.update(await live_boards.newest(self._database, _GAMES_IN_MEMORY))
