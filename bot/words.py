"""Loads the operator's packs from disk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bot.render.word_files import fault_text
from bot.settings import BadSetting
from bot.text.viewer import TERMINAL
from engine.packs import Pack, pick_at_random
from engine.rules import STANDARD_RULES, Rules
from engine.word_file import MAX_BYTES, Note, WordFile, WordFileError, read_word_file, read_word_text

SHIPPED_WORDS = Path(__file__).parent.parent / "words.csv"


@dataclass(frozen=True, slots=True)
class WordBank:
    rules: Rules  # of every new puzzle; the packs' words fit them
    packs: dict[str, Pack]
    default_pack: str
    definitions: Mapping[str, str]  # the shipped ones, for words whose pack gives none
    notes: list[Note]
    pick: Callable[[Sequence[str]], str] = pick_at_random  # chooses each answer among its candidates

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        shipped = read_word_text(SHIPPED_WORDS.read_text("utf-8-sig"), STANDARD_RULES)
        # Nobody is there to ask as the bot starts, so a doubtful file gets its likeliest reading.
        found = load_word_file(path, guess_column=True) if path else shipped
        definitions = shipped.packs["classic"].definitions
        return cls(STANDARD_RULES, found.packs, found.default_pack, definitions, found.notes)

    def define(self, word: str, pack: Pack) -> str:
        return pack.definitions[word] or self.definitions.get(word, "")


def load_word_file(path: Path, *, guess_column: bool = False) -> WordFile:
    try:
        with path.open("rb") as file:
            return read_word_file(file.read(MAX_BYTES + 1), STANDARD_RULES, guess_column=guess_column)
    except OSError as error:
        raise BadSetting(f"Cannot read the word file {path} ({error.strerror}): check its path.") from None
    except WordFileError as error:
        raise BadSetting(f"Cannot use the word file {path}. {TERMINAL.show(fault_text(error))}") from None
