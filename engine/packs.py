"""Named lists of answers, and how an answer is drawn from one."""

import random
import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

RECENT_ANSWERS = 365
MAX_NAME_LENGTH = 32

# The operating system's randomness: past answers say nothing of the next.
_random = random.SystemRandom()


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    definitions: Mapping[str, str]  # by word; empty where there is none

    def candidates(
        self,
        recent: Sequence[str] = (),
        *,
        blocked: Container[str] = (),
        secret: Container[str] = (),
        ranked: bool = False,
    ) -> list[str]:
        """The words that the next answer is drawn from. `recent` has the newest answer first.

        A `secret` word is the answer to another open puzzle, and is given only if there is no other.
        """
        allowed = [word for word in self.definitions if word not in blocked]
        words = dict.fromkeys([word for word in allowed if word not in secret] or allowed)
        seen = list(dict.fromkeys(word for word in recent if word in words))
        # With fewer than half left, a player could run a pack down to an answer that they know.
        if ranked or len(seen) == len(words):
            half = (len(allowed) + 1) // 2
            seen = seen[: max(0, len(words) - half)]
        for word in seen:
            del words[word]
        return list(words)


def pick_at_random(candidates: Sequence[str]) -> str:
    return _random.choice(candidates)


def pack_name(text: str) -> str:
    """Names match whatever their case, their spacing and how their accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())
