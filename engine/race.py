"""The rules of a race: the same word and the same time for everyone, on a board each."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from engine.ids import UserId
from engine.outcome import Outcome

MIN_RACERS, MAX_RACERS = 2, 20
ENTRY_SECONDS = 10 * 60  # from the start of the race
RACING_SECONDS = 10 * 60  # for each racer, from when they join


class Racer(NamedTuple):
    user_id: UserId
    deadline: int
    outcome: Outcome | None = None  # None while they play
    milliseconds: int = 0  # from joining to their last guess


class EntryRefusal(Enum):
    TOO_LATE = auto()
    FULL = auto()


@dataclass(frozen=True, slots=True)
class Race:
    entries_close_at: int
    invited: frozenset[UserId] = frozenset()
    racers: tuple[Racer, ...] = ()  # in the order that they joined
    withdrawn: int = 0  # how many joined, and were then erased or removed

    @classmethod
    def start(cls, host_id: UserId, invited: frozenset[UserId], now: int) -> "Race":
        return cls(now + ENTRY_SECONDS, invited, (Racer(host_id, now + RACING_SECONDS),))

    def join(self, user_id: UserId, now: int) -> "Race | EntryRefusal":
        """Returns the race with one more racer. Those who are invited have their places kept."""
        if now >= self.entries_close_at or self.is_over(now):
            return EntryRefusal.TOO_LATE
        if len(self.racers) + len(self.awaited - {user_id}) >= MAX_RACERS:
            return EntryRefusal.FULL
        return replace(self, racers=(*self.racers, Racer(user_id, now + RACING_SECONDS)))

    @property
    def awaited(self) -> frozenset[UserId]:
        return self.invited - {racer.user_id for racer in self.racers}

    @property
    def is_contested(self) -> bool:
        return len(self.racers) + self.withdrawn >= MIN_RACERS

    @property
    def closes_at(self) -> int:
        """The latest that the race can end, unless somebody else joins."""
        return max([self.entries_close_at, *(racer.deadline for racer in self.racers)])

    def is_over(self, now: int) -> bool:
        if any(racer.outcome is None and now < racer.deadline for racer in self.racers):
            return False
        return now >= self.entries_close_at or (self.is_contested and not self.awaited)

    def next_deadline(self, now: int) -> int:
        """Returns when the race next changes by itself, if it is not over."""
        deadlines = [racer.deadline for racer in self.racers if racer.outcome is None]
        return min(moment for moment in [self.entries_close_at, *deadlines] if moment > now)

    def places(self) -> dict[UserId, int]:
        """Ranks those who found the word by guesses, then time. Nobody has a place without a rival."""
        marks = {
            racer.user_id: (racer.outcome.guesses, racer.milliseconds)
            for racer in self.racers
            if self.is_contested and racer.outcome and racer.outcome.won
        }
        return {user: 1 + sum(other < mark for other in marks.values()) for user, mark in marks.items()}
