"""What a guess costs, going by the sizes of the groups that it sorts the answers into.

A cost is the guesses that it takes to find each of some answers, added up. An answer that is not found in
time adds a LOSS, which outweighs any number of guesses. Costs are whole numbers, so that equals tie exactly.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.coach.grouping import runs_in
from engine.coach.outlook import Outlook
from engine.coach.patterns import Patterns, pattern_blocks, pattern_count, winning_pattern
from engine.coach.words import Words

ONE_GUESS = 10_000
LOSS = 10**7 * ONE_GUESS
UNBOUNDED = 1 << 62  # more than any cost

# Small blocks stay in the processor's cache, and let another thread run between them.
_BLOCK_CELLS = 1 << 15
# Up to here, comparing answers in pairs is the quickest way to group them.
_FEW_ANSWERS = 64
# With more patterns than this for each answer, most counters would stay empty, and sorting is quicker.
_COUNTERS_PER_ANSWER = 4

Costs = NDArray[np.int64]
_Adder = Callable[[Patterns, Costs, int], Costs]


def outlook_of(cost: int, answers: int) -> Outlook:
    losses, guesses = divmod(cost, LOSS)
    return Outlook(losses / answers, guesses / (answers * ONE_GUESS))


def least_cost(size: int, turns: int) -> int:
    """Returns a group's least cost: one answer is found at once, and the rest with the next guess.

    It is the true cost of one or two answers, and of any number on the last turn.
    """
    found_at_once = min(size, turns, 1)
    lost = size - found_at_once if turns <= 1 else 0
    guesses = 2 * size - found_at_once if turns else size
    return guesses * ONE_GUESS + lost * LOSS


def least_costs(largest: int, turns: int) -> Costs:
    """The least cost of a group of each size, from 0 to `largest`."""
    one, two = least_cost(1, turns), least_cost(2, turns)
    return (one + (two - one) * np.arange(-1, largest, dtype=np.int64)).clip(0)


def likely_costs(largest: int, turns: int, length: int) -> Costs:
    """An estimate of the cost of a group of each size, from 0 to `largest`."""
    if turns <= 1:
        return least_costs(largest, turns)
    sizes = np.arange(largest + 1)
    costs: Costs = np.rint(_likely_guesses(sizes, length) * ONE_GUESS).astype(np.int64)
    if turns == 2:
        # One answer is found for each pattern that the first guess gets, and about half of them can occur.
        found = sizes / (1 + (sizes - 2).clip(0) / (pattern_count(length) / 2))
        costs += np.rint(sizes - found).astype(np.int64) * LOSS
    return costs


def guesses_to_find(count: int, length: int) -> float:
    """An estimate of the guesses that it takes to find one of `count` answers, given turns enough."""
    return float(_likely_guesses(np.array(count), length)) / count


def _likely_guesses(sizes: NDArray[np.intp], length: int) -> NDArray[np.float64]:
    """Estimates the guesses for groups of these sizes, given that large ones seldom split cleanly."""
    unclean = sizes * np.log(np.maximum(sizes / 2, 1)) / np.log(pattern_count(length))
    guesses: NDArray[np.float64] = (2 * sizes - 1 + unclean).clip(0)
    return guesses


def guess_costs(guesses: Words, answers: Words, by_size: Costs) -> Costs:
    """Adds up, for each guess, the costs of the groups that it leaves."""
    length = answers.rules.length
    add_up, height = _adder(len(answers), length)
    blocks = pattern_blocks(guesses, answers, height)
    return np.concatenate([add_up(block, by_size, length) for block in blocks])


def table_costs(table: Patterns, by_size: Costs, length: int) -> Costs:
    """Adds up each guess's costs from known patterns: a row for a guess, a column for an answer."""
    add_up, height = _adder(table.shape[1], length)
    blocks = (table[start : start + height] for start in range(0, len(table), height))
    return np.concatenate([add_up(block, by_size, length) for block in blocks])


def _adder(answers: int, length: int) -> tuple[_Adder, int]:
    """Picks the quickest way to add up so many answers' groups, and how many guesses to take at once."""
    patterns = pattern_count(length)
    if answers <= _FEW_ANSWERS:
        return _by_pairs, 8 * _BLOCK_CELLS // answers
    if patterns <= _COUNTERS_PER_ANSWER * answers:
        return _by_counters, max(1, _BLOCK_CELLS // max(answers, patterns))
    return _by_sorting, max(1, _BLOCK_CELLS // answers)


def _by_counters(block: Patterns, by_size: Costs, length: int) -> Costs:
    patterns = pattern_count(length)
    counters = len(block) * patterns
    slots = block + np.arange(0, counters, patterns, dtype=np.min_scalar_type(counters))[:, None]
    sizes = np.bincount(slots.ravel("K"), minlength=counters).reshape(-1, patterns)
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
    """Adds up costs an answer at a time, each adding the cost of growing its group by one."""
    by_answer = np.ascontiguousarray(block.T)
    growth = np.diff(by_size)
    costs: Costs = (by_answer == winning_pattern(length)).any(axis=0) * -growth[0]
    for seen, patterns in enumerate(by_answer):
        alike = (by_answer[:seen] == patterns).view(np.uint8).sum(axis=0, dtype=np.uint8)
        costs += growth.take(alike, mode="clip")
    return costs
