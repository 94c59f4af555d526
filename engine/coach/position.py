"""A point in a game: the answers that are left, the guesses that are allowed, and the best of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.clues import Clues
from engine.coach.costs import ONE_GUESS, guess_costs
from engine.coach.patterns import pattern_of, patterns_for
from engine.coach.shortlist import shortlist
from engine.coach.words import Words
from engine.rules import Rules
from engine.scoring import Row, score


class Choice(NamedTuple):
    word: str
    cost: int


@dataclass(frozen=True, eq=False)
class Position:
    guesses: Words  # of two equal guesses, the earlier is chosen
    answers: Words
    hard: bool
    rows: tuple[Row, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.answers.rules

    @property
    def last_turn(self) -> bool:
        return len(self.rows) == self.rules.turns - 1

    @cached_property
    def best(self) -> Choice:
        """The cheapest guess. A possible answer wins a tie, and is all that makes sense on the last turn."""
        unbeatable = (len(self.answers) - 1) * ONE_GUESS
        if len(self.answers) <= 2:  # nothing to weigh
            return Choice(self.answers.word(0), unbeatable)
        answer = self._cheapest(self.answers)
        if answer.cost == unbeatable or self.last_turn:
            return answer
        other = self._cheapest(self.guesses)
        return other if other.cost < answer.cost else answer

    def _cheapest(self, guesses: Words) -> Choice:
        guesses = shortlist(guesses, self.answers)
        costs = guess_costs(guesses, self.answers)
        return Choice(guesses.word(int(costs.argmin())), int(costs.min()))

    def cost(self, word: str) -> int:
        return int(guess_costs(Words.of([word], self.rules), self.answers)[0])

    def fits(self, word: str) -> bool:
        """Whether `word` could be the answer, for all that a player without the list knows."""
        return all(score(row.word, word) == row.marks for row in self.rows)

    def with_answer(self, word: str) -> "Position":
        return replace(self, answers=self.answers.joined(Words.of([word], self.rules)))

    def after(self, row: Row) -> "Position":
        rows = (*self.rows, row)
        guesses = self.guesses.legal_in_hard_mode(Clues.of(rows)) if self.hard else self.guesses
        answers = self.answers.where(patterns_for(row.word, self.answers) == pattern_of(row.marks))
        return Position(guesses, answers, self.hard, rows)

    def line(self, answer: str) -> tuple[Row, ...]:
        """The rows so far, and the best guesses from here until `answer` is found."""
        row = Row(self.best.word, score(self.best.word, answer))
        return (*self.rows, row) if row.word == answer else self.after(row).line(answer)

    def lines(self) -> Iterator[tuple[Row, ...]]:
        """The line for every answer, visiting each position once."""
        word = self.best.word
        _, one_of_each_group = np.unique(patterns_for(word, self.answers), return_index=True)
        for answer in map(self.answers.word, one_of_each_group):
            row = Row(word, score(word, answer))
            if word == answer:
                yield (*self.rows, row)
            else:
                yield from self.after(row).lines()
