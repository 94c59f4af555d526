"""Where a word should go, and what answer it is owed.

A reply, button or form names its game. Otherwise a word goes to the open game that the player last started,
joined, resumed or guessed in, and a typed word only to a public game in that channel. The bot asks first if
a private game is more recent, the board has been idle for 30 minutes, or the channel's newest board is their
other game. After a private game ends, `/guess` shows that board, and asks before it plays elsewhere.

Games of another length than the word's do not count, so each length follows that rule by itself.
"""

from enum import Enum, auto
from typing import NamedTuple

from tests.promises.model import Game
from tests.promises.screen import COOP, WORDLE


class Play(Enum):
    MUST = auto()  # unless the game's own rules refuse the word
    MAY = auto()  # the rule leaves it to the bot whether to ask first
    NEVER = auto()


class Answer(Enum):
    OWED = auto()
    REASON = auto()  # owed unless the player was given one in the last few minutes
    QUESTION = auto()  # with a button for the game
    FINISHED_BOARD = auto()  # in private
    INVITATION = auto()  # to join the game
    ONCE = auto()  # owed unless a hint or question is standing, and not to be repeated
    AT_MOST_ONCE = auto()
    AT_MOST_AN_OFFER = auto()  # to play the word: no error, and no other new message
    OPTIONAL = auto()
    SILENCE = auto()


class Due(NamedTuple):
    situation: str
    play: Play = Play.NEVER
    answer: Answer = Answer.OPTIONAL
    game: Game | None = None
    is_secret: bool = False  # the word may have been meant for a private game


