"""A puzzle, and a game being played on it."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from engine.game import Game
from engine.ids import ChannelId, EventId, GameId, PuzzleId, UserId
from engine.pool import Cover
from engine.rules import Rules
from engine.scope import Scope


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The words to find, with all that their games need, so that changing a pack cannot break them."""

    id: PuzzleId
    scope: Scope
    mode: str
    rules: Rules
    pack: str  # empty if a player chose the word
    answers: tuple[str, ...] = field(repr=False)
    definitions: tuple[str, ...] = field(repr=False)  # one for each answer, which may be empty
    ranked: bool = False
    day: date | None = None  # if it is a day's puzzle, the day that its results count for
    closes_at: int | None = None
    channel_id: ChannelId | None = None  # if it belongs to a channel
    private: bool = False  # by its player's wish, in a mode whose boards are public
    length_chosen: bool = False  # by its player, rather than by its pack
    # If its word dodges. Then each game ends on a word of its own, and `answers` is only where it starts.
    cover: Cover | None = field(default=None, repr=False)
    spellings: tuple[str, ...] = field(default=(), repr=False)  # if the pack has any
    any_letters: bool = False  # no list says what a word is, so chat cannot be told from a guess

    @property
    def spelled_answers(self) -> tuple[str, ...]:
        """The answers as a dictionary spells them."""
        return self.spellings or tuple(answer.lower() for answer in self.answers)

    def new_game(self, *, hard: bool) -> Game:
        return Game.new(self.rules, self.answers, hard=hard, cover=self.cover)

    def is_closed(self, now: int) -> bool:
        return self.closes_at is not None and now >= self.closes_at


class Board(NamedTuple):
    """A game, with its players and its puzzle."""

    id: GameId
    puzzle: Puzzle
    game: Game
    players: tuple[UserId, ...]
    season: int  # in which it began
    closes_at: int | None = None  # if it has less time than its puzzle
    counted: bool = True  # not if its day was excused, or a moderator removed it
    # For each guess, the event behind it and its author. Both are None once the author is erased.
    events: tuple[EventId | None, ...] = ()
    authors: tuple[UserId | None, ...] = ()
    guessed_at: int = 0  # when the last guess was made

    @property
    def last_event(self) -> int:
        """The event behind the last guess or, failing that, the one that began the game."""
        return (self.events[-1] if self.events else None) or self.id

    @property
    def revealed(self) -> Puzzle:
        """The puzzle, with the answers that this game came to."""
        puzzle, answers = self.puzzle, self.game.answers
        if puzzle.cover is None:
            return puzzle
        pool = puzzle.cover.pool
        definitions, spellings = tuple(map(pool.define, answers)), tuple(map(pool.spelling, answers))
        return replace(puzzle, answers=answers, definitions=definitions, spellings=spellings)

    def is_overdue(self, now: int) -> bool:
        """Whether the game's time is up, although it has not been ended yet."""
        deadline = self.closes_at or self.puzzle.closes_at
        return deadline is not None and now >= deadline and not self.game.over

    def is_open(self, now: int) -> bool:
        return not (self.game.over or self.is_overdue(now))

    def after_guess(self, game: Game, event_id: EventId, author_id: UserId, now: int) -> "Board":
        events, authors = (*self.events, event_id), (*self.authors, author_id)
        return self._replace(game=game, events=events, authors=authors, guessed_at=now)
