"""Loads the operator's packs from disk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bot.render.word_files import fault_text
from bot.settings import BadSetting
from bot.shipped_words import CLASSIC_PACK, shipped_packs
from bot.text.viewer import TERMINAL
from engine.packs import Pack, pick_at_random
from engine.rules import STANDARD_RULES, Rules
from engine.word_file import MAX_BYTES, Note, WordFile, WordFileError, read_word_file


@dataclass(frozen=True, slots=True)
class WordBank:
    rules: Rules  # of a game with no options
    packs: dict[str, Pack]
    default_pack: str
    definitions: Mapping[str, str]  # the shipped ones, for words whose pack gives none
    notes: list[Note]
    pick: Callable[[Sequence[str]], str] = pick_at_random  # chooses each answer among its candidates

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        shipped = shipped_packs()
        definitions = shipped[CLASSIC_PACK].definitions
        if path is None:
            return cls(STANDARD_RULES, shipped, CLASSIC_PACK, definitions, [])
        # Nobody is there to ask as the bot starts, so a doubtful file gets its likeliest reading.
        found = load_word_file(path, guess_column=True)
        return cls(STANDARD_RULES, found.packs, found.default_pack, definitions, found.notes)

    @property
    def stand_in(self) -> Pack:
        """The shipped words, which are played at a length that the default pack lacks."""
        return Pack(CLASSIC_PACK, self.definitions)

    def usual_length(self, pack: Pack, *, is_default: bool) -> int | None:
        """What is played when no length is asked for. None is any of the pack's words."""
        length = self.rules.length
        return length if (is_default or pack.is_shipped) and length in pack.sizes else None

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
