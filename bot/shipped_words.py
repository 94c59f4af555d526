"""Reads words.csv. It is built by tools/build_words.py, so it needs none of the word-file reader's care."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.glossary import LazyGlossary
from engine.packs import Pack

SHIPPED_WORDS = Path(__file__).parent.parent / "words.csv"
CLASSIC_PACK = "classic"


def shipped_packs() -> dict[str, Pack]:
    """Their words are only counted now."""
    sizes: dict[str, Counter[int]] = defaultdict(Counter)
    for word, pack, _ in _rows():
        sizes[pack][len(word)] += 1
    return {name: Pack(name, LazyGlossary(sizes[name], partial(_definitions, name))) for name in sizes}


def _definitions(name: str, length: int) -> dict[str, str]:
    return {word: definition for word, pack, definition in _rows() if pack == name and len(word) == length}


def _rows() -> Iterator[list[str]]:
    with SHIPPED_WORDS.open(encoding="utf-8-sig", newline="") as file:
        next(file)  # the header
        yield from csv.reader(file)
