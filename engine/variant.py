"""A way to play: how many answers and turns there are, and how a guess is marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from sys import intern
from typing import TYPE_CHECKING

from engine.scoring import Guess, is_solution, score

if TYPE_CHECKING:
    from engine.game import Game


@dataclass(frozen=True, slots=True, eq=False)
class Variant:
    """A way to play. One that differs in more than its numbers is a subclass."""

    name: str  # stored with each puzzle, so it never changes
    turns: int
    par: float  # the guesses that an ordinary game of five letters takes; every rating starts from it
    answer_count: int = 1
    other_pars: Mapping[int, float] = field(default_factory=dict)  # by length

    @property
    def has_one_answer(self) -> bool:
        return self.answer_count == 1

    @property
    def dodges(self) -> bool:
        """Whether the word is settled only as the game ends. Such a puzzle needs a `Cover`."""
        return False

    @property
    def can_rank(self) -> bool:
        return not self.dodges

    @property
    def takes_hard_mode(self) -> bool:
        """Whether hard mode is possible, which needs one answer and marks that are true of it."""
        return self.has_one_answer and (self.dodges or self._marks_as_usual)

    @property
    def can_be_reviewed(self) -> bool:
        return self._marks_as_usual

    @property
    def has_hint(self) -> bool:
        """Whether there is a word to define before the game ends."""
        return not self.dodges

    @property
    def _marks_as_usual(self) -> bool:
        return type(self).mark is Variant.mark

    def mark(self, game: "Game", word: str) -> Guess:
        return Guess(intern(word), _one_copy(tuple([score(word, answer) for answer in game.answers])))

    def settle(self, game: "Game") -> tuple[str, ...]:
        """Returns the answers of a game that has just ended."""
        return game.answers

    def is_solved(self, guesses: Sequence[Guess]) -> bool:
        found = [marks for guess in guesses for marks in guess.marks if is_solution(marks)]
        return len(found) == self.answer_count


@lru_cache(1024)
def _one_copy(marks: tuple[str, ...]) -> tuple[str, ...]:
    """Returns a shared copy of the marks, since open games hold the same few over and over."""
    return marks
