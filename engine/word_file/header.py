"""Finds the row that names a sheet's columns."""

from typing import NamedTuple

from engine.word_file.sheet import KEYS_ROW, Label, Row, Sheet


class Header(NamedTuple):
    row: Row
    is_certain: bool  # it names the words' column, and does not merely look like a header


def find_header(sheet: Sheet) -> Header | None:
    if sheet and sheet[0].number == KEYS_ROW:
        return Header(sheet[0], is_certain=True)
    rows_with_words = [position for position, row in enumerate(sheet) if row.has_word]
    if not rows_with_words:
        return None
    first, second = [*rows_with_words, len(sheet)][:2]
    # A list can hold WORDS or "answer" too, so a header has at most one row of words above it, as a title.
    row = _heads_words(sheet[: second + 1], sheet) or _only_labels(sheet[: first + 1])
    if row:
        return Header(row, is_certain=True)
    row = _looks_like_header(sheet[: min(first + 1, rows_with_words[-1])])
    return Header(row, is_certain=False) if row else None


def _heads_words(top: Sheet, sheet: Sheet) -> Row | None:
    """The first row that says "word" above a word."""
    last_word_row = {
        column: row.number for row in sheet for column, cell in row.cells.items() if cell.is_word
    }
    for row in top:
        if any(last_word_row.get(column, 0) > row.number for column in row.labelled(Label.WORD)):
            return row
    return None


def _only_labels(top: Sheet) -> Row | None:
    """A row such as `word,pack` is a header even above no words."""
    labels = (Label.WORD, Label.PACK, Label.DEFINITION)
    return next((r for r in top if r.labelled(Label.WORD) and len(r.labelled(*labels)) == len(r.cells)), None)


def _looks_like_header(top: Sheet) -> Row | None:
    """Of the rows with several cells, the first that names definitions, else the first without a word."""
    wide = [row for row in top if len(row.cells) > 1]
    naming_definitions = [row for row in wide if row.labelled(Label.DEFINITION, Label.MEANING)]
    return next(iter(naming_definitions or [row for row in wide if not row.has_word]), None)


def is_first_of_answers(header: Header, body: Sheet) -> bool:
    """Whether it passed for a header only for the length of its words, as "1,cat" above "2,apple"."""
    if header.is_certain or header.row.labelled(*Label) or not body:
        return False
    return _shape(header.row)[: len(body[0].cells)] == _shape(body[0])


def _shape(row: Row) -> list[tuple[int, bool, bool, bool]]:
    cells = row.cells.items()
    return [
        (column, cell.can_be_answer, cell.text.istitle(), cell.text[:1].isdigit()) for column, cell in cells
    ]
