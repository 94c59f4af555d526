"""Tells which of a list of guesses hard mode allows, quickly enough to be asked all through a search."""

from functools import cache

from engine.clues import Clues
from engine.coach.words import Mask, Words
from engine.scoring import Row


class HardMode:
    def __init__(self, guesses: Words) -> None:
        # A search meets the same few clues over and over.
        self._with_letter_at = cache(guesses.with_letter_at)
        self._with_letter = cache(guesses.with_letter)

    def legal_after(self, row: Row, legal_before: Mask) -> Mask:
        clues, legal = Clues.of([row]), legal_before.copy()
        for place, letter in clues.placed.items():
            legal &= self._with_letter_at(letter, place)
        for letter, times in clues.required.items():
            legal &= self._with_letter(letter, times)
        return legal
