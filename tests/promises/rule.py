"""A model of the rule for guessing in docs/playing.md, which shares no code with the bot's routing.

It takes the games from the database, but keeps its own account of which is a player's latest, where each is
played and how long it has been idle.
"""

from collections import defaultdict
from typing import NamedTuple

from tests.promises.screen import Game

IDLE, ABANDONED = 30 * 60, 24 * 3600
SMALL_TALK = ("SORRY", "RIGHT", "NIGHT", "MAYBE", "GREAT", "THREE", "THANKS", "PLEASE")
ASKS_FOR_HELP = ("RULES", "HELLO", "STATS")
CHATTER = ("LMAOO", "HAHAH", "NOOOO", "THAT WAS A HARD ONE", "LOL")


class Outcome(NamedTuple):
    """What should come of an action. Only ROW uses a turn."""

    kind: str
    game: Game | None = None
    offered: frozenset[int] = frozenset()


ROW, OFFER = "a row", "an offer"
SILENCE, REPLY, PRIVATE_REPLY = Outcome("silence"), Outcome("a reply"), Outcome("a private reply")
NO_TURN = Outcome("no turn")  # and the rule says no more


class Rule:
    def __init__(self, dictionary):
        self.dictionary, self.games, self.now = dictionary, {}, 0
        self._latest_first = defaultdict(list)  # game ids, by player
        self._latest = {}  # a game's id, by player and by server or DM
        self._channel_of, self._played_at = {}, {}
        self._in_dms = set()  # servers' games that have been brought to their players' DMs

    def turn_to(self, person, game):
        """Notes that they started, joined, resumed or guessed in a game, in the chat where they are."""
        order = self._latest_first[person.id]
        order[:] = [game.id, *(other for other in order if other != game.id)]
        self._latest[person.id, scope_of(person)] = self._latest[person.id, game.scope] = game.id
        self._played_at[game.id] = self.now
        if game.scope == scope_of(person):
            self._channel_of[game.id] = person.channel.id
        else:
            self._in_dms.add(game.id)

    def latest(self, person):
        """Gives their latest game there, open or not. After leaving a co-op, it is their next open game."""
        game = self.games.get(self._latest.get((person.id, scope_of(person))))
        return game if game and person.id in game.players else next(iter(self.open_games(person)), None)

    def open_games(self, person, length=None):
        playing = [
            game for game in self._games_within_reach(person) if game.is_open and person.id in game.players
        ]
        return [game for game in playing if length in (None, len(game.answer))]

    def is_on_the_edge(self):
        """Tells whether a game is within seconds of being idle, where the rule does not say which it is."""
        ages = [self.now - moment for moment in self._played_at.values()]
        return any(abs(age - limit) < 5 for age in ages for limit in (IDLE, ABANDONED))

    def in_its_own_game(self, person, game, word):
        """Rule 1: a button, a form or a reply to a board."""
        if not game or not game.is_open or person.id not in game.players or len(word) != len(game.answer):
            return NO_TURN
        if word not in self.dictionary or word in game.rows or game.breaks_hard_mode(word):
            return NO_TURN if word in CHATTER else REPLY
        return Outcome(ROW, game)

    def addressed(self, person, typed):
        """Rule 2: a lone word in a DM, or with a mention."""
        word = typed.upper()
        if word in ASKS_FOR_HELP and not typed.isupper():
            return REPLY
        here = self._games_here(person, word)
        if not here or word in CHATTER:
            return NO_TURN
        if here[0].is_private and person.channel.guild:
            return self._offer(person, word)
        return self.in_its_own_game(person, here[0], word)

    def in_chat(self, person, typed):
        """Rules 2 and 3: a lone word in a server's chat."""
        word = typed.upper()
        here = [game for game in self._games_here(person, word) if self._idle_for(game) < ABANDONED]
        if not here or word in CHATTER:
            return SILENCE
        game, latest = here[0], self.latest(person)
        is_meant = typed.isupper() or (game.rows and game.fits_every_clue(word))
        is_small_talk = word in SMALL_TALK and not is_meant
        if self._idle_for(game) > IDLE:
            return SILENCE if is_small_talk or word not in self.dictionary else self._offer(person, word)
        if is_small_talk or game.is_private or (latest.is_private and latest.is_open):
            return self._offer(person, word)
        return self.in_its_own_game(person, game, word)

    def by_command(self, person, word):
        """Rule 4: /guess."""
        game, open_games = self.latest(person), self.open_games(person)
        if game not in open_games or (game.mode == "coop" and not self._is_here(game, person)):
            return PRIVATE_REPLY
        would_go_public = person.channel.guild and not game.is_private
        if would_go_public and any(other.has_rivals for other in open_games):
            return PRIVATE_REPLY
        outcome = self.in_its_own_game(person, game, word)
        return outcome if outcome.kind == ROW else PRIVATE_REPLY

    def _offer(self, person, word):
        if word not in self.dictionary:
            return REPLY
        here = self._games_here(person, word)
        fitting = self.open_games(person, len(word))
        return Outcome(OFFER, offered=frozenset(one.id for one in fitting if one.is_private or one in here))

    def _games_within_reach(self, person):
        games = filter(None, map(self.games.get, self._latest_first[person.id]))
        within = [game for game in games if game.scope == scope_of(person) or self._is_here(game, person)]
        return sorted(within, key=lambda game: game.id != self._latest.get((person.id, scope_of(person))))

    def _games_here(self, person, word):
        return [game for game in self.open_games(person, len(word)) if self._is_here(game, person)]

    def _is_here(self, game, person):
        is_brought = game.id in self._in_dms and game.is_private and not person.channel.guild
        return is_brought or self._channel_of.get(game.id) == person.channel.id

    def _idle_for(self, game):
        return self.now - self._played_at[game.id]


def scope_of(person):
    return person.channel.guild.id if person.channel.guild else -person.id
