"""The emojis that draw letters as tiles, once Discord has them all."""

from collections.abc import Mapping
from typing import NamedTuple

# A tile has one of a guess's three marks, or one of these.
UNTRIED, EMPTY = "?", " "

# The capitals that can be tiles: Latin, Greek and Cyrillic ones that the font has. An app may have 2,000
# emojis, and these would take about 1,200.
_CODE_POINTS = [*range(0x41, 0x17F), *range(0x391, 0x3AA), *range(0x401, 0x40D), *range(0x40E, 0x430)]
TILE_LETTERS = "".join(filter(str.isupper, map(chr, _CODE_POINTS))) + "ȘȚƏẞҐ"


def fit_tiles(letters: str) -> bool:
    return not letters.strip(TILE_LETTERS)


class TileSet(NamedTuple):
    """The uploaded tiles of one style."""

    alphabet: str  # the letters that have tiles so far
    emojis: Mapping[tuple[str, str], str]  # by letter and mark; a square without a letter has ""

    def draw(self, letters: str, marks: str) -> str:
        return "".join([self.emojis[pair] for pair in zip(letters, marks, strict=True)])

    def squares(self, marks: str) -> str:
        return "".join([self.emojis["", mark] for mark in marks])

    def has(self, letters: str) -> bool:
        return not letters.strip(self.alphabet)
