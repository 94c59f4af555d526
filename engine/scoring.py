"""Marks a guess against the answer."""

from typing import NamedTuple

PLACED, MISPLACED, ABSENT = "G", "Y", "-"


class Row(NamedTuple):
    """A played word, with one mark for each of its letters."""

    word: str
    marks: str


class Guess(NamedTuple):
    """A turn: its word, and its marks against each of the puzzle's answers."""

    word: str
    marks: tuple[str, ...]


def is_solution(marks: str) -> bool:
    return not marks.strip(PLACED)


def score(guess: str, answer: str) -> str:
    """Gives each letter its mark. Placed letters are taken first, then misplaced ones from the left."""
    pairs = list(zip(guess, answer, strict=True))
    unclaimed = [wanted for letter, wanted in pairs if letter != wanted]
    marks = ""
    for letter, wanted in pairs:
        if letter == wanted:
            marks += PLACED
        elif letter in unclaimed:
            unclaimed.remove(letter)
            marks += MISPLACED
        else:
            marks += ABSENT
    return marks
