"""Reviews a finished game, or solves one."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import replace

from cachetools import LRUCache

from engine.coach.boards import Boards
from engine.coach.effort import FEW, FOR_SOLVING
from engine.coach.judging import judge
from engine.coach.position import Position
from engine.coach.review import Review
from engine.coach.words import Words
from engine.game import Game
from engine.rules import Rules
from engine.scoring import Row

_CACHED_OPENINGS = 16


class Coach:
    """Reviews games under any rules, for one thread at a time.

    `pack_words` are the answers that a game was drawn from, and each must fit its rules. Without them, any
    everyday word could be the answer. The coach advises everyday words, and the pack's others only while they
    could be the answer. It opens only with a familiar word or one of the pack's. It advises no `blocked`
    word.
    """

    def __init__(self) -> None:
        self._openings: LRUCache[Hashable, Boards] = LRUCache(_CACHED_OPENINGS)

    def review(self, game: Game, pack_words: Collection[str] | None, blocked: Collection[str] = ()) -> Review:
        if not game.over:
            raise ValueError("The coach does not help with an open game.")
        return judge(game, self.opening(game, pack_words, blocked), blocked)

    def opening(
        self, game: Game, pack_words: Collection[str] | None, blocked: Collection[str] = ()
    ) -> Boards:
        """Returns the game's boards before its first guess."""
        rules = game.rules
        barred = frozenset(filter(rules.fits, blocked))
        listed = _allowed(rules.language.everyday(rules.length) if pack_words is None else pack_words, barred)
        # A challenge can have any word, and a pack or the blocked words may have changed since the game.
        unlisted = frozenset(game.answers).difference(listed)
        pack = Words.of(listed, rules).alphabetical()
        key = rules, game.hard, pack.letters.tobytes(), barred, unlisted, pack_words is None
        if key not in self._openings:
            position = _first_position(pack, game.hard, barred, unlisted)
            if len(pack) > FEW:  # among a few answers, only one opener may tell them apart
                familiar = Words.of(_allowed(rules.language.openers(rules.length), barred), rules)
                openers = familiar if pack_words is None else pack.joined(familiar).without_repeats()
                position = replace(position, openers=openers)
            self._openings[key] = Boards((position,) * len(game.answers))
        return self._openings[key]


def solve(rules: Rules, answer: str, pack_words: Collection[str], *, hard: bool) -> tuple[Row, ...]:
    """Returns the coach's guesses when it has time to think, past the last turn if it must."""
    unlisted = frozenset() if answer in pack_words else frozenset([answer])
    return _position_to_solve(rules, pack_words, hard, unlisted).line(answer)


def solve_all(rules: Rules, pack_words: Collection[str], *, hard: bool) -> Iterator[tuple[Row, ...]]:
    """Solves each of the pack's words, in no particular order."""
    if pack_words:
        yield from _position_to_solve(rules, pack_words, hard, frozenset()).lines()


def _position_to_solve(
    rules: Rules, words: Collection[str], hard: bool, unlisted: frozenset[str]
) -> Position:
    position = _first_position(Words.of(words, rules).alphabetical(), hard, frozenset(), unlisted)
    return replace(position, effort=FOR_SOLVING)


def _first_position(pack: Words, hard: bool, blocked: frozenset[str], unlisted: frozenset[str]) -> Position:
    rules = pack.rules
    everyday = Words.of(_allowed(rules.language.everyday(rules.length), blocked), rules).alphabetical()
    guesses = pack.where(pack.within(everyday)).joined(everyday).without_repeats()  # a tie goes to the pack
    answers = pack.joined(Words.of(unlisted, rules)).alphabetical()
    withheld = frozenset(answer for answer in unlisted if answer not in guesses)
    return Position(guesses, answers, hard, withheld=withheld)


def _allowed(words: Iterable[str], blocked: frozenset[str]) -> list[str]:
    return [word for word in words if word not in blocked]
