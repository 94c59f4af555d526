"""A point in a game of one board or several, where each guess is marked on all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from math import prod

import numpy as np

from engine.coach.costs import ONE_GUESS, outlook_of
from engine.coach.grouping import first_of_each_division
from engine.coach.joint_estimate import estimate, estimate_wasted
from engine.coach.joint_search import Cases, JointSearch
from engine.coach.outlook import Advice, Outlook
from engine.coach.patterns import pattern_count, pattern_table
from engine.coach.position import Position
from engine.coach.shortlist import shortlist
from engine.coach.words import Words
from engine.rules import Rules
from engine.scoring import Guess, Row, score

_MOST_CASES = 64  # ways to combine the boards' answers, that are played out
_PROBES = 16  # guesses that cannot win, that are tried in playing them out


@dataclass(frozen=True, eq=False)
class Boards:
    """The positions of all of a game's boards. With one left to solve, its position decides."""

    positions: tuple[Position, ...]  # a solved board keeps its last

    @property
    def rules(self) -> Rules:
        return self.positions[0].rules

    @cached_property
    def unsolved(self) -> tuple[Position, ...]:
        return tuple(position for position in self.positions if not position.solved)

    @property
    def turns_left(self) -> int:
        return min(position.turns_left for position in self.positions)

    @property
    def searched(self) -> bool:
        """Whether outlooks are those of real play, and not estimates."""
        if len(self.unsolved) == 1:
            return self.unsolved[0].searched
        return self._is_lost or prod(map(len, self._answers)) <= _MOST_CASES

    @cached_property
    def advice(self) -> Advice:
        if len(self.unsolved) == 1:
            return self.unsolved[0].advice
        if self.searched and not self._is_lost:
            word, cost = self._search().best(self._cases, self.turns_left, self.unsolved[0].withheld)
            return Advice(word, outlook_of(cost, len(self._cases)))
        options = self._certain_answers() or self._options()
        estimates = estimate(options, self._answers, self.turns_left)
        best = estimates.best_first()[0]
        return Advice(options.word(best), self._lost if self._is_lost else estimates.outlook(best))

    def outlook(self, word: str) -> Outlook:
        """Returns the outlook of any word, which can be better than that of the advice."""
        if len(self.unsolved) == 1:
            return self.unsolved[0].outlook(word)
        if word == self.advice.word or self._is_lost:
            return self.advice.outlook
        if self.searched:
            return outlook_of(self._search(word).cost(word, self._cases, self.turns_left), len(self._cases))
        return estimate(Words.of([word], self.rules), self._answers, self.turns_left).outlook(0)

    @cached_property
    def wasted(self) -> Outlook:
        """The outlook of a guess that tells nothing."""
        if len(self.unsolved) == 1:
            return self.unsolved[0].wasted
        if self.turns_left <= len(self.unsolved) and self.searched:
            return self._lost
        if not self.searched:
            return estimate_wasted(self._answers, self.turns_left)
        _, cost = self._search().best(self._cases, self.turns_left - 1)
        return outlook_of(len(self._cases) * ONE_GUESS + cost, len(self._cases))

    def after(self, guess: Guess) -> "Boards":
        return Boards(
            tuple(
                position if position.solved else position.after(Row(guess.word, marks))
                for position, marks in zip(self.positions, guess.marks, strict=True)
            )
        )

    def with_answer(self, word: str) -> "Boards":
        """Adds `word` to the answers of each board whose clues it fits."""
        return Boards(
            tuple(
                position.with_answer(word) if not position.solved and position.fits(word) else position
                for position in self.positions
            )
        )

    def line(self, answers: Sequence[str]) -> tuple[Guess, ...]:
        """Gives the advice from here until every answer is found, past the last turn if it must."""
        if not self.unsolved:
            return ()
        word = self.advice.word
        guess = Guess(word, tuple(score(word, answer) for answer in answers))
        return (guess, *self.after(guess).line(answers))

    @property
    def _answers(self) -> list[Words]:
        return [position.answers for position in self.unsolved]

    @property
    def _is_lost(self) -> bool:
        return self.turns_left < len(self.unsolved)

    @property
    def _lost(self) -> Outlook:
        return Outlook(1.0, self.turns_left + 1.0)

    def _certain_answers(self) -> Words | None:
        """Finds the boards' only answers. Each must be played, and its squares help most now."""
        certain = [answers for answers in self._answers if len(answers) == 1]
        return reduce(Words.joined, certain) if certain else None

    def _options(self) -> Words:
        """The guesses worth a look for any of the boards. Possible answers come first, and so win ties."""
        first = self.unsolved[0]
        if first.openers:
            return shortlist(first.openers, first.answers, first.effort.room)
        boards = dict.fromkeys(self.unsolved)  # before the first guess, they are one and the same
        room = first.effort.room // len(boards) ** 2
        answers = [shortlist(board.answers, board.answers, room // 4) for board in boards]
        answers = [words.where(board.advisable(words)) for words, board in zip(answers, boards, strict=True)]
        others = [shortlist(board.guesses, board.answers, room) for board in boards]
        return reduce(Words.joined, answers + others).without_repeats()

    @cached_property
    def _cases(self) -> Cases:
        """Each way to give the boards an answer apiece. No two have the same."""
        combined = product(*(answers.spelled() for answers in self._answers))
        return tuple(case for case in combined if len(set(case)) == len(case))

    @cached_property
    def _probes(self) -> tuple[str, ...]:
        """The most promising guesses, no two of which divide the boards alike."""
        guesses = self.unsolved[0].guesses
        if not len(guesses):
            return ()
        promising = estimate(guesses, self._answers, self.rules.turns).best_first()[: _PROBES**2]
        guesses = guesses.at(np.array(promising))
        # No pattern of one board is to count as the same as a pattern of another.
        stride = np.uint32(pattern_count(self.rules.length))
        tables = [pattern_table(guesses, words) + board * stride for board, words in enumerate(self._answers)]
        return guesses.at(first_of_each_division(np.vstack(tables).T)[:_PROBES]).spelled()

    def _search(self, *played: str) -> JointSearch:
        answers = list(dict.fromkeys(answer for case in self._cases for answer in case))
        guesses = [*answers, *self._probes, *played]
        table = pattern_table(Words.of(guesses, self.rules), Words.of(answers, self.rules)).T.tolist()
        patterns = {
            guess: dict(zip(answers, row, strict=True)) for guess, row in zip(guesses, table, strict=True)
        }
        return JointSearch(patterns, self._probes, self.unsolved[0].effort.work)
