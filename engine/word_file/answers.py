"""Gathers answers into packs, with a note of each cell that was skipped or changed."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from engine.languages import ENGLISH
from engine.packs import MAX_NAME_LENGTH, Pack, pack_name
from engine.spelling import spelling_of
from engine.text import clip
from engine.word_file.faults import LongPackName, WordFileError
from engine.word_file.notes import (
    Column,
    DefinitionCut,
    Merged,
    Note,
    Respelled,
    TakenAsAnswer,
    WrongLength,
    WrongLetters,
)
from engine.word_file.sheet import Cell, Label, Wanted

MAX_DEFINITION_LENGTH = 200
UNLABELLED = "default"


@dataclass(frozen=True, slots=True)
class WordFile:
    packs: dict[str, Pack]
    column: Column | None  # where the words came from; None is every cell
    notes: list[Note]
    default_pack: str
    is_headed: bool  # a header says that its words are in that column

    @property
    def words(self) -> dict[str, str]:
        """Every pack's words together, each with its first definition."""
        merged: dict[str, str] = {}
        for pack in self.packs.values():
            for word, definition in pack.definitions.items():
                merged[word] = merged.get(word) or definition
        return merged

    @property
    def spellings(self) -> dict[str, str]:
        return {word: spelling for pack in self.packs.values() for word, spelling in pack.spellings.items()}


class Answers:
    def __init__(self, wanted: Wanted) -> None:
        self.notes: list[Note] = []
        self._wanted = wanted
        self._guiding_packs: dict[str, None] = {}  # those with a word of the guiding length, in order
        self._definitions: dict[str, dict[str, str]] = {}  # by pack, then by word
        self._first_spelling: dict[str, str] = {}  # by word

    @property
    def packs(self) -> dict[str, Pack]:
        return {
            name: Pack(name, words, self._wanted.language, self._spellings(words))
            for name, words in self._definitions.items()
        }

    def _spellings(self, words: Iterable[str]) -> dict[str, str]:
        language = self._wanted.language
        written = {word: self._first_spelling[word] for word in words}
        spelled = {
            word: spelling_of(text, language)
            for word, text in written.items()
            if language.capitalises_nouns or language.folds or not text.isascii()
        }
        return {word: spelling for word, spelling in spelled.items() if spelling != word.lower()}

    @property
    def default_pack(self) -> str | None:
        """None if no word has the guiding length."""
        packs = self._guiding_packs
        return next((name for name in (UNLABELLED, "classic", *packs) if name in packs), None)

    def add(self, row: int, cell: Cell, pack: str = "", definition: str = "") -> None:
        if not cell.can_be_answer:
            self.notes.append(self._why_skipped(row, cell))
            return
        pack, word = _name_of(pack) or UNLABELLED, cell.folded
        if cell.is_word:
            if len(pack) > MAX_NAME_LENGTH:
                raise WordFileError(LongPackName(row, MAX_NAME_LENGTH))
            self._guiding_packs[pack] = None
        self._note_doubts(row, cell)
        words = self._definitions.setdefault(pack[:MAX_NAME_LENGTH].rstrip(), {})
        words[word] = words.get(word) or self._tidy(row, word, definition)

    def _why_skipped(self, row: int, cell: Cell) -> Note:
        language = self._wanted.language
        if language.spells(cell.folded):
            return WrongLength(row, cell.text, len(cell.folded), self._wanted.lengths)
        return WrongLetters(row, cell.text, language.alphabet)

    def _note_doubts(self, row: int, cell: Cell) -> None:
        """Notes what is doubtful about a cell. Outside English, accents are not."""
        word = cell.folded
        earlier = self._first_spelling.setdefault(word, cell.written)
        if earlier != cell.written and _letters(earlier) != _letters(cell.written):
            self.notes.append(Merged(row, cell.text, word, earlier))
        elif self._wanted.language is ENGLISH and not cell.text.isascii() and _letters(cell.text) != word:
            self.notes.append(Respelled(row, cell.text, word))
        elif cell.is_word and cell.label is Label.WORD:
            self.notes.append(TakenAsAnswer(row, cell.text, word))

    def _tidy(self, row: int, word: str, definition: str) -> str:
        definition = " ".join(definition.split())
        if len(definition) > MAX_DEFINITION_LENGTH:
            self.notes.append(DefinitionCut(row, word, MAX_DEFINITION_LENGTH))
        return clip(definition, MAX_DEFINITION_LENGTH)


def _name_of(pack: str) -> str:
    """Gives a pack's name. It is cut first, since a long run of accents takes seconds to normalise."""
    return pack_name(" ".join(pack.split())[: 10 * MAX_NAME_LENGTH])


def _letters(text: str) -> str:
    """A word's letters as they were written, accents included, in capitals."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text))).upper()
