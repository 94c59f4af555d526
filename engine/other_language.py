"""A language that does not ship, and is known only by the letters of a pack's words."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from math import ceil
from weakref import WeakValueDictionary

from engine.language import Language, fold_character

OTHER = "other"
MOST_LETTERS = 100  # enough for Vietnamese, or for either kana

_KEYS_IN_A_ROW = 10
_SHARP_S, _DOTTED_I = {"ß": "ẞ"}, {"i": "İ"}
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")
_LOOK_ALIKE_SCRIPTS = (re.compile("[A-Z]"), _GREEK, re.compile("[\u0400-\u04ff]"))
# A language is told from another by its identity.
_in_use: WeakValueDictionary[str, Language] = WeakValueDictionary()


class ScriptFault(Enum):
    RIGHT_TO_LEFT = auto()
    JOINED_SIGNS = auto()  # a vowel or a tone is written onto its letter, and has no character in common
    TOO_MANY_LETTERS = auto()


class AnyLetters(Language):
    """Reads a file whose alphabet is not known yet, so each accented letter is a letter of its own."""

    __slots__ = ()

    def _fold_one(self, character: str) -> str:
        capital = character.upper()
        has_own_capital = len(capital) == 1 and not _GREEK.match(capital)  # Greek capitals have no accents
        return capital if has_own_capital else fold_character(character, "")

    def spells(self, word: str) -> bool:
        """A Latin O in a Cyrillic word is a slip, and nobody could guess the word."""
        is_mixed = sum(bool(script.search(word)) for script in _LOOK_ALIKE_SCRIPTS) > 1
        return (
            word[:1].isalpha()
            and not is_mixed
            and all(unicodedata.category(char)[0] in "LM" for char in word)
        )


def any_letters_for(text: str) -> Language:
    """To read the words in `text`. It may be in any code page, so only Unicode is taken."""
    return AnyLetters(OTHER, "", (), folds=_folds_for(text), code_page=None)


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
    """Its code holds its alphabet, so a stored puzzle needs nothing of its pack."""
    if known := _in_use.get(alphabet):
        return known
    width = ceil(len(alphabet) / ceil(len(alphabet) / _KEYS_IN_A_ROW))
    keyboard = tuple(alphabet[start : start + width] for start in range(0, len(alphabet), width))
    language = Language(f"{OTHER}:{alphabet}", alphabet, keyboard, folds=_folds_for(alphabet), code_page=None)
    return _in_use.setdefault(alphabet, language)


def _folds_for(text: str) -> dict[str, str]:
    """Turkish and its neighbours have an I with a dot and one without."""
    return _SHARP_S | _DOTTED_I if "İ" in text or "ı" in text else _SHARP_S
