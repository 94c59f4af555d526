"""One channel's queue of messages: which goes next, when, and which can share it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from bot.delivery.allowance import Allowance, Pace
from bot.delivery.budget import Priority
from bot.delivery.letters import Letter, Undelivered
from bot.ui.busy import Line, merged
from bot.ui.fitting import MOST_EMOJIS
from bot.ui.message import Message
from engine.ids import UserId

_CROWD, _THRONG, _CROWD_SECONDS = 3, 10, 5  # so many players, answered within this long
_MOST_FOR_A_PLAYER = 12  # waiting at once: the moves of two games
_OVERDUE_SECONDS = 5  # after which a post takes a message that the answers can spare
_STARVED_SECONDS = 10  # after which an answer that cannot share a message takes one from the moves
_STALE_SECONDS = 60  # after which an extra is no longer of use


class Parcel(NamedTuple):
    """One message, and the letters that it delivers. The first gives it its nonce."""

    message: Message
    letters: list[Letter]


class Lane:
    __slots__ = ("_answered_at", "_sent_at", "_showed_a_move", "stirred", "waiting")

    def __init__(self) -> None:
        self.waiting: list[Letter] = []  # oldest first
        self.stirred: asyncio.Future[None] | None = None  # done when a more urgent letter comes
        self._answered_at: dict[UserId | None, float] = {}
        self._sent_at = 0.0
        self._showed_a_move = False  # in the last message

    def add(self, letter: Letter) -> None:
        if self.waiting:
            self._make_room_for(letter)
        if self.stirred and not self.stirred.done() and (not self.waiting or letter.priority < self.priority):
            self.stirred.set_result(None)
        self.waiting.append(letter)

    @property
    def priority(self) -> Priority:
        return min([letter.priority for letter in self.waiting])

    @property
    def has_left_out_a_guess(self) -> bool:
        """Of the last message, as when that was a co-op's board, which shares with none."""
        return any((one.move_in or one.line) and one.written_at < self._sent_at for one in self.waiting)

    def is_forgettable(self, now: float) -> bool:
        """Whether a new lane would do just the same."""
        return not self.waiting and all(now - at >= _CROWD_SECONDS for at in self._answered_at.values())

    def pause(self, allowance: Allowance, now: float) -> float:
        """A post leaves enough of the allowance for an answer to follow it at once."""
        if not allowance.seconds:
            return 0
        if self.priority is not Priority.ANSWER:
            return allowance.pause(self._pace(now), keeping=1)
        return allowance.pause_for_an_answer(self._pace(now), now - self._sent_at)

    def take(self, allowance: Allowance, now: float, *, is_rationed: bool) -> Parcel | None:
        """`is_rationed` if the bot is short of requests, so that this one must answer all that it can."""
        self._drop(lambda letter: _is_stale(letter, now))
        if not self.waiting:
            return None
        if len(self.waiting) == 1:
            parcel = Parcel(self.waiting[0].message, self.waiting)
        else:
            parcel = self._next_parcel(allowance, now, is_rationed=is_rationed)
        self.waiting = [letter for letter in self.waiting if letter not in parcel.letters]
        self._sent_at, self._showed_a_move = now, any(letter.move_in for letter in parcel.letters)
        self._answered_at = {one: at for one, at in self._answered_at.items() if now - at < _CROWD_SECONDS}
        self._answered_at.update({letter.player: now for letter in parcel.letters if letter.is_answer})
        return parcel

    def _next_parcel(self, allowance: Allowance, now: float, *, is_rationed: bool) -> Parcel:
        pace = self._pace(now)
        can_spare_one = not (is_rationed or allowance.pause(pace, keeping=1))
        overdue = [letter for letter in self.waiting if can_spare_one and _is_overdue(letter, now)]
        starved = [letter for letter in self.waiting if self._showed_a_move and _is_starved(letter, now)]
        first = min(overdue or starved or self.waiting, key=lambda letter: (letter.priority, letter.is_noise))
        if first.line is None:
            return Parcel(first.message, [first])

        def has_room_for(messages: int) -> bool:
            is_held = is_rationed or allowance.pause(pace, keeping=messages - 1)
            return messages == 1 or not is_held

        mergeable = [letter for letter in self.waiting if letter.line]
        is_for_several = len({letter.player for letter in mergeable}) > 1
        if (pace is not Pace.FEW and is_for_several) or not has_room_for(
            len({one.subject for one in mergeable})
        ):
            return _merge(mergeable)
        if not has_room_for(len(mergeable)):  # a board shows every row, so the newest can stand for the rest
            *earlier, first = [letter for letter in mergeable if letter.subject == first.subject]
            self._drop(earlier.__contains__)
        return Parcel(first.message, [first])

    def _pace(self, now: float) -> Pace:
        players = {player for player, at in self._answered_at.items() if now - at < _CROWD_SECONDS}
        players.update([letter.player for letter in self.waiting if letter.is_answer])
        if len(players) < _CROWD:
            return Pace.FEW
        must_spare_one = any(_is_overdue(letter, now) for letter in self.waiting)
        return Pace.CROWD if len(players) < _THRONG or must_spare_one else Pace.THRONG

    def _make_room_for(self, letter: Letter) -> None:
        """Of a player's noise or extras only the last is worth sending, and nobody can queue without end."""
        if letter.player is None:
            return
        if letter.is_noise:
            self._drop(lambda other: other.is_noise and other.player == letter.player)
        if letter.is_extra:
            self._drop(lambda other: other.is_extra and other.player == letter.player)
        own = [other for other in self.waiting if other.player == letter.player]
        if len(own) >= _MOST_FOR_A_PLAYER:
            least_urgent = max(own, key=lambda other: other.priority)  # of equals, the oldest
            self._drop(lambda other: other is least_urgent)

    def _drop(self, is_overtaken: Callable[[Letter], bool]) -> None:
        for letter in list(filter(is_overtaken, self.waiting)):
            self.waiting.remove(letter)
            letter.settle(Undelivered.OVERTAKEN)


def _is_stale(letter: Letter, now: float) -> bool:
    return letter.delivery.cancelled() or (letter.is_extra and now - letter.written_at > _STALE_SECONDS)


def _is_overdue(letter: Letter, now: float) -> bool:
    """A crowd's moves never stop coming, so what cannot share their messages would never have a turn."""
    return not (letter.line or letter.is_extra) and now - letter.written_at > _OVERDUE_SECONDS


def _is_starved(letter: Letter, now: float) -> bool:
    return letter.is_answer and not letter.line and now - letter.written_at > _STARVED_SECONDS


def _merge(letters: list[Letter]) -> Parcel:
    """A line for each guess. Of too many, games lose their earlier rows, and then the latest wait."""
    lines: dict[Letter, Line] = {letter: letter.line() for letter in letters if letter.line}
    newest = {letter.subject: letter for letter in letters}
    replaced = [letter for letter in reversed(letters) if newest[letter.subject] is not letter]
    delivered, emojis = list(letters), sum(line.emojis for line in lines.values())
    while emojis > MOST_EMOJIS or not (message := merged(lines.values())).fits:
        if replaced:
            dropped = lines.pop(replaced.pop())
        else:
            latest, dropped = lines.popitem()
            delivered.remove(latest)
        emojis -= dropped.emojis
    return Parcel(message, delivered)
