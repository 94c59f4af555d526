"""The languages that can be played: each folder here that has a language.json."""

from pathlib import Path

from engine.language import Language
from engine.other_language import other_language

_FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/language.json"))

LANGUAGES = {folder.name: Language.in_folder(folder) for folder in _FOLDERS}
ENGLISH = LANGUAGES["en"]


def language_named(code: str) -> Language:
    """That of a stored puzzle or pack."""
    _, _, alphabet = code.partition(":")
    return other_language(alphabet) if alphabet else LANGUAGES[code]
