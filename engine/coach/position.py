"""A point in the game on one board: the answers that are left, and what each guess would lead to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from engine.coach.costs import ONE_GUESS, guess_costs, least_cost, likely_costs, outlook_of
from engine.coach.effort import FEW, FOR_REVIEW, Effort
from engine.coach.hard_mode import HardMode
from engine.coach.outlook import Advice, Division, Outlook
from engine.coach.patterns import pattern_of, patterns_for, winning_pattern
from engine.coach.search import Search
from engine.coach.shortlist import shortlist
from engine.coach.words import Mask, Words
from engine.rules import Rules
from engine.scoring import Row, is_solution, score

_LARGEST_SAMPLE = 3000


@dataclass(frozen=True, eq=False)
class Position:
    guesses: Words  # those that may be advised although they cannot be the answer
    answers: Words
    hard: bool
    rows: tuple[Row, ...] = ()
    withheld: frozenset[str] = frozenset()  # answers that are advised only when no other is left
    effort: Effort = FOR_REVIEW
    openers: Words | None = None  # the only words to advise, until the first guess

    @property
    def rules(self) -> Rules:
        return self.answers.rules

    @property
    def solved(self) -> bool:
        return bool(self.rows) and is_solution(self.rows[-1].marks)

    @property
    def turns_left(self) -> int:
        return self.rules.turns - len(self.rows)

    @property
    def last_turn(self) -> bool:
        return self.turns_left == 1

    @property
    def searched(self) -> bool:
        """Whether outlooks are those of real play, and not estimates."""
        return len(self.answers) <= self.effort.answers or self._turns <= 2

    @cached_property
    def advice(self) -> Advice:
        word, cost = self._best(self._turns, self.effort)
        return Advice(word, outlook_of(cost, len(self.answers)))

    def outlook(self, word: str) -> Outlook:
        """Returns the outlook of any word. One that may not be advised can beat the advice."""
        if word == self.advice.word:
            return self.advice.outlook
        division = self.division(word)
        if division.groups == 1 and not division.can_win:
            return self.wasted
        if self._needs_search(self._turns) and division.largest > 2:
            cost = self._search(self._turns, self.effort).cost(word)
        else:
            cost = self._cost_by_sizes(word, self._turns)
        return outlook_of(cost, len(self.answers))

    @cached_property
    def wasted(self) -> Outlook:
        """The outlook of a guess that tells nothing."""
        count, turns = len(self.answers), self._turns - 1
        if turns <= 1 or not self.searched:
            cost = int(likely_costs(count, turns, self.rules.length)[count])
        else:
            # It only marks the foot of a scale, which is worth little work.
            work = self.effort.work // 5 if count <= FEW else 0
            _, cost = self._best(turns, self.effort._replace(work=work))
        return outlook_of(count * ONE_GUESS + cost, count)

    def division(self, word: str) -> Division:
        patterns, sizes = np.unique(patterns_for(word, self.answers), return_counts=True)
        can_win = int(patterns[-1]) == winning_pattern(self.rules.length)
        return Division(tuple(sorted(sizes.tolist(), reverse=True)), can_win)

    def groups(self, word: str) -> dict[str, tuple[str, ...]]:
        """Groups the answers by the marks that they would give. It spells each one, so it suits a few."""
        groups = defaultdict(list)
        for answer in self.answers.spelled():
            groups[score(word, answer)].append(answer)
        return {marks: tuple(answers) for marks, answers in groups.items()}

    def fits(self, word: str) -> bool:
        """Whether `word` could be the answer, for all that a player without the list knows."""
        return all(score(row.word, word) == row.marks for row in self.rows)

    def with_answer(self, word: str) -> "Position":
        """Adds `word` to the answers, without making it a word to advise."""
        if word in self.answers:
            return self
        answers = self.answers.joined(Words.of([word], self.rules))
        return replace(self, answers=answers, withheld=self.withheld | {word})

    def after(self, row: Row) -> "Position":
        guesses = self.guesses
        if self.hard:
            guesses = guesses.where(HardMode(guesses).legal_after(row, np.ones(len(guesses), np.bool_)))
        answers = self.answers.where(patterns_for(row.word, self.answers) == pattern_of(row.marks))
        return replace(self, guesses=guesses, answers=answers, rows=(*self.rows, row), openers=None)

    def line(self, answer: str) -> tuple[Row, ...]:
        """The rows so far, and the advice from here until `answer` is found."""
        row = Row(self.advice.word, score(self.advice.word, answer))
        return (*self.rows, row) if row.word == answer else self.after(row).line(answer)

    def lines(self) -> Iterator[tuple[Row, ...]]:
        """The line for every answer, visiting each position once."""
        word = self.advice.word
        _, one_of_each_group = np.unique(patterns_for(word, self.answers), return_index=True)
        for answer in map(self.answers.word, one_of_each_group):
            row = Row(word, score(word, answer))
            if word == answer:
                yield (*self.rows, row)
            else:
                yield from self.after(row).lines()

    def advisable(self, words: Words) -> Mask:
        """Tells which of `words` are not withheld. When every answer is, there is nothing else to advise."""
        return ~words.among(self.withheld) | self.answers.among(self.withheld).all()

    @property
    def _turns(self) -> int:
        """The turns to plan for. Past the last one, a line goes on as if it had a new game's."""
        return self.turns_left if self.turns_left > 0 else self.rules.turns

    def _needs_search(self, turns: int) -> bool:
        """Whether a search would tell more than the groups' sizes. With two turns or answers it does not."""
        return turns > 2 and 2 < len(self.answers) <= self.effort.answers

    def _best(self, turns: int, effort: Effort) -> tuple[str, int]:
        count = len(self.answers)
        if count <= 2 or turns == 1:  # every answer is as good as another
            return self.answers.word(int(self.advisable(self.answers).argmax())), least_cost(count, turns)
        allowed = self._options.within(self.openers) if self.openers else self.advisable(self._options)
        if self._needs_search(turns):
            return self._search(turns, effort).best(allowed)
        options = self._options.where(allowed)
        by_size = likely_costs(len(self._sample), turns - 1, self.rules.length)
        word = options.word(int(guess_costs(options, self._sample, by_size).argmin()))
        return word, self._cost_by_sizes(word, turns)

    @cached_property
    def _sample(self) -> Words:
        """The answers that guesses are compared on: all, unless there are so many that some will do."""
        step = ceil(len(self.answers) / max(_LARGEST_SAMPLE, self.effort.answers))
        return self.answers if step == 1 else self.answers.at(np.arange(0, len(self.answers), step))

    @cached_property
    def _options(self) -> Words:
        """The guesses worth a look. Possible answers come first, so that they win ties."""
        room, answers = self.effort.room, self.answers
        if len(answers) > self.effort.answers:  # only a search needs them all
            answers = shortlist(answers, self._sample, room // 4)
        options = answers.joined(shortlist(self.guesses, self._sample, room))
        if self.openers:
            options = options.joined(shortlist(self.openers, self._sample, room // 4))
        return options.without_repeats()

    def _search(self, turns: int, effort: Effort) -> Search:
        return Search(self._options, self.answers, turns, self.hard, effort)

    def _cost_by_sizes(self, word: str, turns: int) -> int:
        by_size = likely_costs(len(self.answers), turns - 1, self.rules.length)
        [groups_cost] = guess_costs(Words.of([word], self.rules), self.answers, by_size)
        return len(self.answers) * ONE_GUESS + int(groups_cost)
