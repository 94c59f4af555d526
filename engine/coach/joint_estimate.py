"""Estimates what guesses lead to on several boards at once, from how they divide each board's answers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.coach.costs import ONE_GUESS, guess_costs, likely_costs
from engine.coach.outlook import Outlook
from engine.coach.shortlist import Floats
from engine.coach.words import Words

# A miss on one board tells about the others too, so the boards' misses add up to less than their sum:
# they are combined as the root of the sum of this power, which fits games that were played out.
_SHARING = 4
_PLENTY = 99  # turns
_DIGITS = 9  # are kept, so that guesses which differ only by the order of the boards tie


class Estimates(NamedTuple):
    """The two halves of an outlook, for each guess."""

    losing: Floats
    guesses: Floats

    def outlook(self, guess: int) -> Outlook:
        return Outlook(float(self.losing[guess]), float(self.guesses[guess]))

    def best_first(self) -> list[int]:
        order: list[int] = np.lexsort((self.guesses, self.losing)).tolist()
        return order


def estimate(guesses: Words, boards: Sequence[Words], turns: int) -> Estimates:
    """Estimates each guess's outlook. `boards` has the answers left on each unsolved board."""
    once_each = dict.fromkeys(boards)  # before the first guess, all boards are one and the same
    hits_on = {answers: guesses.within(answers) / len(answers) for answers in once_each}
    to_go_on = {answers: _guesses_to_go(guesses, answers) for answers in once_each}
    hits = np.array([hits_on[answers] for answers in boards])
    misses = np.array([to_go_on[answers] for answers in boards]) - (1 - hits)
    total = 1 + (1 - hits).sum(axis=0) + _shared(misses.clip(0))
    losing = _losing_without_a_spare_turn(guesses, boards, hits) if turns == len(boards) else 0 * total
    return Estimates(losing.round(_DIGITS), total.round(_DIGITS))


def estimate_wasted(boards: Sequence[Words], turns: int) -> Outlook:
    """The outlook of a guess that tells nothing."""
    to_go = [
        likely_costs(len(answers), _PLENTY, answers.rules.length)[-1] / len(answers) for answers in boards
    ]
    total = 1 + len(boards) + _shared(np.array(to_go) / ONE_GUESS - 1)
    return Outlook(float(turns <= len(boards)), float(total.round(_DIGITS)))


def _guesses_to_go(guesses: Words, answers: Words) -> Floats:
    """Estimates the guesses still needed after each guess, if this board were the only one."""
    by_size = likely_costs(len(answers), _PLENTY, answers.rules.length)
    return guess_costs(guesses, answers, by_size) / (len(answers) * ONE_GUESS)


def _shared(misses: Floats) -> Floats:
    shared: Floats = (misses**_SHARING).sum(axis=0) ** (1 / _SHARING)
    return shared


def _losing_without_a_spare_turn(guesses: Words, boards: Sequence[Words], hits: Floats) -> Floats:
    """Estimates the chance of losing when this guess and each later one must solve a board."""
    sizes = np.array([[len(answers)] for answers in boards])
    one_each = [np.arange(len(answers) + 1).clip(max=1) for answers in boards]
    groups = np.array([guess_costs(guesses, *pair) for pair in zip(boards, one_each, strict=True)])
    first_tries = groups / sizes + hits
    winning = (hits / first_tries).sum(axis=0) * first_tries.prod(axis=0)
    losing: Floats = 1 - winning.clip(max=1)
    return losing
