"""A message on its way to a channel, and what can become of it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.delivery.budget import Priority
from bot.ui.busy import Line
from bot.ui.message import Message
from engine.ids import GameId, MessageId, UserId


class Undelivered(Enum):
    REFUSED = auto()  # asking again would not help
    UNAVAILABLE = auto()  # it may work later
    CAPPED = auto()  # Discord takes no more edits of that old message for a long while
    OVERTAKEN = auto()  # a later message for the same player has taken its place


class Sent(NamedTuple):
    message_id: MessageId
    whole: bool = True  # not if it went as a line among others, or was blocked


Delivery = Sent | Undelivered


@dataclass(slots=True, eq=False)
class Letter:
    message: Message
    nonce: int | str  # Discord drops a second message with the same one, so a retry is safe
    priority: Priority
    player: UserId | None = None  # who it is for
    move_in: GameId | None = None  # the game whose new row it shows
    quoted_id: MessageId | None = None
    line: Callable[[], Line] | None = None  # what may stand in for the message
    written_at: float = field(default_factory=lambda: time.monotonic())
    delivery: asyncio.Future[Delivery] = field(default_factory=asyncio.Future)

    @property
    def is_answer(self) -> bool:
        return self.priority is Priority.ANSWER

    @property
    def is_noise(self) -> bool:
        """An answer that shows no move, so there is no end to how many can be asked for."""
        return self.is_answer and self.move_in is None

    @property
    def is_extra(self) -> bool:
        """For a player who has had their answer, and can do without it."""
        return self.priority is Priority.SPARE and self.player is not None

    @property
    def subject(self) -> tuple[UserId | None, GameId | None]:
        return self.player, self.move_in

    def settle(self, delivery: Delivery) -> None:
        if not self.delivery.done():  # whoever sent it may have stopped waiting
            self.delivery.set_result(delivery)
