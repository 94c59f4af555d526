"""Tells chat from a guess by the word alone. It never sees an answer, so it can give none away."""

import re
from functools import cache

from engine.language import Language

_RUN_OF_A_LETTER = re.compile(r"(.)\1+")
_DRAWN_OUT_OR_LAUGHING = re.compile(r"(.)\1\1|(..)\2")


def is_small_talk(word: str, language: Language, *, is_a_word: bool) -> bool:
    """`is_a_word` says whether it could be played. What could not is also tried as LMAOO or HAHAH."""
    if word in language.small_talk:
        return True
    if is_a_word:
        return False
    return bool(_DRAWN_OUT_OR_LAUGHING.search(word)) or _squeezed(word) in _squeezed_small_talk(language)


def is_likely_guess(word: str, language: Language, *, insisted: bool = False) -> bool:
    """Whether a word from someone who is not playing just now looks like a guess all the same.

    It may read the dictionary of the word's length, so ask only about a length that is being played.
    """
    return (insisted or word not in language.small_talk) and word in language.dictionary(len(word))


def _squeezed(word: str) -> str:
    return _RUN_OF_A_LETTER.sub(r"\1", word)


@cache
def _squeezed_small_talk(language: Language) -> frozenset[str]:
    return frozenset(map(_squeezed, language.small_talk))
