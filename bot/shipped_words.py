"""Reads the answers that ship. tools/ builds them, so they need none of the word-file reader's care."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from engine.glossary import LazyGlossary
from engine.language import Language
from engine.packs import Pack, classic_name

SHIPPED_WORDS = Path(__file__).parent.parent / "words.csv"
CLASSIC_PACK = "classic"


def shipped_packs() -> dict[str, Pack]:
    """The shipped English packs. Each length's words are read when they are first needed."""
    sizes: dict[str, Counter[int]] = defaultdict(Counter)
    for word, pack, _ in _rows():
        sizes[pack][len(word)] += 1
    return {name: Pack(name, LazyGlossary(sizes[name], partial(_definitions, name))) for name in sizes}


@cache
def classic_pack(language: Language) -> Pack:
    """The answers of a language other than English. They have no definitions."""
    spelled = {language.fold(answer): answer for answer in language.answers()}
    words = LazyGlossary(Counter(map(len, spelled)), partial(_undefined, " ".join(spelled)))
    spellings = {word: answer for word, answer in spelled.items() if answer != word.lower()}
    return Pack(classic_name(language), words, language, spellings)


def _undefined(words: str, length: int) -> dict[str, str]:
    return {word: "" for word in words.split() if len(word) == length}


def _definitions(name: str, length: int) -> dict[str, str]:
    return {word: definition for word, pack, definition in _rows() if pack == name and len(word) == length}


def _rows() -> Iterator[list[str]]:
    with SHIPPED_WORDS.open(encoding="utf-8-sig", newline="") as file:
        next(file)  # the header
        yield from csv.reader(file)
