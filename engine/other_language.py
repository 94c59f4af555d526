"""A language that does not ship, and is known only by the letters of a pack's words."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from math import ceil
from weakref import WeakValueDictionary

from engine.language import Language, fold_character

OTHER = "other"
MOST_LETTERS = 100  # enough for Vietnamese, or for either kana

_KEYS_IN_A_ROW = 10
_FOLDS, _TURKIC_FOLDS = {"ß": "ẞ"}, {"ß": "ẞ", "i": "İ"}
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")
_GREEK_OR_LOOSE_ACCENT = re.compile("[\u0300-\u03ff\u1f00-\u1fff]")
_LOOK_ALIKE_SCRIPTS = (re.compile("[A-Z]"), _GREEK, re.compile("[\u0400-\u04ff]"))
# A language is told from another by its identity.
_in_use: WeakValueDictionary[str, Language] = WeakValueDictionary()


class ScriptFault(Enum):
    RIGHT_TO_LEFT = auto()
    JOINED_SIGNS = auto()  # vowels or tones are signs that join a letter
    TOO_MANY_LETTERS = auto()


class _UnknownAlphabet(Language):
    """Reads a file before its alphabet is known, so each accented letter is a letter of its own."""

    __slots__ = ()

    def _fold_one(self, character: str) -> str:
        """Greek capitals have no accents, and one that has no letter to join marks stress, as in Russian."""
        capital = character.upper()
        is_a_letter = len(capital) == 1 and not _GREEK_OR_LOOSE_ACCENT.match(capital)
        return capital if is_a_letter else fold_character(character, "")

    def spells(self, word: str) -> bool:
        """A Latin O in a Cyrillic word is a slip, and nobody could guess the word."""
        is_mixed = sum(bool(script.search(word)) for script in _LOOK_ALIKE_SCRIPTS) > 1
        is_written = word[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in word)
        return is_written and not is_mixed


# Such a file may be in any code page, so only Unicode is taken.
UNKNOWN = _UnknownAlphabet(OTHER, "", (), folds=_FOLDS, code_page=None)
UNKNOWN_TURKIC = _UnknownAlphabet(OTHER, "", (), folds=_TURKIC_FOLDS, code_page=None)


def is_turkic(letters: str) -> bool:
    """Turkish and its neighbours have an I with a dot and one without."""
    return "İ" in letters or "ı" in letters


def is_turkic_list(text: str) -> bool:
    """Tells a list of Turkish words from one in another language that happens to hold İstanbul."""
    return 10 * (text.count("İ") + text.count("ı")) > text.count("I") + text.count("i")


def in_script_of(letters: str, alphabet: str) -> bool:
    return letters.isalpha() and set(map(_script, letters)) <= _scripts(alphabet)


@lru_cache(256)
def _scripts(alphabet: str) -> set[str]:
    return set(map(_script, alphabet))


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def alphabet_of(words: Iterable[str]) -> str:
    """An accented letter follows its plain one."""
    return "".join(sorted(set("".join(words)), key=lambda letter: unicodedata.normalize("NFD", letter)))


def script_fault(alphabet: str) -> ScriptFault | None:
    """Why its letters could not be shown in line with their marks."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in alphabet):
        return ScriptFault.RIGHT_TO_LEFT
    if not alphabet.isalpha():
        return ScriptFault.JOINED_SIGNS
    return ScriptFault.TOO_MANY_LETTERS if len(alphabet) > MOST_LETTERS else None


def other_language(alphabet: str) -> Language:
    """Gives an alphabet's language, whose code holds it so that a stored puzzle needs no pack."""
    if known := _in_use.get(alphabet):
        return known
    width = ceil(len(alphabet) / ceil(len(alphabet) / _KEYS_IN_A_ROW))
    keyboard = tuple(alphabet[start : start + width] for start in range(0, len(alphabet), width))
    folds = _TURKIC_FOLDS if is_turkic(alphabet) else _FOLDS | {"ı": "ı"}  # which must not pass for i
    language = Language(f"{OTHER}:{alphabet}", alphabet, keyboard, folds=folds, code_page=None)
    return _in_use.setdefault(alphabet, language)
