"""Picks the guesses worth costing in full, so that a position takes much the same time at any size."""

import numpy as np
from numpy.typing import NDArray

from engine.coach.grouping import runs_in
from engine.coach.patterns import letter_patterns, pattern_type
from engine.coach.words import Numbers, Words, part_shape

_SHORTEST = 200
_BLOCK_CELLS = 1 << 17

Floats = NDArray[np.float64]


def shortlist(guesses: Words, answers: Words, room: int) -> Words:
    """Picks the guesses whose letters, each taken alone, tell most. They keep their order.

    There are as many as have their patterns against the answers fit in `room` bytes.
    """
    size = max(_SHORTEST, room // (len(answers) * pattern_type(answers.rules.length).itemsize))
    if len(guesses) <= size:
        return guesses
    entropy = letter_entropy(guesses, answers)
    lowest_kept = np.partition(entropy, -size)[-size]
    keep = entropy > lowest_kept
    tied = np.flatnonzero(entropy == lowest_kept)
    keep[tied[: size - keep.sum()]] = True
    return guesses.where(keep)


def letter_entropy(guesses: Words, answers: Words) -> Floats:
    """Adds up, for each guess, the entropy of each of its letters' marks."""
    answer_counts = _part_counts(answers)
    answer_counts[:, 0] = len(answers) - answer_counts[:, 1:].sum(axis=1)  # those without the letter
    guess_sets, answer_sets = _sets_in(_part_counts(guesses)), _sets_in(answer_counts)
    counts_by_set = answer_counts.T[answer_sets]
    by_part = np.zeros(answer_counts.shape)
    height = max(1, _BLOCK_CELLS // counts_by_set.size)
    for start in range(0, len(guess_sets), height):
        sets = guess_sets[start : start + height]
        patterns = letter_patterns(sets, answer_sets, answers.rules.length)
        runs = runs_in(np.sort(patterns))
        group_sizes = np.add.reduceat(counts_by_set.take(patterns.argsort().ravel(), axis=0), runs.starts)
        chances = group_sizes / len(answers)
        surprise = -np.log(chances.clip(1 / len(answers)))
        by_part[:, sets] = np.add.reduceat(chances * surprise, runs.first_of_row).T
    entropy: Floats = by_part.take(guesses.parts).sum(axis=0)
    return entropy


def _part_counts(words: Words) -> NDArray[np.intp]:
    """How many words have each letter (rows) in each set of places (columns)."""
    letter_count, set_count = part_shape(words.rules)
    return np.bincount(words.parts.ravel(), minlength=letter_count * set_count).reshape(-1, set_count)


def _sets_in(part_counts: NDArray[np.intp]) -> Numbers:
    return np.flatnonzero(part_counts.any(axis=0)).astype(np.uint32)
