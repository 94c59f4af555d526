"""The emojis that draw letters as tiles, once Discord has them all."""

from collections.abc import Mapping
from typing import NamedTuple

# Beside a guess's three marks.
UNTRIED, EMPTY = "?", " "


class TileSet(NamedTuple):
    alphabet: str
    emojis: Mapping[tuple[str, str], str]  # by letter and mark; a square without a letter has ""

    def draw(self, letters: str, marks: str) -> str:
        return "".join([self.emojis[pair] for pair in zip(letters, marks, strict=True)])

    def squares(self, marks: str) -> str:
        return "".join([self.emojis["", mark] for mark in marks])

    def has(self, letters: str) -> bool:
        return not letters.strip(self.alphabet)
