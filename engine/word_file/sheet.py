"""A file's cells, whatever its format, each with the word or the heading that it could be."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engine.languages import ENGLISH
from engine.rules import Rules

KEYS_ROW = 0  # the number of a row that is made of JSON's keys

_WRAPPING = " '\"‘’“”[]"  # around the words of a list that was copied from a program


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


class Cell(NamedTuple):
    text: str
    folded: str
    is_word: bool
    label: Label | None  # what it would name as a heading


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
    rows: Iterable[TextRow], rules: Rules, *, first_number: int = 1, verbatim: bool = False
) -> Sheet:
    """Quotes and brackets around a cell are dropped, and blank cells too, unless `verbatim`."""

    @cache
    def cell_of(text: str) -> Cell | None:
        folded = rules.language.fold(text).strip("" if verbatim else _WRAPPING)
        is_filled = text if verbatim else folded
        return Cell(text.strip(), folded, rules.fits(folded), label_of(text)) if is_filled else None

    sheet = []
    for number, texts in enumerate(rows, first_number):
        if cells := {column: cell for column, text in texts if (cell := cell_of(text))}:
            sheet.append(Row(number, cells))
    return sheet


def label_of(text: str) -> Label | None:
    """Headings are English, whatever the language of the words."""
    return _LABELS.get(ENGLISH.fold(text).rstrip(":"))


def cells_of(sheet: Sheet) -> list[Cell]:
    return [cell for row in sheet for cell in row.cells.values()]


def count_words(cells: Iterable[Cell]) -> int:
    """Repeats count once, which tells a column of answers from one that says FALSE all the way down."""
    return len({cell.folded for cell in cells if cell.is_word})
