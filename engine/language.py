"""A language to play in: its letters, how typed text becomes them, and its word lists."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from engine.word_list import WordList

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")  # they come with pasted text
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    code: str  # stored with each puzzle, so it never changes
    alphabet: str  # in capitals
    keyboard: tuple[str, ...]  # the same letters, in rows
    folder: Path  # holds small-talk.txt, and dictionary-N.txt and everyday-N.txt for each length N
    name: str = ""  # in the language itself
    folds: Mapping[str, str] = field(default_factory=dict)  # what Unicode's own rules get wrong, as œ to OE

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        described = json.loads((folder / "language.json").read_text("utf-8"))
        return cls(code=folder.name, folder=folder, **described | {"keyboard": tuple(described["keyboard"])})

    def fold(self, text: str) -> str:
        """Capitals, without the accents that the alphabet lacks: in English, naïve is NAIVE."""
        if text.isascii():
            return text.strip().upper()
        composed = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
        return "".join(
            [self.folds.get(char) or _fold_character(char, self.alphabet) for char in composed]
        ).strip()

    def spells(self, word: str) -> bool:
        """Whether `word` is made of this alphabet's letters alone."""
        return word != "" and not word.strip(self.alphabet)

    def dictionary(self, length: int) -> WordList:
        """The words that may be guessed. They are read when first needed."""
        return _word_list(self, "dictionary", length)

    def everyday(self, length: int) -> WordList:
        """The part of the dictionary that the coach may advise: well known, and never rude."""
        return _word_list(self, "everyday", length)

    @property
    def small_talk(self) -> frozenset[str]:
        """The words, of any length, that people send alone in chat."""
        return _small_talk(self)


@lru_cache(1024)
def _fold_character(character: str, alphabet: str) -> str:
    capital = character.upper()
    if len(_ACCENTS.sub("", capital)) > 1:  # as ß, which would become two letters
        capital = character
    return capital if capital in alphabet else _ACCENTS.sub("", unicodedata.normalize("NFD", capital))


@cache
def _word_list(language: Language, name: str, length: int) -> WordList:
    return WordList((language.folder / f"{name}-{length}.txt").read_text("utf-8").split(), length)


@cache
def _small_talk(language: Language) -> frozenset[str]:
    return frozenset((language.folder / "small-talk.txt").read_text("utf-8").split())
