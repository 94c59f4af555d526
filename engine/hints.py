"""What a player's hint to their own secret word may say."""

import re
from collections.abc import Container
from enum import Enum, auto

from engine.language import Language, without_accents

MAX_HINT_LENGTH = 100

_LINK = re.compile(r"://|\w\.[a-z]{2,}\b|\d(\.\d+){3}", re.IGNORECASE)
_SPELLED_OUT = str.maketrans({"Ä": "AE", "Ö": "OE", "Ü": "UE"})


class HintFault(Enum):
    TOO_LONG = auto()
    LINK = auto()
    SPOILER = auto()
    BLOCKED = auto()


def bare(folded: str) -> str:
    """As a keyboard without the language's own letters would write it."""
    return without_accents(folded).replace("ẞ", "SS")


def bare_forms(answer: str) -> set[str]:
    """GROSSE and GROESSE both give GRÖẞE away."""
    return {bare(answer), bare(answer.translate(_SPELLED_OUT))}


def hint_fault(hint: str, answer: str, language: Language, blocked: Container[str]) -> HintFault | None:
    if len(hint) > MAX_HINT_LENGTH:
        return HintFault.TOO_LONG
    folded = language.fold(hint)
    if _LINK.search(folded):
        return HintFault.LINK
    if any(form in bare(folded) for form in bare_forms(answer)):
        return HintFault.SPOILER
    words = re.findall(f"[{language.alphabet}]+", folded)
    return HintFault.BLOCKED if any(word in blocked for word in words) else None
