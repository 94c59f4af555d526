"""Tells chat from a guess. It never sees an answer, so it can give none away."""

import re
from functools import cache

from engine.game import Game
from engine.language import Language
from engine.spelling import is_in_capitals, strip_formatting

_RUN_OF_A_LETTER = re.compile(r"(.)\1+")
_DRAWN_OUT_OR_LAUGHING = re.compile(r"(.)\1\1|(..)\2")


def is_small_talk(text: str, game: Game) -> bool:
    """Whether a real word, such as "sorry", is more likely to be talk than a guess in that game."""
    language = game.rules.language
    word = game.rules.word_in(text)
    fits_the_clues = bool(game.guesses) and game.rules.fits(word) and game.could_be_an_answer(word)
    return word in language.small_talk and not (is_in_capitals(text) or fits_the_clues)


def is_chatter(text: str, language: Language) -> bool:
    """Whether something that cannot be played is talk, such as "lmaoo" or "thanks", rather than a typo."""
    word = strip_formatting(text, language)
    return bool(_DRAWN_OUT_OR_LAUGHING.search(word)) or _squeezed(word) in _squeezed_small_talk(language)


def is_likely_guess(text: str, language: Language) -> bool:
    """Whether a message looks like a guess, although it has no game to go to."""
    word = strip_formatting(text, language)
    return word in language.dictionary(len(word)) and word not in language.small_talk


def _squeezed(word: str) -> str:
    return _RUN_OF_A_LETTER.sub(r"\1", word)


@cache
def _squeezed_small_talk(language: Language) -> frozenset[str]:
    return frozenset(map(_squeezed, language.small_talk))
