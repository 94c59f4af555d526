"""Estimates how many more guesses a word leaves to be made.

A guess sorts the answers into groups, one for each pattern. Its cost is the guesses that would follow it,
added up over all of those answers. Costs are whole numbers, so that equal guesses tie exactly.
"""

import numpy as np
from numpy.typing import NDArray

from engine.coach.grouping import runs_in
from engine.coach.patterns import Patterns, pattern_blocks, pattern_count, winning_pattern
from engine.coach.words import Words

ONE_GUESS = 10_000

# Small blocks stay in the processor's cache, and let another thread run between them.
_BLOCK_CELLS = 1 << 15
# Up to here, comparing answers in pairs is the quickest way to group them.
_FEW_ANSWERS = 64
# With more patterns than this for each answer, most counters would stay empty, and sorting is quicker.
_COUNTERS_PER_ANSWER = 4

Costs = NDArray[np.int64]


def group_costs(largest: int, length: int) -> Costs:
    """The cost of a group of each size, from 0 to `largest`.

    At best one answer takes one guess and the others two. Larger groups seldom split so cleanly, and are
    charged one more guess for each factor of the number of patterns, which is 243 for five letters.
    """
    sizes = np.arange(largest + 1)
    guesses = 2 * sizes - 1 + sizes * np.log(np.maximum(sizes / 2, 1)) / np.log(pattern_count(length))
    costs: Costs = np.rint(guesses.clip(0) * ONE_GUESS).astype(np.int64)
    return costs


def guess_costs(guesses: Words, answers: Words) -> Costs:
    length = answers.rules.length
    by_size, patterns = group_costs(len(answers), length), pattern_count(length)
    if len(answers) <= _FEW_ANSWERS:
        add_up, height = _by_pairs, 8 * _BLOCK_CELLS // len(answers)
    elif patterns <= _COUNTERS_PER_ANSWER * len(answers):
        add_up, height = _by_counters, _BLOCK_CELLS // max(len(answers), patterns)
    else:
        add_up, height = _by_sorting, _BLOCK_CELLS // len(answers)
    blocks = pattern_blocks(guesses, answers, max(1, height))
    return np.concatenate([add_up(block, by_size, length) for block in blocks])


def _by_counters(block: Patterns, by_size: Costs, length: int) -> Costs:
    patterns = pattern_count(length)
    counters = len(block) * patterns
    slots = block + np.arange(0, counters, patterns, dtype=np.min_scalar_type(counters))[:, None]
    sizes = np.bincount(slots.ravel(), minlength=counters).reshape(-1, patterns)
    sizes[:, winning_pattern(length)] = 0
    costs: Costs = by_size.take(sizes, mode="clip").sum(axis=1)
    return costs


def _by_sorting(block: Patterns, by_size: Costs, length: int) -> Costs:
    block = np.sort(block)
    runs = runs_in(block)
    sizes = np.diff(runs.starts, append=block.size)
    can_win = block[:, -1] == winning_pattern(length)  # the highest pattern, in a group of one
    costs: Costs = np.add.reduceat(by_size.take(sizes), runs.first_of_row) - can_win * by_size[1]
    return costs


def _by_pairs(block: Patterns, by_size: Costs, length: int) -> Costs:
    """Each answer in turn adds the cost of growing its group by one."""
    by_answer = np.ascontiguousarray(block.T)
    growth = np.diff(by_size)
    costs: Costs = (by_answer == winning_pattern(length)).any(axis=0) * -growth[0]
    for seen, patterns in enumerate(by_answer):
        alike = (by_answer[:seen] == patterns).view(np.uint8).sum(axis=0, dtype=np.uint8)
        costs += growth.take(alike, mode="clip")
    return costs
