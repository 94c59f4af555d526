"""The coach's front door. Importing it loads numpy."""

from collections.abc import Collection, Iterator

from cachetools import LRUCache

from engine.coach.judging import judge
from engine.coach.position import Position
from engine.coach.review import Review
from engine.coach.words import Words
from engine.game import Game
from engine.rules import Rules
from engine.scoring import Row

_CACHED_OPENINGS = 16


class Coach:
    """Reviews and solves games of one answer under one set of rules, for one thread at a time.

    `answers` is a pack's words. Each must fit the rules, and is also a legal guess.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._dictionary = Words.of(rules.dictionary, rules).alphabetical()
        self._openings: LRUCache[tuple[bytes, bool], Position] = LRUCache(_CACHED_OPENINGS)

    def review(self, game: Game, answers: Collection[str]) -> Review:
        if not game.over:
            raise ValueError("The coach does not help with an open game.")
        return judge(game, self._opening(_including(game.answers[0], answers), game.hard))

    def solve(self, answer: str, answers: Collection[str], *, hard: bool) -> tuple[Row, ...]:
        """The coach's guesses, which go on past the last turn if they must."""
        return self._opening(_including(answer, answers), hard).line(answer)

    def solve_all(self, answers: Collection[str], *, hard: bool) -> Iterator[tuple[Row, ...]]:
        """What `solve` gives for each answer, in no particular order."""
        if answers:
            yield from self._opening(answers, hard).lines()

    def _opening(self, answers: Collection[str], hard: bool) -> Position:
        pack = Words.of(answers, self._rules).alphabetical()
        key = pack.letters.tobytes(), hard
        if key not in self._openings:
            # The pack goes first, so that a tie goes to the more familiar word.
            self._openings[key] = Position(pack.joined(self._dictionary).without_repeats(), pack, hard)
        return self._openings[key]


def _including(answer: str, answers: Collection[str]) -> Collection[str]:
    """A pack may have been edited since the game was played."""
    return answers if answer in answers else [*answers, answer]