class Rule:
    """As it stands for one player, in the channel where they are, at one moment."""

    def __init__(self, player, model, screen, now):
        self._player, self._model, self._screen, self._now = player, model, screen, now
        self._channel_id = player.channel.id

    def at_length(self, length):
        return Rule(self._player.with_games_of(length), self._model, self._screen, self._now)

    def for_sent_word(self, word, *, by_mention, is_small_talk=False):
        """With a mention or `/guess`."""
        player, rule, way = self._player, self.at_length(len(word)), "mention" if by_mention else "/guess"
        others = [seat for seat in player.open_seats if seat.game.length != len(word)]
        if not player.has_open_game_of(len(word)):
            if others:
                return Due(
                    f"{way}: a word that fits no open game",
                    answer=Answer.OPTIONAL if by_mention else Answer.OWED,
                )
            rule = self
        due = rule.for_mention(is_small_talk=is_small_talk) if by_mention else rule.for_command(word)
        if others and is_small_talk:  # it may be said in the other game
            play = Play.MAY if due.play is Play.MUST else due.play
            return due._replace(
                situation="mention: small talk among lengths", play=play, answer=Answer.OPTIONAL
            )
        if due.play is Play.MUST and player.seats[0].game.length != len(word):
            if player.seat_at(due.game).is_idle(self._now):
                return Due(f"{way}: only a forgotten game fits", Play.NEVER, Answer.QUESTION, due.game, True)
            return due._replace(situation=f"{way}: only an earlier game fits")
        return due

    def for_named_game(self, game, way):
        if game not in self._player.games:
            return Due(f"{way}: someone else's game", answer=Answer.OWED)
        if not game.can_be_played_in(self._channel_id):
            return Due(f"{way}: a finished game", answer=Answer.OWED)
        is_latest = self._player.seats[0].game is game
        situation = f"{way}: the latest game" if is_latest else f"{way}: an earlier game"
        return Due(situation, Play.MUST, Answer.OWED, game, game.is_private)

    def for_reply(self, game, *, is_small_talk):
        if game not in self._player.games:
            answer = Answer.SILENCE if is_small_talk else Answer.OPTIONAL
            return Due("reply: someone else's game", answer=answer)
        if game.is_over and is_small_talk:
            return Due("reply: small talk after the game", answer=Answer.SILENCE)
        if game.is_over:
            return Due("reply: a finished game", answer=Answer.REASON)
        return self.for_named_game(game, "reply")

    def for_small_talk(self):
        seat = self._public_seat_here()
        if seat and self._player.types_guesses:
            is_secret = self._has_newer_private_game(seat)
            return Due("small talk: in a game", Play.NEVER, Answer.AT_MOST_AN_OFFER, seat.game, is_secret)
        if self._player.types_guesses and self._has_left_a_board_here():
            return Due("small talk: under an old board", answer=Answer.AT_MOST_AN_OFFER)
        return Due("small talk: outside a game", answer=Answer.SILENCE)

    def for_typed_word(self, *, is_typo=False):
        if not self._player.types_guesses:
            return Due("typed: with chat off", answer=Answer.SILENCE)
        once = Answer.AT_MOST_ONCE if is_typo else Answer.ONCE
        seat = self._public_seat_here()
        if seat is None:
            return self._for_typed_word_without_a_board(once)
        is_secret = self._has_newer_private_game(seat)
        if doubt := self._doubt_about(seat) or (seat.is_idle(self._now) and "the board is idle"):
            return Due(f"typed: {doubt}", Play.NEVER, once, seat.game, is_secret)
        if self._is_open_to_doubt(seat):
            return Due("typed: some doubt", Play.MAY, once, seat.game)
        return Due("typed: no doubt", Play.MUST, Answer.OWED, seat.game)

    def _for_typed_word_without_a_board(self, once):
        private = [seat for seat in self._player.open_seats if seat.game.is_private]
        for seat in private:
            if seat.channel_id == self._channel_id:
                return Due("typed: only a private game", Play.NEVER, once, seat.game, is_secret=True)
        if private:
            return Due("typed: a private game in the other channel", is_secret=True)
        if self._has_left_a_board_here():
            return Due("typed: under an old board")
        return Due("typed: no game in this channel", answer=Answer.SILENCE)

    def for_mention(self, *, is_small_talk):
        """A mention is surely a guess. So it may wake an idle board, or fetch one from another channel."""
        seats, seat = self._player.open_seats, self._public_seat_here()
        if seat is None:
            if seats and seats[0].game.mode == WORDLE:
                return Due("mention: a game in the other channel", Play.MAY, Answer.OWED, seats[0].game)
            answer = Answer.OPTIONAL if is_small_talk else Answer.REASON
            is_secret = bool(seats) and seats[0].game.is_private
            return Due("mention: no public game here", answer=answer, is_secret=is_secret)
        if self._doubt_about(seat):
            is_secret = self._has_newer_private_game(seat)
            return Due("mention: real doubt", Play.NEVER, Answer.QUESTION, seat.game, is_secret)
        if seat.is_idle(self._now) or self._is_open_to_doubt(seat):
            return Due("mention: some doubt", Play.MAY, Answer.OWED, seat.game)
        return Due("mention: no doubt", Play.MUST, Answer.OWED, seat.game)

    def for_command(self, word):
        seats = self._player.seats
        latest = seats[0].game if seats else None
        playable = [seat for seat in seats if seat.game.can_be_played_in(self._channel_id)]
        has_ended = latest and latest.is_over
        if has_ended and latest.words[-1:] == [word]:
            return Due("/guess: the last word again", Play.NEVER, Answer.FINISHED_BOARD, latest, True)
        if not playable and (coop := self._coop_here()):
            return Due("/guess: a newcomer to a co-op", Play.NEVER, Answer.INVITATION, coop, True)
        if has_ended and latest.is_private:
            return Due("/guess: after a private game", Play.NEVER, Answer.FINISHED_BOARD, latest, True)
        if not playable:
            return Due("/guess: no game", answer=Answer.OWED)
        return self._for_command_among(playable, latest)

    def _for_command_among(self, playable, latest):
        seat, *others = playable
        game, is_here = seat.game, self._is_public_and_here(seat)
        if (others and seat.is_idle(self._now)) or (is_here and self._doubt_about(seat)):
            return Due("/guess: real doubt", Play.NEVER, Answer.QUESTION, game, is_secret=True)
        if game.is_private and game is latest:
            return Due("/guess: a private game", Play.MUST, Answer.OWED, game, is_secret=True)
        if game is not latest and not latest.is_over and not is_here:
            return Due("/guess: the latest game is out of reach", Play.NEVER, Answer.QUESTION, game, True)
        is_beside_another = not is_here and self._public_seat_here()
        if game is not latest or is_beside_another or self._is_open_to_doubt(seat):
            return Due("/guess: some doubt", Play.MAY, Answer.OWED, game, game.is_private)
        return Due("/guess: a public game", Play.MUST, Answer.OWED, game)

    def _coop_here(self):
        coops = (game for game in self._model.games.values() if game.mode == COOP)
        return next((game for game in coops if game.can_be_played_in(self._channel_id)), None)

    def _is_public_and_here(self, seat):
        return not seat.game.is_private and seat.channel_id == self._channel_id

    def _public_seat_here(self):
        return next(filter(self._is_public_and_here, self._player.open_seats), None)

    def _doubt_about(self, seat):
        """Why the bot has to ask before it plays in a public game here."""
        if self._has_newer_private_game(seat):
            return "a private game is more recent"
        others = {other.game.id for other in self._player.open_seats if self._is_public_and_here(other)}
        if others.intersection(self._boards_below(seat)[:1]):
            return "the newest board is their other game"
        return None

    def _is_open_to_doubt(self, seat):
        """A private game of theirs has just ended, or another of their boards is further down."""
        just_ended = any(other.game.is_private for other in self._newer_seats(seat))
        own = {game.id for game in self._player.games}
        return just_ended or bool(own.intersection(self._boards_below(seat)))

    def _has_left_a_board_here(self):
        """Their game has moved to the other channel, so a word where its board was may still be for it."""
        shown = self._screen.games_ever_shown
        return any((self._channel_id, seat.game.id) in shown for seat in self._player.open_seats)

    def _has_newer_private_game(self, seat):
        return any(other.game.is_private and not other.game.is_over for other in self._newer_seats(seat))

    def _newer_seats(self, seat):
        return self._player.seats[: self._player.seats.index(seat)]

    def _boards_below(self, seat):
        """The games that this channel has shown since that seat's, newest first."""
        shown = [post.board_of for post in self._screen.public_boards(self._channel_id)]
        return shown[: shown.index(seat.game.id)] if seat.game.id in shown else []
