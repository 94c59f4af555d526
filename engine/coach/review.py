"""What the coach has to say about a game. Plain data, so importing it does not load numpy."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.scoring import Row

TOP_SCORE = 99
MAX_LISTED = 5


@dataclass(frozen=True, slots=True)
class Step:
    row: Row
    before: int  # answers that fitted the clues
    after: int  # 1 after the winning guess: the answer itself
    remaining: tuple[str, ...]  # those answers, or none when there are over MAX_LISTED
    skill: int
    luck: int
    choice: str  # the word played, where the coach knows none better


class Cause(Enum):
    """Why a guess was the turning point."""

    LUCKY = auto()  # the squares told more than the guess could expect
    UNLUCKY = auto()  # they told less
    MISSTEP = auto()  # the coach's choice was clearly better
    BREAKTHROUGH = auto()  # an even game, in which this guess narrowed the answers most


@dataclass(frozen=True, slots=True)
class TurningPoint:
    step: int  # an index into Review.steps
    kind: Cause


@dataclass(frozen=True, slots=True)
class Review:
    steps: tuple[Step, ...]
    skill: int | None  # None, like luck, for a game without guesses
    luck: int | None
    line: tuple[Row, ...]  # how the coach would have played; it can run past the last turn
    turning_point: TurningPoint | None  # None without guesses, or if nothing happened, as in a one-word pack
