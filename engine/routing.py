"""Decides which of a player's games a word is for, when no button, form or reply names one.

Each function takes the player's games with the latest first: the one that they last started, joined,
resumed or guessed in. It returns the game to play the word in, an offer, or None to leave the word alone.
"""

from typing import NamedTuple

from engine.board import Board
from engine.small_talk import is_chatter, is_small_talk

IDLE_SECONDS = 30 * 60
ABANDONED_SECONDS = 24 * 3600


class Candidate(NamedTuple):
    """One of the player's games, as it stands to their word and to the chat that they are in."""

    board: Board
    is_open: bool
    is_here: bool  # its board was last shown in this chat
    is_playable: bool  # it is open, and is not a co-op in another channel
    is_private: bool  # its board must be kept out of this chat
    is_competitive: bool  # others are after the same word, as in a daily, race or challenge
    idle_seconds: int
    fits: bool  # the word has its length and alphabet
    knows_word: bool
    takes_any_letters: bool


class WordOffer(NamedTuple):
    """The word is not played until its author chooses one of these games."""

    boards: list[Board]
    may_be_secret: bool


Route = Candidate | WordOffer | None


def route_chat_word(games: list[Candidate], text: str) -> Route:
    """Routes a lone word in a server's chat, which may be no guess at all."""
    game = _latest_here([game for game in games if game.idle_seconds < ABANDONED_SECONDS])
    if game is None or _is_chatter(text, game):
        return None
    is_talk, is_idle = is_small_talk(text, game.board.game), game.idle_seconds >= IDLE_SECONDS
    if is_idle and (is_talk or not game.knows_word):
        return None
    if game.takes_any_letters:  # which then explains that chat does not reach it
        return None if is_talk or is_idle else game
    latest_is_private = games[0].is_open and games[0].is_private
    if is_talk or is_idle or latest_is_private or game.is_private:
        return offer_in_chat(games)
    return game


def route_addressed_word(games: list[Candidate], text: str) -> Route:
    """Routes a lone word in a DM or with a mention. One that fits no game goes where it can be explained."""
    fitting = [game for game in games if game.is_playable and game.fits]
    game = _latest_here(games)
    if game is None and fitting:
        return None if _is_chatter(text, fitting[0]) else _offer(fitting, games)
    game = game or next((game for game in games if game.is_open and game.is_here), None)
    if game is None or _is_chatter(text, game):
        return None
    return offer_in_chat(games) if game.is_private and game.fits else game


def route_command(games: list[Candidate]) -> Route:
    """Routes the word of `/guess`, which is certainly a guess but may be meant to stay secret."""
    if not games:
        return None
    latest = games[0]
    has_a_secret = any(game.is_open and game.is_private and game.is_competitive for game in games)
    would_go_public = has_a_secret and not latest.is_private
    fitting = [game for game in games if game.is_playable and game.fits]
    if fitting and (would_go_public or not latest.is_playable):
        return _offer(fitting, games)
    return latest


def offer_in_chat(games: list[Candidate]) -> WordOffer:
    """Offers the games that could take a typed word: those in this chat, and the private ones."""
    within_reach = [game for game in games if game.is_open and (game.is_here or game.is_private)]
    return _offer([game for game in within_reach if game.fits], games)


def _offer(choices: list[Candidate], games: list[Candidate]) -> WordOffer:
    may_be_secret = any(game.is_open and game.is_private for game in games)
    return WordOffer([game.board for game in choices], may_be_secret)


def _latest_here(games: list[Candidate]) -> Candidate | None:
    return next((game for game in games if game.is_open and game.is_here and game.fits), None)


def _is_chatter(text: str, game: Candidate) -> bool:
    is_a_word = game.knows_word and not game.takes_any_letters
    return not is_a_word and is_chatter(text, game.board.game.rules.language)
