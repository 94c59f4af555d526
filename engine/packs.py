"""Named lists of answers, and how an answer is drawn from one."""

import random
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.glossary import LazyGlossary
from engine.language import Language
from engine.languages import ENGLISH

LENGTHS = range(3, 13)  # of the words in a pack or a challenge
RECENT_ANSWERS = 365
MAX_NAME_LENGTH = 32

# The operating system's randomness: past answers say nothing of the next.
_random = random.SystemRandom()


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    definitions: Mapping[str, str]  # by word, of any length; empty where there is none
    language: Language = ENGLISH
    spellings: Mapping[str, str] = field(default_factory=dict)  # where a word in small letters is not that
    guess_lengths: tuple[int, ...] = ()  # at which it has guesses of its own

    def spelling(self, word: str) -> str:
        """Spells a word as a dictionary does: árbol for ARBOL."""
        return self.spellings.get(word) or word.lower()

    def revealed(self, word: str) -> str:
        return self.language.in_capitals(self.spelling(word))

    def takes_any_letters(self, length: int) -> bool:
        """Whether any letters count as a guess, since the pack has no word list of that length."""
        return length not in self.language.lengths and length not in self.guess_lengths

    @property
    def is_shipped(self) -> bool:
        return isinstance(self.definitions, LazyGlossary)

    @property
    def sizes(self) -> dict[int, int]:
        """How many words the pack has of each length, shortest first."""
        words = self.definitions
        sizes = words.sizes if isinstance(words, LazyGlossary) else Counter(map(len, words))
        return dict(sorted(sizes.items()))

    def of_length(self, length: int) -> Mapping[str, str]:
        """Returns the pack's words of one length, with their definitions."""
        if isinstance(self.definitions, LazyGlossary):
            return self.definitions.of_length(length)
        return {word: definition for word, definition in self.definitions.items() if len(word) == length}


def candidates(allowed: Sequence[str], earlier: Sequence[str], *, competitive: bool = False) -> list[str]:
    """Lists the words that the next answer is drawn from. `earlier` has the newest answer first.

    Only answers that the player has seen may be avoided: leaving out an open puzzle's would give it away.
    """
    words = dict.fromkeys(allowed)
    given = [word for word in earlier if word in words]
    if competitive:
        # With fewer than half left, a player could run a pack down to an answer that they know.
        avoided = set(list(dict.fromkeys(given))[: len(words) // 2])
    else:
        avoided = _given_this_round(given, len(words))
    return [word for word in words if word not in avoided]


def _given_this_round(given: Sequence[str], size: int) -> set[str]:
    """Finds the answers of this round. A round has every word once, and no word comes twice running."""
    this_round: set[str] = set()
    for word in reversed(given):
        this_round.add(word)
        if len(this_round) == size:
            this_round.clear()
    return this_round or set(given[:1] if size > 1 else ())


def pick_at_random(candidates: Sequence[str]) -> str:
    return _random.choice(candidates)


def pack_name(text: str) -> str:
    """Normalises a pack's name, so that case, spacing and the encoding of accents do not matter."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def classic_name(language: Language) -> str:
    """Names the pack of a language's own answers. No server's pack can have brackets in its name."""
    return f"classic ({language.code})"
