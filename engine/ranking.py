"""How results add up to a place on a leaderboard."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from engine.ids import GameId, UserId
from engine.outcome import Outcome
from engine.packs import LENGTHS
from engine.rules import STANDARD_RULES
from engine.scope import Scope
from engine.variants import VARIANTS
from engine.variants.classic import CLASSIC

# Every rating starts from this many games at par, so that neither one lucky game nor sheer volume wins.
IMAGINED_GAMES = 10
# A recap reads its day's and week's totals up to a week late, and a change of zone can turn the date back.
_SHOWN_FOR = timedelta(days=9)
_NEWEST_KEPT = 4


class Ladder(StrEnum):
    """Results that are ranked against each other. The values are stored."""

    ALL = "all"
    DAILY = "daily"
    FREE = "free"
    NYT = "nyt"  # the Times' puzzle, which is played elsewhere

    @property
    def counts_toward(self) -> tuple["Ladder", ...]:
        return (Ladder.ALL, self) if self in (Ladder.DAILY, Ladder.FREE) else (self,)

    @property
    def one_a_day(self) -> bool:
        """Whether its streaks are runs of days, which a missed day ends, rather than runs of wins."""
        return self in (Ladder.DAILY, Ladder.NYT)

    @property
    def default_order(self) -> "Order":
        """People leave their losses out of what they paste, which would flatter a rating."""
        return Order.POINTS if self is Ladder.NYT else Order.RATING


@dataclass(frozen=True, slots=True)
class SideLadder:
    """Free games of another length or variant than the server's own. They count toward no other ladder."""

    length: int
    variant: str

    @property
    def value(self) -> str:
        """Such as 6-letters, double or quad-7. It is stored, and typed in `/leaderboard game:`."""
        if self.variant == CLASSIC.name:
            return f"{self.length}-letters"
        return self.variant if self.length == STANDARD_RULES.length else f"{self.variant}-{self.length}"

    def __str__(self) -> str:
        return self.value

    @property
    def counts_toward(self) -> tuple["SideLadder"]:
        return (self,)

    @property
    def one_a_day(self) -> bool:
        return False

    @property
    def default_order(self) -> "Order":
        return Order.RATING


AnyLadder = Ladder | SideLadder


def ladder_named(name: str) -> AnyLadder | None:
    """By its value, or as a player might type that: "6", "6 letters", "Quad · 7 letters"."""
    words = set(re.findall(r"\d+|[^\W\d]+", name.lower())) - {"letter", "letters"}
    variants, lengths = words & VARIANTS.keys(), words & set(map(str, LENGTHS))
    if not words or words != variants | lengths or len(variants) > 1 or len(lengths) > 1:
        return next((ladder for ladder in Ladder if words == {ladder.value}), None)
    return SideLadder(int(min(lengths, default=STANDARD_RULES.length)), min(variants, default=CLASSIC.name))


class Result(NamedTuple):
    scope: Scope
    user_id: UserId
    ladder: AnyLadder
    season: int
    day: date
    outcome: Outcome
    ranked: bool = True
    hard: bool = False
    game_id: GameId | None = None  # None if it was not played here


class DayResult(NamedTuple):
    """How a day's puzzle came out for a player who played it elsewhere."""

    outcome: Outcome
    hard: bool = False


class Order(StrEnum):
    RATING = "rating"
    POINTS = "points"
    STREAK = "streak"


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def start(self, day: date) -> date:
        """The first day of the period that holds `day`."""
        match self:
            case Period.TODAY:
                return day
            case Period.WEEK:
                return day - timedelta(day.weekday())
            case Period.MONTH:
                return day.replace(day=1)
            case Period.ALL:
                return date.min


def outdated_starts(period: Period, starts: Sequence[date], today: date) -> list[date]:
    """Of the periods that have totals, oldest first, those that nothing can show.

    The newest few are never among them, so a clock that is far ahead cannot outdate the true present.
    """
    return [start for start in starts[:-_NEWEST_KEPT] if start < period.start(today - _SHOWN_FOR)]


class Table(NamedTuple):
    """Which leaderboard."""

    period: Period = Period.ALL
    order: Order = Order.RATING
    ladder: AnyLadder = Ladder.ALL
    hard: bool = False  # whether it has hard-mode games alone

    @classmethod
    def usual(cls, ladder: AnyLadder) -> Self:
        """The one that is meant when only its ladder is named."""
        return cls(Period.ALL, ladder.default_order, ladder)


@dataclass(frozen=True, slots=True)
class Totals:
    games: int
    wins: int
    score: int
    points: int

    @classmethod
    def of(cls, outcomes: Collection[Outcome]) -> Self:
        wins = sum(outcome.won for outcome in outcomes)
        score = sum(outcome.score for outcome in outcomes)
        return cls(len(outcomes), wins, score, sum(outcome.points for outcome in outcomes))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.games + other.games,
            self.wins + other.wins,
            self.score + other.score,
            self.points + other.points,
        )

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def average(self) -> float:
        return self.score / self.games

    def rating(self, par: float) -> float:
        return (self.score + IMAGINED_GAMES * par) / (self.games + IMAGINED_GAMES)
