"""The steps from a file's bytes to its packs."""

from collections.abc import Iterator
from dataclasses import replace

from engine.language import Language
from engine.packs import LENGTHS
from engine.rules import Rules
from engine.text import decode
from engine.word_file.answers import Answers, WordFile
from engine.word_file.columns import EVERY_CELL, choose_column, describe_column, likeliest_column
from engine.word_file.faults import AmbiguousColumn, NotText, NoWords, TooLarge, WordFileError, Workbook
from engine.word_file.formats import read_bare_cells, read_sheet
from engine.word_file.header import find_header, is_first_of_answers
from engine.word_file.notes import AboveHeader, Guessed, Note, SkippedColumn, TakenAsHeading
from engine.word_file.room import ANY_SIZE, Room
from engine.word_file.sheet import KEYS_ROW, Label, Row, Sheet, Wanted, cells_of

_MAX_MEGABYTES = 1
MAX_BYTES = _MAX_MEGABYTES * 1_000_000

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_word_file(
    data: bytes,
    rules: Rules,
    *,
    any_length: bool = False,
    column: int | None = None,
    guess_column: bool = False,
    room: Room = ANY_SIZE,
) -> WordFile:
    """The answers in a file, or WordFileError, or OutOfRoom.

    They have the length of `rules`. `any_length` adds the others that stand among them.

    Where several columns could hold them, that is AmbiguousColumn, unless `column` gives an index or
    EVERY_CELL, or `guess_column` allows the likeliest reading, with a note.
    """
    text, usual = text_of(data, rules.language), range(rules.length, rules.length + 1)
    room.require_for(text)
    wanted = Wanted(rules.language, usual, LENGTHS if any_length else usual)
    try:
        return _read_text(text, wanted, column, guess_column, room)
    except WordFileError as error:
        if not (any_length and isinstance(error.fault, NoWords)):
            raise
    return _read_text(text, wanted._replace(guide=LENGTHS), column, guess_column, room)


def _read_text(text: str, wanted: Wanted, column: int | None, guess_column: bool, room: Room) -> WordFile:
    try:
        return _read(read_sheet(text, wanted, room), wanted, column, guess_column)
    except WordFileError:
        # The layout may have been misjudged, and that must not keep a bot from starting.
        sheet = read_bare_cells(text, wanted) if guess_column else []
        if not any(row.has_word for row in sheet):
            raise
        return _noting_the_guess(_collect(sheet, None, wanted, EVERY_CELL))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise WordFileError(TooLarge(_MAX_MEGABYTES))


def text_of(data: bytes, language: Language) -> str:
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise WordFileError(Workbook())
    check_size(len(data))
    text = decode(data, language.code_page)
    if text is None or "\0" in text:
        raise WordFileError(NotText())
    return text


def _read(sheet: Sheet, wanted: Wanted, column: int | None, guess_column: bool) -> WordFile:
    found = find_header(sheet)
    header = found.row if found else None
    body, is_named = _below(header, sheet), column not in (None, EVERY_CELL)
    if column is None:
        try:
            column = choose_column(header, body)
        except AmbiguousColumn as doubt:
            if not guess_column:
                raise
            return _noting_the_guess(_collect(sheet, header, wanted, likeliest_column(doubt.columns, sheet)))
    if found and wanted.guide != wanted.lengths and not is_named and is_first_of_answers(found, body):
        sheet, header = [found.row, *body], None
        if all(cell.can_be_answer for cell in cells_of(sheet)):
            column = EVERY_CELL
    return _collect(sheet, header, wanted, column)


def _below(header: Row | None, sheet: Sheet) -> Sheet:
    """The rows of answers. Files that were joined repeat their header, but a lone WORDS is an answer."""
    if header is None:
        return sheet
    could_be_answer = len(header.cells) == 1 and header.has_word
    return [
        row for row in sheet if row.number > header.number and (could_be_answer or row.cells != header.cells)
    ]


def _collect(sheet: Sheet, header: Row | None, wanted: Wanted, column: int) -> WordFile:
    answers, body, source = Answers(wanted), _below(header, sheet), None
    if column == EVERY_CELL:
        for row in body:
            for cell in row.cells.values():
                answers.add(row.number, cell)
    else:
        filled = [row for row in body if column in row.cells]
        pack = _first_labelled(header, Label.PACK)
        definition = _first_labelled(header, Label.DEFINITION, Label.MEANING)
        for row in filled:
            answers.add(row.number, row.cells[column], row.text(pack), row.text(definition))
        source = describe_column(column, header, [row.cells[column] for row in filled])
    if answers.default_pack is None:
        raise WordFileError(NoWords(wanted.lengths, example=next(iter(answers.notes), None)))
    doubts = _doubts_about(header, sheet, column) if header else ()
    is_headed = header is not None and (header.number == KEYS_ROW or column in header.labelled(Label.WORD))
    return WordFile(answers.packs, source, [*doubts, *answers.notes], answers.default_pack, is_headed)


def _first_labelled(header: Row | None, *labels: Label) -> int | None:
    return next(iter(header.labelled(*labels)), None) if header else None


def _doubts_about(header: Row, sheet: Sheet, column: int) -> Iterator[Note]:
    """What is no answer only because this row was taken as the header."""
    if header.number == KEYS_ROW:
        return
    for row in sheet[: sheet.index(header)]:
        yield from (AboveHeader(row.number, cell.text) for cell in row.cells.values() if cell.can_be_answer)
    headings = {index: cell for index, cell in header.cells.items() if column in (index, EVERY_CELL)}
    for index, cell in header.cells.items():
        if index not in headings and cell.is_word and not cell.label:
            yield SkippedColumn(header.number, cell.text)
    for cell in headings.values():
        if cell.is_word or not cell.label:
            yield TakenAsHeading(header.number, cell.text)


def _noting_the_guess(found: WordFile) -> WordFile:
    return replace(found, notes=[Guessed(found.column), *found.notes], is_headed=False)
