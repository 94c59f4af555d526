"""Lists of words as arrays."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules

# Of the narrowest type that the rules allow: five English letters take a byte where twelve take four.
Numbers = NDArray[np.unsignedinteger[Any]]
Mask = NDArray[np.bool_]  # a yes or no for each word


@dataclass(frozen=True, slots=True, eq=False)
class Words:
    """Words as two arrays, with a row for each place and a column for each word. Letters count from 1.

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
        return bool(self.among([word]).any())

    def word(self, index: int) -> str:
        return "".join(
            [self.rules.language.alphabet[number - 1] for number in self.letters[:, index].tolist()]
        )

    def spelled(self) -> tuple[str, ...]:
        return tuple(map(self.word, range(len(self))))

    def where(self, keep: Mask) -> "Words":
        return Words(self.rules, self.letters.compress(keep, axis=1), self.parts.compress(keep, axis=1))

    def at(self, indexes: NDArray[np.intp]) -> "Words":
        return Words(self.rules, self.letters.take(indexes, axis=1), self.parts.take(indexes, axis=1))

    def joined(self, other: "Words") -> "Words":
        return Words(
            self.rules, np.hstack((self.letters, other.letters)), np.hstack((self.parts, other.parts))
        )

    def alphabetical(self) -> "Words":
        return self.at(np.lexsort(self.letters[::-1]))

    def without_repeats(self) -> "Words":
        """Keeps each word only where it first occurs."""
        order = np.lexsort(self.letters)
        ordered = self.letters.take(order, axis=1)
        keep = np.ones(len(self), np.bool_)
        keep[order[1:]] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
        return self.where(keep)

    def among(self, words: Iterable[str]) -> Mask:
        """Tells which of these words are among a few `words`."""
        found = np.zeros(len(self), np.bool_)
        for word in words:
            found |= (self.letters == Words.of([word], self.rules).letters).all(axis=0)
        return found

    def within(self, other: "Words") -> Mask:
        """Tells which of these words are in a list of any size."""
        wanted = set(other._as_bytes())
        return np.array([word in wanted for word in self._as_bytes()], np.bool_)

    def _as_bytes(self) -> list[bytes]:
        by_word = np.ascontiguousarray(self.letters.T)
        words: list[bytes] = by_word.view(f"V{by_word.itemsize * self.rules.length}").ravel().tolist()
        return words

    def with_letter_at(self, letter: str, place: int) -> Mask:
        found: Mask = self.letters[place] == self._number(letter)
        return found

    def with_letter(self, letter: str, times: int) -> Mask:
        """Tells which of these words have the letter at least so many times."""
        found: Mask = (self.letters == self._number(letter)).sum(axis=0, dtype=np.uint8) >= times
        return found

    def _number(self, letter: str) -> int:
        return self.rules.language.alphabet.index(letter) + 1


def split_parts(parts: Numbers, length: int) -> tuple[Numbers, Numbers]:
    """Splits parts into their letters and their sets of places."""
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
