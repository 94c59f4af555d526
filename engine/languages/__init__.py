"""The languages that can be played. Each has a folder of word lists here."""

from pathlib import Path
from string import ascii_uppercase

from engine.language import Language

_HERE = Path(__file__).parent

ENGLISH = Language("en", ascii_uppercase, ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"), _HERE / "en")

LANGUAGES = {language.code: language for language in [ENGLISH]}
