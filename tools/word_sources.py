"""Reads the published word lists, as sets of words in capitals or of names."""

import json
import unicodedata
from pathlib import Path


def read_scowl(folder: Path, *, max_level: int, spelling: str = "*") -> set[str]:
    """SCOWL's ordinary words (no names or abbreviations) up to a level; a higher level is rarer.

    The spelling "english" holds only the words that every dialect spells alike.
    """
    entries = map(_fold_accents, _read_scowl_entries(folder, f"{spelling}-words", max_level))
    return {entry.upper() for entry in entries if _is_plain(entry)}


def read_scowl_names(folder: Path, *, max_level: int) -> set[str]:
    """SCOWL's capitalised words up to a level, as they are spelled, less acronyms and possessives."""
    entries = _read_scowl_entries(folder, "english-upper", max_level)
    return {entry for entry in entries if entry.isalpha() and entry.istitle()}


def read_letterpress(index: Path) -> set[str]:
    """The words in `index.json` of the npm package an-array-of-english-words."""
    entries: list[str] = json.loads(index.read_text("utf-8"))
    return {entry.upper() for entry in entries if _is_plain(entry)}


def _read_scowl_entries(folder: Path, kind: str, max_level: int) -> list[str]:
    files = [path for path in folder.glob(f"{kind}.*") if int(path.suffix[1:]) <= max_level]
    if not files:
        raise FileNotFoundError(f"no SCOWL word lists in {folder}")
    return [entry for path in files for entry in path.read_text("utf-8").split()]


def _fold_accents(entry: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", entry) if not unicodedata.combining(char))


def _is_plain(entry: str) -> bool:
    return entry.isascii() and entry.isalpha() and entry.islower()
