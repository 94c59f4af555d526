"""Finds the clue that a word goes against."""

from collections.abc import Iterator, Sequence

from engine.coach.review import Fault, Slip
from engine.scoring import ABSENT, PLACED, Row


def slips_in(word: str, rows: Sequence[Row]) -> list[Slip]:
    """Lists a word's slips in the order of `Fault`, so a letter that could tell nothing comes first."""
    slips = [slip for row in rows for slip in _against(row, word)]
    return sorted(slips, key=lambda slip: slip.fault.value)


def _against(row: Row, word: str) -> Iterator[Slip]:
    present = {letter for letter, mark in zip(*row, strict=True) if mark != ABSENT}
    for played, letter, mark in zip(word, row.word, row.marks, strict=True):
        if letter not in present:
            if letter in word:
                yield Slip(Fault.RULED_OUT, letter, row.word)
        elif letter not in word:
            yield Slip(Fault.LEFT_OUT, letter, row.word)
        elif mark == PLACED and played != letter:
            yield Slip(Fault.MOVED, letter, row.word)
        elif mark != PLACED and played == letter:
            yield Slip(Fault.SAME_PLACE, letter, row.word)
