"""What the coach has to say about a game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.scoring import Guess

TOP_SCORE = 99
MISTAKE = 70  # a guess with less skill is one
MAX_LISTED = 6
BLANK = "_"  # in a family's pattern


class Luck(Enum):
    GOOD = auto()
    EVEN = auto()
    BAD = auto()


class Split(NamedTuple):
    """How a word divides the answers that are left on one board."""

    word: str
    new_letters: int  # that no earlier guess had
    groups: int
    largest: int
    usually_left: int  # the size of the answer's group, on average
    can_win: bool  # it could be an answer
    is_certain: bool  # it is the only word left on this board or another


@dataclass(frozen=True, slots=True)
class Step:
    guess: Guess
    turns_left: int  # this one included
    left: tuple[int, ...]  # the answers that fit afterwards, for each board; 0 once it is solved
    remaining: tuple[str, ...]  # those answers, if there are at most MAX_LISTED, all on one board
    skill: int | None  # None once no guess could make a difference
    luck: Luck
    is_unlisted: bool  # it fitted every clue, but was not among the few answers that were left
    board: int | None  # of several, the number of the one that the rest is about
    before: int  # the answers that fitted the clues
    played: Split
    advice: Split | None  # None unless the coach knows a clearly better word

    @property
    def word(self) -> str:
        return self.guess.word


class Fault(Enum):
    """How a word goes against a clue."""

    RULED_OUT = auto()  # it has a letter that the answer lacks
    SAME_PLACE = auto()  # it has a letter where that is known not to be
    MOVED = auto()  # it does not keep a placed letter
    LEFT_OUT = auto()  # it lacks a letter that the answer has


class Slip(NamedTuple):
    fault: Fault
    letter: str
    shown_by: str  # the earlier guess that gave the clue


class Family(NamedTuple):
    """Answers that differ in only a letter or two."""

    pattern: str  # such as _ATCH
    size: int
    among: int  # all the answers that were left
    turns_left: int  # when the player met them


class Topic(Enum):
    TRAP = auto()  # tried a family one by one, where another word would have told them apart
    WALKED_IN = auto()  # in hard mode, an earlier guess left no way to tell a family apart
    IGNORED_CLUE = auto()
    NEEDLESS_PROBE = auto()  # played a word that could not win, where one that could was as telling
    SURE_WORD = auto()  # passed over a board's only word
    FEW_NEW_LETTERS = auto()
    WEAK_GUESS = auto()
    WEAK_OPENER = auto()
    UNFINISHED = auto()  # gave up, or ran out of time
    GOOD_LUCK = auto()
    BAD_LUCK = auto()
    WELL_PLAYED = auto()
    SOUND = auto()  # nothing stands out


class Lesson(NamedTuple):
    """The one thing to take from a game."""

    topic: Topic
    step: Step  # the guess that shows it
    family: Family | None = None
    slip: Slip | None = None


@dataclass(frozen=True, slots=True)
class Review:
    steps: tuple[Step, ...]
    skill: int | None  # None, like the lesson, for a game without guesses
    luck: Luck
    lesson: Lesson | None
    answers: tuple[str, ...]  # empty, like the line, if one of them is blocked
    line: tuple[str, ...]  # how the coach would have played; it can run past the last turn
