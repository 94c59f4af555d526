"""Lists of words as arrays."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.clues import Clues
from engine.rules import Rules

# Of the narrowest type that the rules allow: five English letters take a byte where twelve take four.
Numbers = NDArray[np.unsignedinteger[Any]]


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """Both arrays have a row for each place and a column for each word. Letters are numbered from 1.

    A set of places has a bit for each place. A part is a letter with the set of all its places, as
    letter << length | places. It stands where the letter first occurs, and a repeat is 0: no letter, nowhere.
    """

    rules: Rules
    letters: Numbers
    parts: Numbers

    @classmethod
    def of(cls, words: Collection[str], rules: Rules) -> Self:
        code_points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        numbers = _letter_numbers(rules.language.alphabet).take(code_points, mode="clip")
        if set(map(len, words)) - {rules.length} or not numbers.all():
            misfit = next(word for word in words if not rules.fits(word))
            raise ValueError(f"{misfit} is not {rules.length} letters of {rules.language.alphabet}.")
        letters = np.ascontiguousarray(numbers.reshape(-1, rules.length).T)
        return cls(rules, letters, _parts(letters, rules))

    def __len__(self) -> int:
        return int(self.letters.shape[1])

    def __contains__(self, word: str) -> bool:
        return bool((self.letters == Words.of([word], self.rules).letters).all(axis=0).any())

    def word(self, index: int) -> str:
        return "".join(
            [self.rules.language.alphabet[number - 1] for number in self.letters[:, index].tolist()]
        )

    def spelled(self) -> tuple[str, ...]:
        return tuple(map(self.word, range(len(self))))

    def where(self, keep: NDArray[np.bool_]) -> "Words":
        return Words(self.rules, self.letters.compress(keep, axis=1), self.parts.compress(keep, axis=1))

    def joined(self, other: "Words") -> "Words":
        return Words(
            self.rules, np.hstack((self.letters, other.letters)), np.hstack((self.parts, other.parts))
        )

    def alphabetical(self) -> "Words":
        order = np.lexsort(self.letters[::-1])
        return Words(self.rules, self.letters.take(order, axis=1), self.parts.take(order, axis=1))

    def without_repeats(self) -> "Words":
        """Each word where it first occurs."""
        order = np.lexsort(self.letters)
        ordered = self.letters.take(order, axis=1)
        keep = np.ones(len(self), np.bool_)
        keep[order[1:]] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
        return self.where(keep)

    def legal_in_hard_mode(self, clues: Clues) -> "Words":
        numbers = _letter_numbers(self.rules.language.alphabet)
        keep = np.ones(len(self), np.bool_)
        for place, letter in clues.placed.items():
            keep &= self.letters[place] == numbers[ord(letter)]
        for letter, times in clues.required.items():
            keep &= (self.letters == numbers[ord(letter)]).sum(axis=0, dtype=np.uint8) >= times
        return self.where(keep)


def split_parts(parts: Numbers, length: int) -> tuple[Numbers, Numbers]:
    """Their letters, and their sets of places."""
    return np.right_shift(parts, length), np.bitwise_and(parts, (1 << length) - 1)


def part_shape(rules: Rules) -> tuple[int, int]:
    """How many letter numbers and sets of places there are. A part is a flat index into this shape."""
    return len(rules.language.alphabet) + 1, 1 << rules.length


@cache
def _letter_numbers(alphabet: str) -> Numbers:
    """Each letter's number, by code point. Other characters have 0, and so has the last entry."""
    numbers = np.zeros(ord(max(alphabet)) + 2, np.min_scalar_type(len(alphabet)))
    numbers[[ord(letter) for letter in alphabet]] = range(1, len(alphabet) + 1)
    return numbers


def _parts(letters: Numbers, rules: Rules) -> Numbers:
    letter_count, set_count = part_shape(rules)
    part_type = np.min_scalar_type(letter_count * set_count - 1)
    bits = (1 << np.arange(rules.length)).astype(part_type)[:, None]
    parts: Numbers = letters.astype(part_type) << rules.length
    for bit, at_place in zip(bits, letters, strict=True):
        parts |= (letters == at_place) * bit
    has_earlier_place = parts & (bits - 1) != 0
    parts[has_earlier_place] = 0
    return parts
