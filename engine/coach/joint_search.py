"""Plays guesses out on several boards at once, when their answers can be combined in only a few ways.

It is a branch and bound like `search`, with the same costs and the same count of work.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from engine.coach.costs import LOSS, ONE_GUESS, UNBOUNDED

_WORK_TO_DIVIDE = 2000  # for each case

Case = tuple[str, ...]  # an answer for each board that is not solved
Cases = tuple[Case, ...]


class JointSearch:
    """A search over several boards. `patterns` has each guess's pattern against each answer."""

    def __init__(self, patterns: Mapping[str, Mapping[str, int]], probes: Sequence[str], work: int) -> None:
        self._patterns = patterns
        self._probes = probes  # the guesses to try besides the possible answers
        self._known: dict[tuple[Cases, int], int] = {}
        self._work_left = work

    def best(self, cases: Cases, turns: int, withheld: frozenset[str] = frozenset()) -> tuple[str, int]:
        """The cheapest guess, and its cost. A `withheld` answer is chosen only if it has to be."""
        answers = Counter(chain.from_iterable(cases))
        likeliest, count = answers.most_common(1)[0]
        if count == len(cases):  # it has to be played some time, and now is when its squares help most
            return likeliest, self.cost(likeliest, cases, turns)
        options = [word for word in answers if word not in withheld] or list(answers)
        if self._work_left > 0:
            options += [word for word in self._probes if word not in answers]
        groups = {word: self._divide(word, cases) for word in options}
        floors = {word: len(cases) * ONE_GUESS + _least_total(groups[word], turns - 1) for word in options}
        best_word, best_cost = likeliest, UNBOUNDED
        for word in sorted(options, key=floors.__getitem__):
            if floors[word] >= best_cost:
                break
            if (cost := self._total(groups[word], turns - 1, floors[word], best_cost)) < best_cost:
                best_word, best_cost = word, cost
            if self._work_left <= 0:
                break
        return best_word, best_cost

    def cost(self, word: str, cases: Cases, turns: int) -> int:
        groups = self._divide(word, cases)
        return self._total(
            groups, turns - 1, len(cases) * ONE_GUESS + _least_total(groups, turns - 1), UNBOUNDED
        )

    def _divide(self, word: str, cases: Cases) -> list[Cases]:
        """The cases that look alike after `word`, each without the board that it solves."""
        self._work_left -= len(cases) * _WORK_TO_DIVIDE
        pattern_against = self._patterns[word].__getitem__
        groups: defaultdict[tuple[int, ...], list[Case]] = defaultdict(list)
        for case in cases:
            unsolved = tuple([answer for answer in case if answer != word]) if word in case else case
            groups[tuple(map(pattern_against, case))].append(unsolved)
        return list(map(tuple, groups.values()))

    def _total(self, groups: Sequence[Cases], turns: int, floor: int, to_beat: int) -> int:
        """Adds up `floor` with each group's true cost in place of its least, stopping at `to_beat`."""
        cost = floor
        for cases in groups:
            if cost >= to_beat:
                break
            if len(cases) > 1 and len(cases[0]) <= turns:  # or else the least cost is the true one
                if (cases, turns) not in self._known:
                    _, self._known[cases, turns] = self.best(cases, turns)
                cost += self._known[cases, turns] - _least_cost(cases, turns)
        return cost


def _least_total(groups: Sequence[Cases], turns: int) -> int:
    return sum([_least_cost(cases, turns) for cases in groups])


def _least_cost(cases: Cases, turns: int) -> int:
    """Returns the least that these cases can cost: a guess a board, and the likeliest guess's misses."""
    boards = len(cases[0])
    if boards > turns:
        return len(cases) * ((turns + 1) * ONE_GUESS + LOSS)
    if len(cases) == 1:
        return boards * ONE_GUESS
    misses = len(cases) - max(Counter(chain.from_iterable(cases)).values())
    return len(cases) * boards * ONE_GUESS + misses * (ONE_GUESS + (LOSS if boards == turns else 0))
