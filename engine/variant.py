"""A way to play: how many answers and turns there are, and how a guess is marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from sys import intern

from engine.scoring import Guess, is_solution, score


@dataclass(frozen=True, slots=True, eq=False)
class Variant:
    """One that differs in more than its numbers is a subclass, which overrides what differs."""

    name: str  # stored with each puzzle, so it never changes
    turns: int
    par: float  # the guesses that an ordinary game takes; every rating starts from it
    answer_count: int = 1

    @property
    def has_one_answer(self) -> bool:
        return self.answer_count == 1

    @property
    def has_usual_clues(self) -> bool:
        """Hard mode and the coach need one answer, marked in the usual way."""
        return self.has_one_answer and type(self).mark is Variant.mark

    def mark(self, answers: Sequence[str], earlier: Sequence[Guess], word: str) -> Guess:
        return Guess(intern(word), _one_copy(tuple([score(word, answer) for answer in answers])))

    def is_solved(self, guesses: Sequence[Guess]) -> bool:
        found = [marks for guess in guesses for marks in guess.marks if is_solution(marks)]
        return len(found) == self.answer_count


@lru_cache(1024)
def _one_copy(marks: tuple[str, ...]) -> tuple[str, ...]:
    """Open games hold the same few marks over and over."""
    return marks
