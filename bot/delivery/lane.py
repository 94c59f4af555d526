"""One channel's queue of messages: how long to hold the next, and which can share it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.render.busy import Line, latest_lines, merged
from bot.render.message import Message
from bot.text.viewer import Viewer
from engine.ids import MessageId, UserId

# Discord allows a channel about five messages in five seconds. Two at once and then one every 1.28 s
# never runs out of them, so nobody waits for the allowance to come back.
_WINDOW_SECONDS, _ALLOWANCE, _STEP_SECONDS = 5, 5, 1.28
_CROWD = 3
_MOST_LINES = 30  # Discord draws about 200 emoji in a message


class Undelivered(Enum):
    REFUSED = auto()  # asking again would not help
    UNAVAILABLE = auto()  # it may work later
    CAPPED = auto()  # Discord takes no more edits of that old message for a long while


class Sent(NamedTuple):
    message_id: MessageId
    whole: bool = True  # not if it went as a line among others, or was blocked


Delivery = Sent | Undelivered


@dataclass(slots=True, eq=False)
class Letter:
    message: Message
    nonce: int | str  # Discord drops a second message with the same one, so a retry is safe
    player: UserId | None  # who it is for
    is_noise: bool = False  # it shows no move, so there is no end to how many can be asked for
    quoted_id: MessageId | None = None
    line: Callable[[], Line] | None = None  # what may stand in for the message
    can_wait: bool = False
    delivery: Delivery | None = None

    @property
    def speaker(self) -> int | str | None:
        """For pacing, each piece of noise counts as someone new."""
        return self.nonce if self.is_noise else self.player


class _Sending(NamedTuple):
    at: float
    speakers: tuple[int | str | None, ...]
    players: tuple[UserId | None, ...]


@dataclass(slots=True)
class Lane:
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[Letter] = field(default_factory=list)
    _recent: list[_Sending] = field(default_factory=list)  # newest first

    def is_quiet(self, now: float) -> bool:
        """Whether a new lane would do just the same."""
        is_in_use = self.waiting or self.sending.locked()
        return not is_in_use and all(now - sent.at >= _WINDOW_SECONDS for sent in self._recent)

    def pause(self, now: float) -> float:
        """How long to hold the next message. The moves of one or two players are never held."""
        recent = self._recent = [sent for sent in self._recent if now - sent.at < _WINDOW_SECONDS]
        if not recent:
            return 0
        crowd = {speaker for sent in recent for speaker in sent.speakers}
        if len(crowd.union([letter.speaker for letter in self.waiting])) < _CROWD:
            return 0
        spread = max(sent.at + _STEP_SECONDS * newer for newer, sent in enumerate(recent))
        return min(spread, recent[0].at + _STEP_SECONDS) - now

    def take_batch(self, now: float, viewer: Viewer) -> list[Letter]:
        """The next letter, and the others that can share its message."""
        batch = self._next_batch(viewer) if len(self.waiting) > 1 else self.waiting
        self.waiting = [letter for letter in self.waiting if letter not in batch and letter.delivery is None]
        speakers = tuple([letter.speaker for letter in batch])
        players = tuple([letter.player for letter in batch])
        if players == speakers:  # as they nearly always are, so one copy is kept
            speakers = players
        self._recent = [_Sending(now, speakers, players), *self._recent[: _ALLOWANCE - 1]]
        return batch

    def _next_batch(self, viewer: Viewer) -> list[Letter]:
        self._drop_overtaken_noise()
        queue = sorted((one for one in self.waiting if one.delivery is None), key=lambda one: one.can_wait)
        players = {player for sent in self._recent for player in sent.players} | {one.player for one in queue}
        mergeable = [letter for letter in queue if letter.line]
        if (
            queue[0].line is None
            or len(players - {None}) < _CROWD
            or len({one.player for one in mergeable}) < 2
        ):
            return queue[:1]
        batch: list[Letter] = []
        shares: list[Line] = []
        for letter in mergeable:
            assert letter.line
            shares = latest_lines([*shares, letter.line()])
            if len(shares) > _MOST_LINES or not merged(shares, viewer).fits:
                break
            batch.append(letter)
        return batch

    def _drop_overtaken_noise(self) -> None:
        """Of a player's answers that show no move, only the last is worth sending."""
        noise = [letter for letter in self.waiting if letter.is_noise and letter.player]
        latest = {letter.player: letter for letter in noise}
        for letter in noise:
            if latest[letter.player] is not letter:
                letter.delivery = Undelivered.REFUSED
