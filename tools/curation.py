"""Reads the choices in tools/words/, and writes the lists that are built from them."""

import fnmatch
import re
from pathlib import Path

from engine.language import Language

ROOT = Path(__file__).resolve().parent.parent
CURATION = ROOT / "tools" / "words"


class CurationError(Exception):
    """A file in tools/words/ disagrees with the sources or with another file."""


def refuse(words: set[str], problem: str) -> None:
    if words:
        raise CurationError(f"{problem}: {' '.join(sorted(words))}")


def read_lines(name: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in (CURATION / name).read_text("utf-8").splitlines())
    return [line for line in lines if line]


def read_words(name: str) -> set[str]:
    """An English curation file of words, any number to a line."""
    words = set(_read_entries(name))
    refuse({word for word in words if not re.fullmatch("[A-Z*]+", word)}, f"{name}: not capital letters")
    return words


def read_pattern(name: str) -> re.Pattern[str]:
    """What matches any word of a curation file, in which * stands for any letters."""
    return re.compile("|".join(fnmatch.translate(word) for word in sorted(read_words(name))))


def read_table(name: str) -> dict[str, str]:
    """A curation file with a word and its text on each line."""
    table: dict[str, str] = {}
    for line in read_lines(name):
        word, _, text = line.partition(" ")
        refuse({word} & table.keys(), f"{name}: listed twice")
        table[word] = text.strip()
    return table


def read_spellings(language: Language, name: str) -> list[str]:
    """The words of a file in a language's own folder, as they are written. A missing file has none."""
    path = f"{language.code}/{name}"
    return _read_entries(path) if (CURATION / path).exists() else []


def read_folded(language: Language, name: str) -> set[str]:
    words = set(read_spellings(language, name))
    unfolded = {word for word in words if not language.spells(word)}
    refuse(unfolded, f"{language.code}/{name}: not capitals of the alphabet")
    return words


def write_list(path: Path, words: set[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{word}\n" for word in sorted(words)), "utf-8", newline="\n")


def _read_entries(name: str) -> list[str]:
    return [word for line in read_lines(name) for word in line.split()]
