"""What a player's hint to their own secret word may say."""

import re
from collections.abc import Container
from enum import Enum, auto

from engine.language import Language

MAX_HINT_LENGTH = 100

_LINK = re.compile(r"://|\w\.[a-z]{2,}\b|\d(\.\d+){3}", re.IGNORECASE)


class HintFault(Enum):
    TOO_LONG = auto()
    LINK = auto()
    SPOILER = auto()
    BLOCKED = auto()


def hint_fault(hint: str, answer: str, language: Language, blocked: Container[str]) -> HintFault | None:
    if len(hint) > MAX_HINT_LENGTH:
        return HintFault.TOO_LONG
    folded = language.fold(hint)
    if _LINK.search(folded):
        return HintFault.LINK
    if answer in folded:
        return HintFault.SPOILER
    words = re.findall(f"[{language.alphabet}]+", folded)
    return HintFault.BLOCKED if any(word in blocked for word in words) else None
