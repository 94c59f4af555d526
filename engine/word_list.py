"""A set of words of one length, in a twentieth of the memory of a frozenset."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Set
from typing import Any


class WordList(Set[str]):
    """A set of words that stand in order in one string."""

    def __init__(self, words: Iterable[str], length: int) -> None:
        ordered = sorted(words)
        if misfit := next((word for word in ordered if len(word) != length), None):
            raise ValueError(f"{misfit} does not have {length} letters.")
        self._letters, self._length = "".join(ordered), length
        self._starts = range(0, len(self._letters), length)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or len(word) != self._length:
            return False
        return self._letters.startswith(word, self.place_of(word) * self._length)

    def place_of(self, word: str) -> int:
        """Counts the words that come before this one."""
        return bisect_left(self._starts, word, key=self._word_at)

    def __iter__(self) -> Iterator[str]:
        return map(self._word_at, self._starts)

    def __len__(self) -> int:
        return len(self._starts)

    def _word_at(self, start: int) -> str:
        return self._letters[start : start + self._length]

    @classmethod
    def _from_iterable(cls, words: Iterable[Any]) -> frozenset[Any]:
        """Builds the result of a set operation."""
        return frozenset(words)
