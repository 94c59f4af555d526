"""Loads the operator's packs from disk."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bot.settings import BadSetting
from bot.shipped_words import CLASSIC_PACK, classic_pack, shipped_packs
from bot.ui.text.viewer import TERMINAL
from bot.ui.word_files import fault_text, lengths_text
from engine.glossary import Glossary
from engine.language import Language
from engine.languages import LANGUAGES
from engine.packs import LENGTHS, Pack, classic_name, pick_at_random
from engine.pool import Pool
from engine.rules import STANDARD_RULES, Rules
from engine.word_file import MAX_BYTES, Note, WordFile, WordFileError, read_word_file
from engine.word_file.notes import WrongLength

_HEADER_NEEDED = 'To play words of other lengths, put a row that says "word" above them.'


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
        found = _load_unseen(path)
        return cls(STANDARD_RULES, found.packs, found.default_pack, definitions, found.notes)

    @property
    def stand_in(self) -> Pack:
        """The shipped words, which are played at a length that the default pack lacks."""
        return Pack(CLASSIC_PACK, self.definitions, self.rules.language)

    def stand_in_for(self, language: Language) -> Pack | None:
        if language is self.rules.language:
            return self.stand_in
        return classic_pack(language) if language.is_shipped else None

    def language(self, code: str | None) -> Language:
        """The language with that code, or else the usual one."""
        return LANGUAGES.get(code or "", self.rules.language)

    def default_name_in(self, language: Language) -> str:
        return self.default_pack if language is self.rules.language else classic_name(language)

    def find(self, name: str) -> Pack | None:
        """Finds one of the operator's packs, or a language's own."""
        if name in self.packs:
            return self.packs[name]
        others = (language for language in LANGUAGES.values() if language is not self.rules.language)
        return next((classic_pack(language) for language in others if classic_name(language) == name), None)

    def source(
        self, pack: Pack, length: int | None, *, is_named: bool, is_default: bool
    ) -> tuple[Pack, int | None]:
        """Chooses the pack to draw from and the length, which is None if any will do."""
        if length is None:
            has_usual = (is_default or pack.is_shipped) and self.rules.length in pack.sizes
            return pack, self.rules.length if has_usual else None
        stand_in = None if is_named or length in pack.sizes else self.stand_in_for(pack.language)
        return stand_in if stand_in and length in stand_in.sizes else pack, length

    def pool(self, pack: Pack, length: int) -> Pool:
        """The words that an evasive game from that pack hides among."""
        words = pack.of_length(length)
        if isinstance(words, Glossary):  # the shipped words, which need nothing looked up
            return Pool.of(dict(words.in_order()), pack.spellings)
        return Pool.of({word: self.define(word, pack) for word in words}, pack.spellings)

    def define(self, word: str, pack: Pack) -> str:
        return pack.definitions[word] or self.shipped_definition(word, pack.language)

    def shipped_definition(self, word: str, language: Language) -> str:
        """The shipped definition of an English word. The French PAIN gets none."""
        return self.definitions.get(word, "") if language is self.rules.language else ""


def _load_unseen(path: Path) -> WordFile:
    """Loads the operator's file, giving a doubtful one its likeliest reading, since nobody is there to ask.

    With no preview, a title could pass for a word of some length, so other lengths need a header.
    """
    found = load_word_file(path, any_length=True, guess_column=True)
    if found.is_headed:
        return found
    if not any(len(word) == STANDARD_RULES.length for word in found.words):
        raise BadSetting(f"Cannot use the word file {path}. It has no 5-letter words. {_HEADER_NEEDED}")
    return load_word_file(path, guess_column=True)


def words_summary(bank: WordBank) -> str:
    """Describes the packs to the operator."""
    default = bank.packs[bank.default_pack]
    size = TERMINAL.count("{count} word", "{count} words", len(default.definitions))
    packs = TERMINAL.count("{count} pack", "{count} packs", len(bank.packs))
    summary = (
        f"{packs}; the default, {default.name}, has {size} of {TERMINAL.show(lengths_text(default.sizes))}."
    )
    return f"{summary} {_HEADER_NEEDED}" if skips_other_lengths(bank.notes) else summary


def skips_other_lengths(notes: Iterable[Note]) -> bool:
    return any(isinstance(note, WrongLength) and note.letters in LENGTHS for note in notes)


def load_word_file(
    path: Path, rules: Rules = STANDARD_RULES, *, any_length: bool = False, guess_column: bool = False
) -> WordFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return read_word_file(data, rules, any_length=any_length, guess_column=guess_column)
    except OSError as error:
        raise BadSetting(f"Cannot read the word file {path} ({error.strerror}): check its path.") from None
    except WordFileError as error:
        raise BadSetting(f"Cannot use the word file {path}. {TERMINAL.show(fault_text(error))}") from None
