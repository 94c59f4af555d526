"""The words that a dodging answer may turn out to be."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Self

from engine.scoring import ABSENT, PLACED, Row, score

# Some of a pool's words, with a bit for each. Dividing thousands of words takes a few operations on these.
Group = int


class Pool:
    """Words of one length, with their definitions. Many puzzles share one."""

    def __init__(self, words: str, definitions: str, spellings: str) -> None:
        """Takes texts with a line for each word. `spellings` is empty if no word has one of its own."""
        self.words, self.definitions, self.spellings = words, definitions, spellings
        self._stride = len(words.partition("\n")[0]) + 1
        self._count = (len(words) + 1) // self._stride
        self.everything: Group = (1 << self._count) - 1

    @classmethod
    def of(cls, definitions: Mapping[str, str], spellings: Mapping[str, str] | None = None) -> Self:
        words = sorted(definitions)
        return cls(
            "\n".join(words),
            "\n".join([definitions[word].replace("\n", " ") for word in words]),
            "\n".join([spellings.get(word, "") for word in words]) if spellings else "",
        )

    @property
    def size(self) -> int:
        """The pool's size in characters."""
        return len(self.words) + len(self.definitions) + len(self.spellings)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._number_of(word) is not None

    def define(self, word: str) -> str:
        return self._line_for(word, self.definitions)

    def spelling(self, word: str) -> str:
        return self._line_for(word, self.spellings) or word.lower()

    def _line_for(self, word: str, text: str) -> str:
        number = self._number_of(word)
        return "" if number is None or not text else text.split("\n")[number]

    def group_of(self, words: Iterable[str]) -> Group:
        return sum({1 << number for number in map(self._number_of, words) if number is not None})

    def spell(self, group: Group) -> Iterator[str]:
        while group:
            start = ((group & -group).bit_length() - 1) * self._stride
            yield self.words[start : start + self._stride - 1]
            group &= group - 1

    def divide(self, group: Group, guess: str) -> dict[str, Group]:
        """Divides a group by the marks that each word would give the guess."""
        parts = [group] if group else []
        for trait in self._traits(guess):
            parts = [half for part in parts for half in (part & trait, part & ~trait) if half]
        return {score(guess, next(self.spell(part))): part for part in parts}

    def narrowed(self, group: Group, row: Row) -> Group:
        """Narrows a group to the words that would have given the row its marks."""
        word, marks = row
        for letter, mark, column in zip(word, marks, self._columns, strict=True):
            here = column.get(letter, 0)
            group &= here if mark == PLACED else ~here
        for letter in set(word):
            shown = sum(own == letter and mark != ABSENT for own, mark in zip(word, marks, strict=True))
            at_least = self._having(letter, word.count(letter))
            group &= at_least[shown]
            if shown < word.count(letter):
                group &= ~at_least[shown + 1]
        return group

    def _traits(self, guess: str) -> Iterator[Group]:
        """Gives the groups that decide a guess's marks: by each letter's place, and how often it occurs."""
        for letter, column in zip(guess, self._columns, strict=True):
            yield column.get(letter, 0)
        for letter in dict.fromkeys(guess):
            yield from self._having(letter, guess.count(letter))[1:]

    def _having(self, letter: str, most: int) -> list[Group]:
        """Gives the words that have the letter at least so often, for each number up to `most`."""
        at_least = [self.everything] + [0] * most
        for column in self._columns:
            for times in range(most, 0, -1):
                at_least[times] |= at_least[times - 1] & column.get(letter, 0)
        return at_least

    @cached_property
    def _columns(self) -> list[dict[str, Group]]:
        """The words that have each letter, for each position."""
        columns = []
        for position in range(self._stride - 1):
            column: dict[str, Group] = defaultdict(int)
            for number, letter in enumerate(self.words[position :: self._stride]):
                column[letter] |= 1 << number
            columns.append(column)
        return columns

    def _number_of(self, word: str) -> int | None:
        start = self.words.find(word) if len(word) == self._stride - 1 and "\n" not in word else -1
        return None if start < 0 else start // self._stride


class Cover(NamedTuple):
    """Where one puzzle's word can hide.

    It takes no account of other puzzles' answers: to dodge round one would tell a player which it is.
    """

    pool: Pool
    blocked: tuple[str, ...] = ()  # the pool's words that it leaves out
    pool_id: int | None = None  # once the pool is stored

    def fitting(self, rows: Iterable[Row]) -> Group:
        group = self.pool.everything & ~self.pool.group_of(self.blocked)
        for row in rows:
            group = self.pool.narrowed(group, row)
        return group
