"""One word in ten guesses, which dodges to the largest group of words that fit every clue."""

from collections.abc import Mapping
from sys import intern
from typing import TYPE_CHECKING
from zlib import crc32

from engine.pool import Cover, Group
from engine.scoring import ABSENT, MISPLACED, PLACED, Guess
from engine.variant import Variant

if TYPE_CHECKING:
    from engine.game import Game

_HOW_TELLING = str.maketrans(ABSENT + MISPLACED + PLACED, "012")


class Evasive(Variant):
    @property
    def dodges(self) -> bool:
        return True

    def mark(self, game: "Game", word: str) -> Guess:
        cover = _cover(game)
        return Guess(intern(word), (_dodge(cover.pool.divide(cover.fitting(game.grids[0]), word)),))

    def settle(self, game: "Game") -> tuple[str, ...]:
        """Picks one of the words that still fit. The word that was drawn at random decides which."""
        cover = _cover(game)
        left = list(cover.pool.spell(cover.fitting(game.grids[0])))
        (drawn,) = game.answers
        return (drawn if drawn in left else left[crc32(drawn.encode()) % len(left)],)


def _cover(game: "Game") -> Cover:
    if game.cover is None:
        raise ValueError("An evasive game needs words to hide among.")
    return game.cover


def _dodge(groups: Mapping[str, Group]) -> str:
    """Picks the largest group's marks. A tie goes to those that tell least, so a win loses every tie."""
    return min(
        groups,
        key=lambda marks: (
            -groups[marks].bit_count(),
            marks.count(PLACED),
            marks.count(MISPLACED),
            marks.translate(_HOW_TELLING),
        ),
    )


EVASIVE = Evasive("evasive", turns=10, par=6)
