"""A game. It never changes: playing a word gives the next game, or a rejection."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from engine.clues import Clues
from engine.outcome import Outcome
from engine.pool import Cover
from engine.rejections import (
    AlreadyPlayed,
    GameOver,
    MustContain,
    MustPlace,
    NotLetters,
    Rejection,
    UnknownWord,
    WrongLength,
)
from engine.rules import Rules
from engine.scoring import Guess, Row, is_solution, score


class Ending(StrEnum):
    """How a game ended. The values are stored."""

    WON = "won"
    OUT_OF_TURNS = "out of turns"
    GAVE_UP = "gave up"
    OUT_OF_TIME = "out of time"


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    answers: tuple[str, ...] = field(repr=False)  # a logged game must not spoil itself
    hard: bool = False
    guesses: tuple[Guess, ...] = ()
    ending: Ending | None = None
    cover: Cover | None = field(default=None, repr=False)  # if its word dodges; then `answers` can change

    @classmethod
    def new(cls, rules: Rules, answers: tuple[str, ...], *, hard: bool, cover: Cover | None = None) -> Self:
        return cls(rules, answers, hard and rules.variant.takes_hard_mode, cover=cover)

    @classmethod
    def replay(cls, rules: Rules, answers: tuple[str, ...], words: Iterable[str], *, hard: bool) -> "Game":
        """Builds the game that follows those words, which are not checked."""
        game: Game = cls.new(rules, answers, hard=hard)
        for word in words:
            game = game._after(word)
        return game

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def won(self) -> bool:
        return self.ending is Ending.WON

    @property
    def turns_left(self) -> int:
        return self.rules.turns - len(self.guesses)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.won, len(self.guesses), self.rules.turns)

    @property
    def words(self) -> list[str]:
        return [guess.word for guess in self.guesses]

    @property
    def grids(self) -> list[list[Row]]:
        """The rows against each answer, up to the one that found it."""
        grids: list[list[Row]] = [[] for _ in self.answers]
        for word, all_marks in self.guesses:
            for rows, marks in zip(grids, all_marks, strict=True):
                if not (rows and is_solution(rows[-1].marks)):
                    rows.append(Row(word, marks))
        return grids

    def could_be_an_answer(self, word: str) -> bool:
        """Whether `word` fits every clue of a grid. It goes by the marks alone, so it gives nothing away."""
        return any(all(score(row.word, word) == row.marks for row in rows) for rows in self.grids)

    def play(self, word: str, pack_words: Container[str] = ()) -> "Game | Rejection":
        """Returns the game after `word`, or why the word does not count as a turn."""
        return self.objection_to(word, pack_words) or self._after(word)

    def objection_to(self, word: str, pack_words: Container[str] = ()) -> Rejection | None:
        rules = self.rules
        if self.over:
            return GameOver()
        if not rules.language.spells(word):
            return NotLetters(rules.language.alphabet)
        if len(word) != rules.length:
            return WrongLength(len(word), rules.length)
        if word in self.words:
            return AlreadyPlayed(word)
        if not (word in rules.dictionary or word in pack_words or self._was_drawn(word)):
            return UnknownWord(word)
        return hard_mode_breach(word, Clues.of(self.grids[0])) if self.hard else None

    def ended(self, ending: Ending) -> Self:
        """Returns the game cut short. One that is over stays as it is."""
        return self if self.over else self._ending_in(ending)

    def _was_drawn(self, word: str) -> bool:
        """Whether the word is or may be an answer, which is taken even if its pack has changed since."""
        return word in (self.cover.pool if self.cover else self.answers)

    def _ending_in(self, ending: Ending) -> Self:
        return replace(self, answers=self.rules.variant.settle(self), ending=ending)

    def _after(self, word: str) -> "Game":
        variant = self.rules.variant
        guesses = (*self.guesses, variant.mark(self, word))
        game = Game(self.rules, self.answers, self.hard, guesses, None, self.cover)
        if variant.is_solved(guesses):
            return game._ending_in(Ending.WON)
        return game._ending_in(Ending.OUT_OF_TURNS) if len(guesses) == variant.turns else game


def hard_mode_breach(word: str, clues: Clues) -> MustPlace | MustContain | None:
    for position, letter in sorted(clues.placed.items()):
        if word[position] != letter:
            return MustPlace(letter, position + 1)
    for letter, times in clues.required.items():
        if word.count(letter) < times:
            return MustContain(letter, times)
    return None
