"""What the rows against one answer have revealed so far."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from engine.scoring import ABSENT, PLACED, Row


class Clues(NamedTuple):
    placed: dict[int, str]  # by position, from 0
    required: dict[str, int]  # how many times each letter is known to occur
    tried: str

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        placed: dict[int, str] = {}
        required: dict[str, int] = {}
        tried = ""
        for word, marks in rows:
            tried, shown = tried + word, ""
            for position, mark in enumerate(marks):
                if mark != ABSENT:
                    letter = word[position]
                    shown += letter
                    required[letter] = max(required.get(letter, 0), shown.count(letter))
                    if mark == PLACED:
                        placed[position] = letter
        return cls(placed, required, tried)

    @property
    def misplaced(self) -> str:
        """The letters, with repeats, that are in the answer and have no known place yet."""
        placed = "".join(self.placed.values())
        return "".join(sorted(letter * (n - placed.count(letter)) for letter, n in self.required.items()))

    def untried(self, alphabet: str) -> str:
        return "".join([letter for letter in alphabet if letter not in self.tried])
