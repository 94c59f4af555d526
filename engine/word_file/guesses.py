"""Reads a pack's second file: the words that may be guessed. None is ever an answer, so every word counts."""

import re
from collections import defaultdict
from collections.abc import Container

from engine.language import Language

_PIECE = re.compile(
    r"""([^\s,;:.|/"'‘’“”„«»()\[\]{}]+)(?:/\S*)?"""
)  # after a slash come a Hunspell dictionary's flags
_LONGEST_PIECE = 40  # a long run of accents takes seconds to fold


def read_guesses(text: str, language: Language, lengths: Container[int]) -> list[str]:
    """Folded, and each once."""
    pieces = (found[1] for found in _PIECE.finditer(text))
    words = (language.fold(piece) for piece in pieces if len(piece) <= _LONGEST_PIECE)
    by_initial = defaultdict(list)  # one set of them all would double their memory
    for word in words:
        if len(word) in lengths and word.isalpha():
            by_initial[word[0]].append(word)
    return [word for alike in by_initial.values() for word in dict.fromkeys(alike)]
