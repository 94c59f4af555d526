"""One channel's queue of messages: how long to hold the next, and which can share it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.render.busy import Line, latest_lines, merged
from bot.render.message import Message
from bot.text.markup import fits
from bot.text.viewer import Viewer
from engine.ids import MessageId

# Discord allows a channel about five messages in five seconds. Two at once and then one every 1.28 s
# never runs out of them, so nobody waits for the allowance to come back.
_WINDOW_SECONDS, _ALLOWANCE, _STEP_SECONDS = 5, 5, 1.28
_CROWD = 3
_MOST_LINES = 30  # Discord draws about 200 emoji in a message

Speaker = int | str


class Undelivered(Enum):
    REFUSED = auto()  # asking again would not help
    UNAVAILABLE = auto()  # it may work later


class Sent(NamedTuple):
    message_id: MessageId
    whole: bool = True  # not if it went as a line among others, or was blocked


Delivery = Sent | Undelivered


@dataclass(slots=True, eq=False)
class Letter:
    message: Message
    nonce: int | str  # Discord drops a second message with the same one, so a retry is safe
    speaker: Speaker  # who it is for; an answer to anything but a stored guess counts as someone new
    quoted_id: MessageId | None = None
    line: Callable[[], Line] | None = None  # what may stand in for the message
    delivery: Delivery | None = None


class _Sending(NamedTuple):
    at: float
    speakers: tuple[Speaker, ...]


@dataclass(slots=True)
class Lane:
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[Letter] = field(default_factory=list)
    _recent: list[_Sending] = field(default_factory=list)  # newest first

    def pause(self, now: float) -> float:
        """How long to hold the next message. One or two players are never held."""
        recent = [sent for sent in self._recent if now - sent.at < _WINDOW_SECONDS]
        if not recent:
            return 0
        crowd = {speaker for sent in recent for speaker in sent.speakers}
        if len(crowd.union([letter.speaker for letter in self.waiting])) < _CROWD:
            return 0
        spread = max(sent.at + _STEP_SECONDS * newer for newer, sent in enumerate(recent))
        return min(spread, recent[0].at + _STEP_SECONDS) - now

    def take_batch(self, now: float, viewer: Viewer) -> list[Letter]:
        """The oldest letter, and the others that can share its message."""
        batch = self._mergeable(viewer) if len(self.waiting) > 1 else []
        batch = batch or self.waiting[:1]
        self.waiting = [letter for letter in self.waiting if letter not in batch]
        sending = _Sending(now, tuple([letter.speaker for letter in batch]))
        self._recent = [sending, *self._recent[: _ALLOWANCE - 1]]
        return batch

    def _mergeable(self, viewer: Viewer) -> list[Letter]:
        speakers = {letter.speaker for letter in self.waiting if letter.line}
        if self.waiting[0].line is None or len(speakers) == 1:
            return []
        batch: list[Letter] = []
        shares: list[Line] = []
        for letter in self.waiting:
            if letter.line:
                shares = latest_lines([*shares, letter.line()])
                if len(shares) > _MOST_LINES or not fits(merged(shares, viewer).text):
                    break
                batch.append(letter)
        return batch
