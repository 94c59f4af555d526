"""The games and players, as someone who watched every step would know them. People are known by id."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from tests.promises.screen import CHALLENGE, COOP, DAILY, RACE

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
IDLE = 30 * MINUTE
TURNS = {"classic": 6, "double": 7, "quad": 9, "evasive": 10}


@dataclass(eq=False)
class Puzzle:
    answers: tuple[str, ...]
    takes_entries: bool = False
    closes_at: float = inf
    rematch: "Puzzle | None" = None


@dataclass(eq=False)
class Game:
    id: int
    mode: str
    puzzle: Puzzle
    home_id: int  # the channel where it began, which a co-op never leaves
    words: list[str] = field(default_factory=list)
    guessed_at: int = 0
    closes_at: float = inf
    is_evasive: bool = False
    is_hard: bool = False
    is_over: bool = False

    @property
    def length(self):
        return len(self.puzzle.answers[0])

    @property
    def variant(self):
        return (
            "evasive" if self.is_evasive else {1: "classic", 2: "double", 4: "quad"}[len(self.puzzle.answers)]
        )

    @property
    def words_to_find(self):
        """Nobody can know an evasive word, so a walk never finds it."""
        unfound = [answer for answer in self.puzzle.answers if answer not in self.words]
        return [] if self.is_over or self.is_evasive else unfound

    @property
    def is_private(self):
        return self.mode in (DAILY, RACE, CHALLENGE)

    def can_be_played_in(self, channel_id):
        return not self.is_over and (self.mode != COOP or channel_id == self.home_id)

    def add_row(self, word, now):
        self.words.append(word)
        self.guessed_at = now
        self.is_over = set(self.puzzle.answers) <= set(self.words) or len(self.words) == TURNS[self.variant]
        if self.mode == COOP:
            self.closes_at = now + IDLE

    def __repr__(self):
        return f"{self.mode} {'+'.join(self.puzzle.answers)}"


class Seat(NamedTuple):
    game: Game
    channel_id: int  # where the player last had its board
    turned_at: int

    def is_idle(self, now):
        return now - max(self.turned_at, self.game.guessed_at) >= IDLE


@dataclass
class Prompt:
    """A hint or a question that a player's message drew."""

    post_id: int
    channel_id: int
    game: Game
    rows: int  # that the game had then
    at: int
    is_fresh: bool  # it answered a bare word, and its player has made no move since


@dataclass(eq=False)
class Player:
    name: str  # for the trace alone
    actor: object
    channel: object  # where they are looking
    types_guesses: bool = True
    seats: list[Seat] = field(default_factory=list)  # the game that they last turned to comes first
    prompts: list[Prompt] = field(default_factory=list)
    told_why_at: dict[int, int] = field(default_factory=dict)  # by channel, when a word had no game to go to
    games: set[Game] = field(default_factory=set)  # finished ones too
    last_said: dict[int, str] = field(default_factory=dict)  # by channel

    @property
    def id(self):
        return self.actor.id

    @property
    def open_seats(self):
        return [seat for seat in self.seats if not seat.game.is_over]

    def with_games_of(self, length):
        """The player as they would be if they had no game of any other length."""
        seats = [seat for seat in self.seats if seat.game.length == length]
        return replace(self, seats=seats, games={game for game in self.games if game.length == length})

    def has_open_game_of(self, length):
        return any(seat.game.length == length for seat in self.open_seats)

    def seat_at(self, game):
        return next((seat for seat in self.seats if seat.game is game), None)

    def turn_to(self, game, channel_id, now):
        """They have started, joined, resumed or guessed in it."""
        others = [seat for seat in self.open_seats if seat.game is not game]
        self.seats = [Seat(game, channel_id, now), *others]
        self.games.add(game)
        for prompt in self.prompts:
            prompt.is_fresh = False

    def standing_prompts(self, post_ids, now):
        """Those that are still in their channel, from the last day. A new public row makes one obsolete."""
        return [
            prompt
            for prompt in self.prompts
            if prompt.channel_id == self.channel.id
            and prompt.post_id in post_ids
            and now - prompt.at < DAY
            and (prompt.game.is_private or prompt.rows == len(prompt.game.words))
        ]

    def leave(self, game):
        self.seats = [seat for seat in self.seats if seat.game is not game]
        self.games.discard(game)


class Model:
    def __init__(self, players):
        self.players = players
        self.games = {}  # by id
        self.contests = {}  # the puzzles of races and challenges, by id
        self.dailies = {}  # by the number of their day
        self.refusals = {}  # the game of each refusal in the chat, by post id
        self.said_in_chat = set()

    def pass_time(self, now):
        for day, puzzle in self.dailies.items():
            puzzle.takes_entries = day == now // DAY
        for game in self.games.values():
            game.is_over |= now >= min(game.closes_at, game.puzzle.closes_at)

    def secrets(self):
        """The answers and guesses of the private puzzles that someone can still play."""
        private = [game for game in self.games.values() if game.is_private]
        puzzles = {game.puzzle for game in private if not game.is_over}
        puzzles |= {one for one in [*self.contests.values(), *self.dailies.values()] if one.takes_entries}
        guesses = {word for game in private if game.puzzle in puzzles for word in game.words}
        return guesses.union(*(puzzle.answers for puzzle in puzzles)) - self.said_in_chat

    def public_words(self):
        """Those that a public board or result may show, even if a player has tried them in private too."""
        concluded = [puzzle for puzzle in self.contests.values() if not puzzle.takes_entries]
        public = [game for game in self.games.values() if not game.is_private or game.puzzle in concluded]
        answers = {word for game in public if game.is_over for word in game.puzzle.answers}
        return answers.union(*(game.words for game in public))
