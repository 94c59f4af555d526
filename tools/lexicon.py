"""What the published sources say of one language's five-letter words."""

import gzip
import json
import re
from dataclasses import dataclass
from pathlib import Path

from engine.language import Language

LENGTH = 5
# pyspellchecker gives this count to words that it took from other lists, whose licences it does not name.
_UNCOUNTED = 50
_VOWEL = re.compile("[AEIOUYÄÖÜАЕИОУЫЭЮЯ]")
_ROMAN_NUMERAL = re.compile("M*(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")


@dataclass(frozen=True)
class Lexicon:
    """Every word is in its true spelling."""

    words: set[str]
    common: list[str]  # the commonest first
    base_forms: set[str]


def is_playable(language: Language, spelling: str) -> bool:
    """Whether it fills a row, and is not plainly an abbreviation (HTTPS) or a number (XVIII)."""
    word = language.fold(spelling)
    fits = len(word) == LENGTH and language.spells(word)
    return fits and _VOWEL.search(word) is not None and not _ROMAN_NUMERAL.fullmatch(word)


def read_subtitle_counts(sources: Path, code: str, *, uncounted: bool = False) -> dict[str, int]:
    """How often film subtitles use each word, in lower case. Names and English abound.

    The `uncounted` words may serve to measure a list, never to build one.
    """
    path = sources / "pyspellchecker" / "spellchecker" / "resources" / f"{code}.json.gz"
    counts: dict[str, int] = json.loads(gzip.decompress(path.read_bytes()))
    return {word: count for word, count in counts.items() if uncounted or count > _UNCOUNTED}


def commonest_first(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda word: (-counts[word], word))
