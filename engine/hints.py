"""What a player's hint to their own secret word may say."""

import re
from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple

from engine.language import Language, without_accents

MAX_HINT_LENGTH = 100

_LINK = re.compile(r"://|\bwww\.|\w\.[a-z]{2,}/|\w\.(com|net|org|gg|io)\b|\d(\.\d+){3}", re.IGNORECASE)
_SPELLED_OUT = str.maketrans({"Ä": "AE", "Ö": "OE", "Ü": "UE"})


class Cause(Enum):
    TOO_LONG = auto()
    LINK = auto()
    SPOILER = auto()
    BLOCKED = auto()


class HintFault(NamedTuple):
    cause: Cause
    word: str = ""  # the part of the hint that is at fault


def bare(folded: str) -> str:
    """Spells a word as a keyboard without the language's own letters would write it."""
    return without_accents(folded).replace("ẞ", "SS")


def bare_forms(answer: str) -> set[str]:
    """Returns the plain spellings that give an answer away: GROSSE and GROESSE for GRÖẞE."""
    return {bare(answer), bare(answer.translate(_SPELLED_OUT))}


def hint_fault(hint: str, answer: str, language: Language, blocked: Container[str]) -> HintFault | None:
    """Finds what is wrong with a hint. "Teapot" gives TEA away, but "instead" does not."""
    if len(hint) > MAX_HINT_LENGTH:
        return HintFault(Cause.TOO_LONG)
    forms = tuple(bare_forms(answer))
    for piece in hint.split():
        folded = language.fold(piece)
        words = re.findall(r"[^\W\d_]+", folded)
        if _LINK.search(folded):
            return HintFault(Cause.LINK, piece)
        if any(bare(word).startswith(forms) or bare(word).endswith(forms) for word in words):
            return HintFault(Cause.SPOILER, piece)
        if any(word in blocked for word in words):
            return HintFault(Cause.BLOCKED, piece)
    return None
