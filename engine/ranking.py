"""How results add up to a place on a leaderboard."""

import re
from bisect import bisect_left
from calendar import monthrange
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import takewhile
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


class Ladder(StrEnum):
    """Results that are ranked against each other. The values are stored."""

    ALL = "all"  # the next two together
    DAILY = "daily"
    FREE = "free"
    NYT = "nyt"  # NYT Wordle, which is played elsewhere

    @property
    def daily_puzzle(self) -> "Ladder":
        """The daily puzzle of those who play this game."""
        return Ladder.NYT if self is Ladder.NYT else Ladder.DAILY

    @property
    def one_a_day(self) -> bool:
        """Whether its streaks are runs of days, which a missed day ends, rather than runs of wins."""
        return self in DAILY_PUZZLES

    @property
    def default_order(self) -> "Order":
        """The usual order: points for NYT Wordle, whose unposted losses would flatter a rating."""
        return Order.POINTS if self is Ladder.NYT else Order.RATING


DAILY_PUZZLES = (Ladder.DAILY, Ladder.NYT)


@dataclass(frozen=True, slots=True)
class SideLadder:
    """Free games of another length or variant than the server's own. They count toward no other ladder."""

    length: int
    variant: str

    @property
    def value(self) -> str:
        """The name that is stored and typed in `/leaderboard game:`, such as 6-letters, double or quad-7."""
        if self.variant == CLASSIC.name:
            return f"{self.length}-letters"
        return self.variant if self.length == STANDARD_RULES.length else f"{self.variant}-{self.length}"

    def __str__(self) -> str:
        return self.value

    @property
    def one_a_day(self) -> bool:
        return False

    @property
    def default_order(self) -> "Order":
        return Order.RATING


AnyLadder = Ladder | SideLadder


def ladder_named(name: str) -> AnyLadder | None:
    """Finds a ladder by its value, or by what a player might type: "6 letters", "Quad · 7 letters"."""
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
    LAST_WEEK = "last-week"
    MONTH = "month"
    LAST_MONTH = "last-month"
    ALL = "all"

    @property
    def is_over(self) -> bool:
        return self in (Period.LAST_WEEK, Period.LAST_MONTH)

    def start(self, today: date) -> date:
        """The period's first day."""
        match self:
            case Period.TODAY:
                return today
            case Period.WEEK:
                return today - timedelta(today.weekday())
            case Period.LAST_WEEK:
                return Period.WEEK.start(today) - timedelta(weeks=1)
            case Period.MONTH:
                return today.replace(day=1)
            case Period.LAST_MONTH:
                return Period.MONTH.start(today - timedelta(today.day))
            case Period.ALL:
                return date.min

    def end(self, today: date) -> date:
        """The period's last day."""
        start = self.start(today)
        match self:
            case Period.TODAY:
                return today
            case Period.WEEK | Period.LAST_WEEK:
                return start + timedelta(6)
            case Period.MONTH | Period.LAST_MONTH:
                return start.replace(day=monthrange(start.year, start.month)[1])
            case Period.ALL:
                return date.max


class Table(NamedTuple):
    """The choices that make one leaderboard."""

    period: Period = Period.ALL
    order: Order = Order.RATING
    ladder: AnyLadder = Ladder.ALL
    hard: bool = False  # whether it has hard-mode games alone

    @classmethod
    def usual(cls, ladder: AnyLadder, period: Period = Period.ALL) -> Self:
        """The table of a ladder in its usual order."""
        return cls(period, ladder.default_order, ladder)


class Totals(NamedTuple):
    games: int
    wins: int
    score: int
    points: int

    @classmethod
    def of(cls, outcomes: Collection[Outcome]) -> Self:
        wins = sum(outcome.won for outcome in outcomes)
        score = sum(outcome.score for outcome in outcomes)
        return cls(len(outcomes), wins, score, sum(outcome.points for outcome in outcomes))

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def average(self) -> float:
        return self.score / self.games

    def rating(self, par: float) -> float:
        return (self.score + IMAGINED_GAMES * par) / (self.games + IMAGINED_GAMES)


class Standing(NamedTuple):
    rank: int
    user_id: UserId
    totals: Totals
    figure: float  # what the leaderboard is ordered by: a rating, points or a streak
    name: str = ""


class Leaderboard:
    """Players in order. Equal figures share a rank, and whoever played more is listed first."""

    def __init__(
        self, table: Table, totals: Mapping[UserId, Totals], par: float, streaks: Mapping[UserId, int]
    ) -> None:
        self.table, self._totals, self._par, self._streaks = table, totals, par, streaks
        self._order = sorted(
            (self._sort_key(user_id), -own.games, user_id) for user_id, own in totals.items()
        )

    def __len__(self) -> int:
        return len(self._order)

    def standings(self, start: int, count: int) -> list[Standing]:
        return [self._standing(user_id) for _, _, user_id in self._order[start : start + count]]

    def down_to(self, rank: int) -> list[Standing]:
        """Everyone with that rank or a better one."""
        return list(takewhile(lambda one: one.rank <= rank, (self._standing(row[-1]) for row in self._order)))

    def standing_of(self, user_id: UserId) -> Standing | None:
        return self._standing(user_id) if user_id in self._totals else None

    def _standing(self, user_id: UserId) -> Standing:
        sort_key = self._sort_key(user_id)
        ahead = bisect_left(self._order, (sort_key,))
        return Standing(ahead + 1, user_id, self._totals[user_id], abs(sort_key))

    def _sort_key(self, user_id: UserId) -> float:
        """The player's figure, negated where higher is better."""
        match self.table.order:
            case Order.RATING:
                return self._totals[user_id].rating(self._par)
            case Order.POINTS:
                return -self._totals[user_id].points
            case Order.STREAK:
                return -self._streaks.get(user_id, 0)
