"""A language to play in: its letters, how typed text becomes them, and its word lists."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from engine.word_list import WordList

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")  # they come with pasted text
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Language:
    """An alphabet and its word lists. docs/words.md describes each field, and the folder's files."""

    code: str  # stored with each puzzle, so it never changes
    alphabet: str  # in capitals
    keyboard: tuple[str, ...]  # the same letters, in rows
    folder: Path | None = None  # one that comes from a pack has none, and so no word lists
    name: str = ""  # in the language itself
    folds: Mapping[str, str] = field(default_factory=dict)  # what Unicode's own rules get wrong, as œ to OE
    digraphs: Mapping[str, str] = field(
        default_factory=dict
    )  # two letters that may stand for one, as OE for Ö
    articles: Sequence[str] = ()  # which a vocabulary list puts before its nouns
    headings: Mapping[str, str] = field(default_factory=dict)  # of a word file, each with its English
    code_page: str | None = "cp1252"  # what its spreadsheets write, if not Unicode
    capitalises_nouns: bool = False

    @classmethod
    def in_folder(cls, folder: Path) -> Self:
        described = json.loads((folder / "language.json").read_text("utf-8"))
        return cls(code=folder.name, folder=folder, **described | {"keyboard": tuple(described["keyboard"])})

    def fold(self, text: str) -> str:
        """Capitals, without the accents that the alphabet lacks: in English, naïve is NAIVE."""
        if text.isascii() and "i" not in self.folds:  # as it is in Turkish
            return text.strip().upper()
        letters = [self.folds.get(character) or self._fold_one(character) for character in composed(text)]
        return "".join(letters).strip()

    def _fold_one(self, character: str) -> str:
        return fold_character(character, self.alphabet)

    def in_capitals(self, spelling: str) -> str:
        """With all its accents: árbol is ÁRBOL, and cœur is CŒUR."""
        one_for_one = {ord(small): capital for small, capital in self.folds.items() if len(capital) == 1}
        return spelling.translate(one_for_one).upper()

    def spells(self, word: str) -> bool:
        """Whether `word` is made of this alphabet's letters alone."""
        return word != "" and not word.strip(self.alphabet)

    def dictionary(self, length: int) -> WordList:
        """The words that may be guessed, which are none at some lengths. They are read when first needed."""
        return _word_list(self.folder, "dictionary", length)

    def everyday(self, length: int) -> WordList:
        """The part of the dictionary that the coach may advise: well known, and never rude."""
        return _word_list(self.folder, "everyday", length)

    def openers(self, length: int) -> list[str]:
        """Familiar words for the coach to open with: those of openers.txt, or else the answers."""
        listed = self.folder and self.folder / "openers.txt"
        words = listed.read_text("utf-8").split() if listed and listed.exists() else self.answers()
        return [word for word in map(self.fold, words) if word in self.everyday(length)]

    def answers(self) -> list[str]:
        """Gives the answers in their true spellings. English has its own in words.csv."""
        files = sorted(self.folder.glob("answers-*.txt")) if self.folder else []
        return [answer for file in files for answer in file.read_text("utf-8").split()]

    @property
    def is_shipped(self) -> bool:
        return self.folder is not None

    @property
    def lengths(self) -> tuple[int, ...]:
        """The lengths at which it has a dictionary."""
        return _lengths(self.folder, "dictionary")

    @property
    def small_talk(self) -> frozenset[str]:
        """The words, of any length, that people send alone in chat."""
        return _small_talk(self.folder)


def composed(text: str) -> str:
    """Each letter and its accents as one character, however they were typed."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


@lru_cache(1024)
def fold_character(character: str, alphabet: str) -> str:
    capital = character.upper()
    if len(_ACCENTS.sub("", capital)) > 1:  # as ß, which would become two letters
        capital = character
    return capital if capital in alphabet else without_accents(capital)


def without_accents(text: str) -> str:
    """Takes the accents off Latin, Greek and Cyrillic letters. The voicing of a kana stays."""
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@cache
def _lengths(folder: Path | None, name: str) -> tuple[int, ...]:
    files = folder.glob(f"{name}-*.txt") if folder else ()
    return tuple(sorted(int(file.stem.rpartition("-")[2]) for file in files))


@cache
def _word_list(folder: Path | None, name: str, length: int) -> WordList:
    if folder is None or length not in _lengths(folder, name):
        return WordList((), length)
    return WordList((folder / f"{name}-{length}.txt").read_text("utf-8").split(), length)


@cache
def _small_talk(folder: Path | None) -> frozenset[str]:
    return frozenset((folder / "small-talk.txt").read_text("utf-8").split() if folder else ())
