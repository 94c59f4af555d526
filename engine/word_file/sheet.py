"""A file's cells, whatever its format, each with the word or the heading that it could be."""

import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engine.language import Language
from engine.languages import ENGLISH
from engine.spelling import without_article
from engine.word_file.room import ANY_SIZE, Room

KEYS_ROW = 0  # the number of a row that is made of JSON's keys

_WRAPPING = " '\"‘’“”[]"  # around the words of a list that was copied from a program
_LONGEST_FOLDED = 40  # no word or heading is longer, accents and wrapping included


class Label(Enum):
    WORD = auto()
    PACK = auto()
    DEFINITION = auto()
    MEANING = auto()  # stands in for a definition


_LABELS = {
    **dict.fromkeys(("WORD", "WORDS", "ANSWER", "ANSWERS"), Label.WORD),
    **dict.fromkeys(("PACK", "PACKS"), Label.PACK),
    **dict.fromkeys(("DEFINITION", "DEFINITIONS"), Label.DEFINITION),
    **dict.fromkeys(("MEANING", "MEANINGS", "DESCRIPTION", "CLUE", "HINT"), Label.MEANING),
}


class Wanted(NamedTuple):
    """What a reading looks for. Titles and headings are words too, so one length is the surer guide."""

    language: Language
    guide: range  # the lengths of the words that show how the file is laid out
    lengths: range  # of the answers


class Cell(NamedTuple):
    text: str
    written: str  # the text without any article
    folded: str
    is_word: bool  # of the guiding length
    can_be_answer: bool
    label: Label | None  # what it would name as a heading

    @property
    def has_article(self) -> bool:
        return self.can_be_answer and self.written != self.text


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # the filled ones, by column

    @property
    def has_word(self) -> bool:
        return any(cell.is_word for cell in self.cells.values())

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column in self.cells else ""

    def labelled(self, *labels: Label) -> list[int]:
        """The columns that this row would head with one of `labels`, in the order of `labels`."""
        return [column for label in labels for column, cell in self.cells.items() if cell.label is label]


Sheet = list[Row]  # without its empty rows
TextRow = Iterable[tuple[int, str]]  # each text with its column


def sheet_of(
    rows: Iterable[TextRow],
    wanted: Wanted,
    room: Room = ANY_SIZE,
    *,
    first_number: int = 1,
    verbatim: bool = False,
) -> Sheet:
    """Quotes and brackets around a cell are dropped, and blank cells too, unless `verbatim`."""

    @cache
    def cell_of(text: str) -> Cell | None:
        written = without_article(text.strip(), wanted.language)
        folded = _fold(written, wanted.language).strip("" if verbatim else _WRAPPING)
        is_filled = text if verbatim else folded
        label = label_of(text) or _own_label(folded, wanted.language)
        can_be_answer = len(folded) in wanted.lengths and wanted.language.spells(folded)
        # Where any length guides, every heading would pass for a word.
        is_word = can_be_answer and len(folded) in wanted.guide and not (label and len(wanted.guide) > 1)
        return Cell(text.strip(), written, folded, is_word, can_be_answer, label) if is_filled else None

    sheet: Sheet = []
    filled = 0
    for number, texts in enumerate(rows, first_number):
        cells = {}
        for column, text in texts:
            if cell := cell_of(text):
                cells[column], filled = cell, filled + 1
                room.require(rows=len(sheet) + 1, cells=filled)
        if cells:
            sheet.append(Row(number, cells))
    return sheet


def _fold(text: str, language: Language) -> str:
    """Long text stays as it is: a run of accents takes seconds to fold, and a ligature becomes 18 letters."""
    text = text.strip()
    is_long = len(text) > _LONGEST_FOLDED or len(unicodedata.normalize("NFKC", text)) > _LONGEST_FOLDED
    return text if is_long and not text.isascii() else language.fold(text)


def label_of(text: str) -> Label | None:
    """English headings count in every language."""
    return _LABELS.get(_fold(text, ENGLISH).rstrip(":"))


def _own_label(folded: str, language: Language) -> Label | None:
    return _LABELS.get(language.headings.get(folded.rstrip(":"), ""))


def cells_of(sheet: Sheet) -> list[Cell]:
    return [cell for row in sheet for cell in row.cells.values()]


def count_words(cells: Iterable[Cell]) -> int:
    """Repeats count once, which tells a column of answers from one that says FALSE all the way down."""
    return len({cell.folded for cell in cells if cell.is_word})
