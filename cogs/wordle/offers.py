"""Asks which game a word is for, and tidies the bot's small replies away."""

import asyncio
from collections import Counter
from collections.abc import Callable

from cachetools import LRUCache

from bot.caller import Caller
from bot.delivery.outbox import Outbox
from bot.games.games import Games
from bot.ui.actions import Action
from bot.ui.message import Button
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.ids import EventId, MessageId

TAKE_OFFER = Action("offer")

_REPLY_SECONDS = 60
_WORDS_IN_MEMORY = 1000
_MOST_CHOICES = 10


class Offers:
    """Keeps each player to one small reply in a channel: an offer, or why their word was refused."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._replies: dict[tuple[int, int], MessageId] = {}  # by player and channel
        # An offer's buttons name the message that held its word, since anyone can read a custom id.
        self.words: LRUCache[EventId, str] = LRUCache(_WORDS_IN_MEMORY)

    def is_reply_to(self, user_id: int, channel_id: int, message_id: int) -> bool:
        return self._replies.get((user_id, channel_id)) == message_id

    def note_reply(self, caller: Caller, message_id: MessageId) -> None:
        """Notes a small reply, which takes the place of the player's last and goes after a minute."""
        self.remove_reply(caller)
        self._replies[caller.user_id, caller.channel_id] = message_id
        asyncio.get_running_loop().call_later(_REPLY_SECONDS, self._expire, caller, message_id)

    def remove_reply(self, caller: Caller) -> None:
        if message_id := self._replies.pop((caller.user_id, caller.channel_id), None):
            self._outbox.delete(caller.channel_id, message_id)

    def _expire(self, caller: Caller, message_id: MessageId) -> None:
        if self.is_reply_to(caller.user_id, caller.channel_id, message_id):
            self.remove_reply(caller)


async def game_buttons(
    games: Games, boards: list[Board], custom_id: Callable[[Board], str], viewer: Viewer
) -> tuple[Button, ...]:
    """Draws a button for each game, with its title. A number tells equal titles apart."""
    seen: Counter[str] = Counter()
    buttons = []
    for board in boards[:_MOST_CHOICES]:
        title = viewer.label(await games.mode_of(board.puzzle).title(board.puzzle))
        seen[title] += 1
        label = f"{title} ({seen[title]})" if seen[title] > 1 else title
        buttons.append(Button(label, custom_id(board), "primary"))
    return tuple(buttons)
