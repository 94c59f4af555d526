"""Marks many guesses against many answers. A pattern is a row's marks as a number in base 3.

The marks of one letter depend only on its places in the guess and in the answer. So a pattern is the sum of
a look-up for each letter, and no matrix of every guess against every answer has to be stored.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from engine.coach.grouping import distinct
from engine.coach.words import Numbers, Words, part_shape, split_parts
from engine.scoring import ABSENT, MISPLACED, PLACED

_DIGITS = ABSENT + MISPLACED + PLACED
# The most look-ups to prepare at once. Only a very long list of answers needs a second batch.
_BATCH_BYTES = 4_000_000
_BLOCK_CELLS = 1 << 17

Patterns = Numbers


def pattern_count(length: int) -> int:
    return int(len(_DIGITS) ** length)


def winning_pattern(length: int) -> int:
    return pattern_count(length) - 1


def pattern_type(length: int) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type(winning_pattern(length))


def pattern_of(marks: str) -> int:
    return sum(_DIGITS.index(mark) * len(_DIGITS) ** place for place, mark in enumerate(marks))


def marks_of(pattern: int, length: int) -> str:
    return "".join([_DIGITS[pattern // len(_DIGITS) ** place % len(_DIGITS)] for place in range(length)])


def letter_patterns(in_guess: Numbers, in_answer: Numbers, length: int) -> Patterns:
    """What a letter adds to the pattern, by its places in the guess (rows) and in the answer (columns)."""
    in_guess = in_guess[:, None]
    placed = in_guess & in_answer
    unclaimed = np.bitwise_count(in_answer ^ placed)
    first_places = _first_places(length)
    patterns: Patterns = first_places[unclaimed, in_guess ^ placed]
    patterns += _DIGITS.index(PLACED) * first_places[length].take(placed)
    return patterns


@cache
def _first_places(length: int) -> Patterns:
    """The pattern that marks as misplaced the first few (rows) of each set of places (columns)."""
    sets, few = np.arange(1 << length), np.arange(length + 1)[:, None]
    patterns = np.zeros((len(few), len(sets)), np.int64)
    for place in range(length):
        earlier = np.bitwise_count(sets % (1 << place))
        patterns += (sets >> place & 1) * (earlier < few) * pattern_of(ABSENT * place + MISPLACED)
    return patterns.astype(pattern_type(length))


def pattern_blocks(guesses: Words, answers: Words, height: int) -> Iterator[Patterns]:
    """Yields patterns in blocks of at most `height` rows: a row for a guess, a column for an answer."""
    length = answers.rules.length
    answer_sets, set_numbers = _places_by_letter(answers)
    batch = max(1, _BATCH_BYTES // (len(answers) * length * pattern_type(length).itemsize))
    for first in range(0, len(guesses), batch):
        parts, part_numbers = distinct(guesses.parts[:, first : first + batch])
        by_part = _part_patterns(parts, answer_sets, set_numbers, length)
        for start in range(0, part_numbers.shape[1], height):
            first_place, *other_places = part_numbers[:, start : start + height]
            block = by_part.take(first_place, axis=0)
            for rows in other_places:
                block += by_part.take(rows, axis=0)
            yield block


def pattern_table(guesses: Words, answers: Words) -> Patterns:
    """Returns all of the patterns, with a row for each answer and a column for each guess."""
    table = np.empty((len(answers), len(guesses)), pattern_type(answers.rules.length))
    start = 0
    for block in pattern_blocks(guesses, answers, max(1, _BLOCK_CELLS // len(answers))):
        table[:, start : start + len(block)] = block.T
        start += len(block)
    return table


def _places_by_letter(words: Words) -> tuple[Numbers, Numbers]:
    """The sets of places that occur, and which of them each letter (rows) has in each word (columns)."""
    letters, places = split_parts(words.parts, words.rules.length)
    sets, numbers = distinct(places)
    letter_count, _ = part_shape(words.rules)
    set_numbers = np.zeros((letter_count, len(words)), np.min_scalar_type(len(sets)))  # 0 is the empty set
    set_numbers[letters, np.arange(len(words))] = numbers
    return sets, set_numbers


def _part_patterns(parts: Numbers, answer_sets: Numbers, set_numbers: Numbers, length: int) -> Patterns:
    """What each of the sorted parts (rows) adds against each answer (columns)."""
    letters, places = split_parts(parts, length)
    guess_sets, rows = distinct(places)
    by_sets = letter_patterns(guess_sets, answer_sets, length)
    by_part = np.empty((len(parts), set_numbers.shape[1]), by_sets.dtype)
    start = 0
    for letter, part_count in enumerate(np.bincount(letters).tolist()):
        if part_count:
            end = start + part_count
            by_part[start:end] = by_sets.take(rows[start:end], axis=0).take(set_numbers[letter], axis=1)
            start = end
    return by_part


def patterns_for(guess: str, answers: Words) -> Patterns:
    return next(pattern_blocks(Words.of([guess], answers.rules), answers, 1)).ravel()
