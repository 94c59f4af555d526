"""Plays guesses out against every answer of one board, to learn what they really cost.

It is a branch and bound. A quick pass tries only the likeliest guesses at each turn. With few answers, an
exhaustive pass then tries every guess that could beat that, so the result is exact. Work is counted, and once
it is spent the best so far stands: a cost is always that of a real way to play.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.costs import (
    LOSS,
    ONE_GUESS,
    UNBOUNDED,
    Costs,
    least_cost,
    least_costs,
    likely_costs,
    table_costs,
)
from engine.coach.effort import FEW, Effort
from engine.coach.grouping import first_of_each_division
from engine.coach.hard_mode import HardMode
from engine.coach.patterns import Patterns, marks_of, pattern_table, patterns_for, winning_pattern
from engine.coach.words import Mask, Words
from engine.scoring import Row

_WIDER_IN_A_TRAP = 4  # times as many guesses are tried, while each of them loses a game
_WORTH_SIFTING = 16  # guesses; fewer are quicker to try than to compare

# Work is counted in patterns looked at. Each of these steps takes about as long as so many.
_WORK_TO_RANK = 3000  # for each answer
_WORK_TO_SIFT = 16  # for each pattern
_WORK_TO_PLAY = 500  # for each answer
_WORK_TO_OBEY_CLUES = 10_000


class _Node(NamedTuple):
    """A position within the search."""

    answers: tuple[int, ...]
    legal: Mask  # of the guesses
    turns: int


class _Choice(NamedTuple):
    guess: int | None  # None if nothing was cheap enough
    cost: int


class Search:
    """Answers one question about one position. `guesses` begin with `answers`, and so share their indexes."""

    def __init__(self, guesses: Words, answers: Words, turns: int, hard: bool, effort: Effort) -> None:
        self._guesses, self._answers, self._effort = guesses, answers, effort
        self._length = answers.rules.length
        self._hard_mode = HardMode(guesses) if hard else None
        self._by_answer = pattern_table(guesses, answers)
        self._root = _Node(tuple(range(len(answers))), np.ones(len(guesses), np.bool_), turns)
        self._known: dict[tuple[tuple[int, ...], bytes, int], _Choice] = {}
        self._work_left = effort.work * (2 if len(answers) <= FEW else 1)
        self._left_guesses_out = self._is_exhaustive = False

    def best(self, advisable: Mask) -> tuple[str, int]:
        """The cheapest of the advisable guesses, and its cost."""
        choose = self._best_for_few if len(self._answers) <= FEW else self._best_for_many
        guess, cost = choose(advisable)
        assert guess is not None
        return self._guesses.word(guess), cost

    def _best_for_few(self, advisable: Mask) -> _Choice:
        """Finds the best guess for a few answers. A possible answer wins a tie."""
        best = self._first_guess(advisable, UNBOUNDED)
        if self._start_exhaustive_pass():
            best = _better(self._first_guess(advisable, best.cost), best)
        could_win = advisable & (np.arange(len(advisable)) < len(self._answers))
        return best if could_win[best.guess] else _better(self._first_guess(could_win, best.cost + 1), best)

    def _best_for_many(self, advisable: Mask) -> _Choice:
        """Finds the best guess for many answers, first among those that never lose, which is far quicker."""
        sure = self._first_guess(advisable, LOSS)
        return self._first_guess(advisable, UNBOUNDED) if sure.guess is None else sure

    def _first_guess(self, options: Mask, to_beat: int) -> _Choice:
        return self._cheapest(self._root, options, self._effort.first_guesses, to_beat)

    def cost(self, word: str) -> int:
        """The cost of any word, whether or not it is among the guesses."""
        patterns = patterns_for(word, self._answers).tolist()
        cost = self._play(self._root, word, patterns, UNBOUNDED)
        if self._start_exhaustive_pass():
            cost = min(cost, self._play(self._root, word, patterns, cost))
        return cost

    def _start_exhaustive_pass(self) -> bool:
        """Turns from the quick pass to the one that leaves no guess out, if there is need and work left."""
        self._is_exhaustive = len(self._answers) <= FEW and self._left_guesses_out and self._work_left > 0
        if self._is_exhaustive:
            self._known.clear()
        return self._is_exhaustive

    def _cheapest(self, node: _Node, options: Mask, width: int, to_beat: int) -> _Choice:
        """The cheapest of `options`, if it is under `to_beat`. The quick pass tries `width` of them."""
        best = _Choice(None, to_beat)
        [guesses] = options.nonzero()
        table = self._table(node, guesses)
        has_floors = len(node.answers) <= FEW or node.turns <= 2
        promises = self._promises(node, table, has_floors)
        for tried, option in enumerate(self._in_order(promises, table), 1):
            floor = int(promises[option]) // ONE_GUESS * ONE_GUESS if has_floors else 0
            if floor >= best.cost:
                break
            guess = int(guesses[option])
            cost = self._play(node, self._guesses.word(guess), table[option].tolist(), best.cost)
            if cost < best.cost:
                best = _Choice(guess, cost)
            if best.cost <= floor or self._work_left <= 0:
                break
            is_trapped = best.cost > LOSS // 2  # a bound may be a loss less some guesses
            if not self._is_exhaustive and tried >= width * (_WIDER_IN_A_TRAP if is_trapped else 1):
                self._left_guesses_out = True
                break
        return best

    def _table(self, node: _Node, guesses: NDArray[np.intp]) -> Patterns:
        """Returns the patterns, with a row for each guess and a column for each of the node's answers."""
        table = self._by_answer.take(node.answers, axis=0)
        return (table if len(guesses) == len(self._guesses) else table.take(guesses, axis=1)).T

    def _promises(self, node: _Node, table: Patterns, has_floors: bool) -> Costs:
        """What each guess costs at the least, or else what it is likely to cost."""
        count, turns = len(node.answers), node.turns - 1
        self._work_left -= table.size + count * _WORK_TO_RANK
        by_size = least_costs(count, turns) if has_floors else likely_costs(count, turns, self._length)
        if count <= FEW:  # a fraction of a guess, which puts the more even of two divisions first
            by_size += np.arange(count + 1) ** 2
        costs = table_costs(table, by_size, self._length)
        tells_nothing = costs == by_size[count]
        return np.where(tells_nothing, UNBOUNDED, count * ONE_GUESS + costs)

    def _in_order(self, promises: Costs, table: Patterns) -> Iterator[int]:
        """The rows from the most promising on. Few are ever asked for, so they are not sorted."""
        waiting = promises.copy()
        while waiting[first := int(waiting.argmin())] < UNBOUNDED:
            yield first
            [equals] = (waiting == waiting[first]).nonzero()
            waiting[equals] = UNBOUNDED
            # Guesses that divide the answers alike are alike, though in hard mode only roughly.
            if len(equals) > _WORTH_SIFTING and not (self._hard_mode and self._is_exhaustive):
                self._work_left -= len(equals) * table.shape[1] * _WORK_TO_SIFT
                equals = equals[first_of_each_division(table[equals])]
            yield from equals[1:].tolist()

    def _play(self, node: _Node, word: str, patterns: Sequence[int], to_beat: int) -> int:
        """The cost of a word that gets these patterns. Counting stops once it reaches `to_beat`."""
        self._work_left -= (len(node.answers) + FEW) * _WORK_TO_PLAY
        groups: defaultdict[int, list[int]] = defaultdict(list)
        for answer, pattern in zip(node.answers, patterns, strict=True):
            groups[pattern].append(answer)
        groups.pop(winning_pattern(self._length), None)
        turns = node.turns - 1
        cost = len(node.answers) * ONE_GUESS + sum(
            [least_cost(len(group), turns) for group in groups.values()]
        )
        for pattern, group in sorted(groups.items(), key=lambda item: -len(item[1])):
            if cost >= to_beat or len(group) <= 2 or turns <= 1:  # for these, the least cost is the true one
                break
            cost -= least_cost(len(group), turns)
            cost += self._group_cost(_Node(tuple(group), node.legal, turns), word, pattern, to_beat - cost)
        return cost

    def _group_cost(self, node: _Node, word: str, pattern: int, to_beat: int) -> int:
        """The cost of the answers that gave `word` that pattern, or else at least `to_beat`."""
        if (plain_cost := self._plain_cost(node)) is not None:
            return plain_cost
        if self._hard_mode:
            self._work_left -= _WORK_TO_OBEY_CLUES
            row = Row(word, marks_of(pattern, self._length))
            node = node._replace(legal=self._hard_mode.legal_after(row, node.legal))
        key = node.answers, np.packbits(node.legal).tobytes() if self._hard_mode else b"", node.turns
        known = self._known.get(key)
        if known is None or (known.guess is None and known.cost < to_beat):
            width = self._effort.later_guesses
            known = self._known[key] = self._cheapest(node, node.legal, width, to_beat)
        return known.cost

    def _plain_cost(self, node: _Node) -> int | None:
        """Costs a small group without a search, if an answer tells the rest apart, or all but two."""
        count = len(node.answers)
        if count > FEW:
            return None
        self._work_left -= (count + FEW) * _WORK_TO_PLAY
        among_themselves = self._by_answer.take(node.answers, axis=0).take(node.answers, axis=1).T.tolist()
        third_guesses = count - max(map(len, map(set, among_themselves)))
        if third_guesses == 0 or (third_guesses == 1 and node.turns >= 3):
            return least_cost(count, node.turns) + third_guesses * ONE_GUESS
        return None


def _better(challenger: _Choice, holder: _Choice) -> _Choice:
    return holder if challenger.guess is None else challenger
