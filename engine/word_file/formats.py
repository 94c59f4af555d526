"""Splits a file's text into cells: JSON, CSV with any common separator, or a list with spaces."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain

from engine.word_file.faults import BrokenCell, WordFileError
from engine.word_file.header import find_header
from engine.word_file.room import ANY_SIZE, Room
from engine.word_file.sheet import (
    KEYS_ROW,
    Label,
    Row,
    Sheet,
    TextRow,
    Wanted,
    cells_of,
    count_words,
    sheet_of,
)

_DELIMITERS = ",;\t|"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SAMPLE_LENGTH = 20_000
_SAMPLE_ROWS = 1_000


def read_sheet(text: str, wanted: Wanted, room: Room = ANY_SIZE) -> Sheet:
    if sheet := _read_json(text, wanted, room):
        return sheet
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(text, delimiter, wanted))
    sheet = sheet_of(_csv_rows(text, delimiter, strict=True), wanted, room)
    return _split_at_spaces(sheet, wanted, room) if _is_spaced_list(sheet, wanted, room) else sheet


def read_bare_cells(text: str, wanted: Wanted) -> Sheet:
    """The last resort: the text as CSV and nothing else. Empty if a header says where the words are."""
    fits = {delimiter: _fit(text, delimiter, wanted, verbatim=True) for delimiter in _DELIMITERS}
    if any(headings for headings, _ in fits.values()):
        return []
    for delimiter in sorted(fits, key=fits.__getitem__, reverse=True):
        with suppress(WordFileError):
            return sheet_of(_csv_rows(text, delimiter, strict=True), wanted, verbatim=True)
    return []


def _fit(text: str, delimiter: str, wanted: Wanted, *, verbatim: bool = False) -> tuple[int, int]:
    """The headings, then words, that a delimiter reveals. csv.Sniffer misjudges single columns and titles."""
    sample = sheet_of(_csv_rows(text[:_SAMPLE_LENGTH], delimiter, strict=False), wanted, verbatim=verbatim)
    header = find_header(sample)
    headings = header.row.labelled(*Label) if header and header.is_certain else []
    return len(headings), sum(cell.is_word for cell in cells_of(sample))


def _csv_rows(text: str, delimiter: str, *, strict: bool) -> Iterator[TextRow]:
    lines = (line[0] for line in _LINE.finditer(text))  # StringIO would copy it at four bytes a letter
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows_read = 0
    try:
        for row in rows:
            rows_read += 1
            yield enumerate(row)
    except csv.Error:
        raise WordFileError(BrokenCell(rows_read + 1)) from None


def _is_spaced_list(sheet: Sheet, wanted: Wanted, room: Room) -> bool:
    """Whether spaces are the separator. They are not in a list with "ice cream" in it, nor in prose."""
    if any(len(row.cells) > 1 for row in sheet):
        return False
    lines = _sample_of(sheet)
    split = _split_at_spaces(lines, wanted, room)
    reveals_words = count_words(cells_of(split)) > 2 * count_words(cells_of(lines))
    return reveals_words and 2 * sum(map(_is_list_line, split)) >= len(split)


def _sample_of(lines: Sheet) -> Sheet:
    """The first lines. They are fewer where they are long, and there is always one."""
    first = lines[:_SAMPLE_ROWS]
    starts = accumulate((len(cell.text) for cell in cells_of(first)), initial=0)
    return [line for line, start in zip(first, starts, strict=False) if start < _SAMPLE_LENGTH]


def _is_list_line(row: Row) -> bool:
    """Numbers and bullets aside, it is one entry, or nearly all words."""
    entries = [cell for cell in row.cells.values() if any(map(str.isalpha, cell.text))]
    return len(entries) == 1 or 4 * sum(cell.is_word for cell in entries) >= 3 * len(entries)


def _split_at_spaces(sheet: Sheet, wanted: Wanted, room: Room) -> Sheet:
    lines = {row.number: cell.text for row in sheet for cell in row.cells.values()}
    numbers = range(1, max(lines, default=0) + 1)
    return sheet_of((enumerate(lines.get(number, "").split()) for number in numbers), wanted, room)


def _read_json(text: str, wanted: Wanted, room: Room) -> Sheet:
    """Empty unless `text` is a JSON list or object with text in it."""
    try:
        records = deque(_records(json.loads(text), room))
    except (ValueError, RecursionError):
        return []
    columns = {key: column for column, key in enumerate(dict.fromkeys(chain.from_iterable(records)))}
    keys = [(column, _json_text(key)) for key, column in columns.items()]
    each_let_go = (records.popleft() for _ in range(len(records)))  # so that its row can take its memory
    rows = ([(columns[key], _json_text(value)) for key, value in record.items()] for record in each_let_go)
    return sheet_of(chain([keys], rows), wanted, room, first_number=KEYS_ROW)


def _records(document: object, room: Room) -> list[dict[object, object]]:
    """A JSON document's rows, each by heading or, where it has none, by position."""
    if isinstance(document, list):
        room.require(rows=len(document))
        return [_record(entry) for entry in document]
    if not isinstance(document, dict):
        return []
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    room.require(rows=max(map(len, lists.values()), default=len(document)))
    if not lists:
        return [{"word": key, "definition": value} for key, value in document.items()]
    records: dict[int, dict[object, object]] = {}
    for key, entries in lists.items():
        for position, entry in enumerate(entries):
            records.setdefault(position, {}).update(entry if isinstance(entry, dict) else {key: entry})
    return list(records.values())


def _record(entry: object) -> dict[object, object]:
    if isinstance(entry, dict):
        return entry
    return dict(enumerate(entry if isinstance(entry, list) else [entry]))


def _json_text(value: object) -> str:
    """Only strings are text, so `false` is no word. Escapes can spell what no database stores."""
    return value.encode(errors="replace").decode().replace("\0", " ") if isinstance(value, str) else ""
