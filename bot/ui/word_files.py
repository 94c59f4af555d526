"""Says what was read from a word file, or why it was refused."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from bot.ui.rule_names import letters_of
from bot.ui.text.catalogue import Plural, Text
from engine.text import clip
from engine.word_file import Column, Note, WordFileError, faults, notes

# Short enough that a heading fits a button's label even if every character is escaped.
_EXCERPT_LENGTH = 25


def fault_text(error: WordFileError) -> Text:
    """Says why a file was refused, and how to mend it."""
    match error.fault:
        case faults.Workbook():
            return Text("The file is a workbook: save it as CSV.")
        case faults.NotText():
            return Text("The file is not text: save it as CSV (UTF-8).")
        case faults.TooLarge(megabytes):
            return Text(
                "The file is over the limit of {size} MB: remove some rows or columns.", size=megabytes
            )
        case faults.BrokenCell(row):
            return Text(
                "The file has a stray quotation mark or an oversized cell in row {row}: fix that cell.",
                row=row,
            )
        case faults.LongPackName(row, limit):
            return Plural(
                "The file has a pack name over {count} character in row {row}: shorten it.",
                "The file has a pack name over {count} characters in row {row}: shorten it.",
                limit,
                row=row,
            )
        case faults.NoWords(lengths, example):
            return _no_words(lengths, example)
        case faults.SeveralColumns(columns):
            return Text(
                "The file has words in more than one column, such as {first} ({first_word}) and {second} "
                '({second_word}): put "word" at the top of the answers, and other headings on the rest.',
                first=column_text(columns[0]),
                first_word=columns[0].sample[0],
                second=column_text(columns[1]),
                second_word=columns[1].sample[0],
            )


def note_text(note: Note) -> Text:
    """Says in one line what was done with a row."""
    match note:
        case notes.WrongLength(row, cell, letters, wanted):
            return Plural(
                'row {row}: skipped "{cell}", which has {count} letter, not {wanted}',
                'row {row}: skipped "{cell}", which has {count} letters, not {wanted}',
                letters,
                row=row,
                cell=_excerpt(cell),
                wanted=_span(wanted),
            )
        case notes.WrongLetters(row, cell, ""):
            return Text(
                'row {row}: skipped "{cell}", which is not a word in one alphabet',
                row=row,
                cell=_excerpt(cell),
            )
        case notes.WrongLetters(row, cell, alphabet):
            return Text(
                'row {row}: skipped "{cell}", as a word may use only {letters}',
                row=row,
                cell=_excerpt(cell),
                letters=letters_of(alphabet),
            )
        case notes.AboveHeader(row, cell):
            return Text(
                'row {row}: skipped "{cell}", which is above the header', row=row, cell=_excerpt(cell)
            )
        case notes.SkippedColumn(row, cell):
            return Text(
                'row {row}: took this row as a header, and skipped the column "{cell}"',
                row=row,
                cell=_excerpt(cell),
            )
        case notes.TakenAsHeading(row, cell):
            return Text('row {row}: took "{cell}" as a heading, not an answer', row=row, cell=_excerpt(cell))
        case notes.TakenAsAnswer(row, _, word):
            return Text(
                'row {row}: took "{word}" as an answer; if it is a heading, call it "word"',
                row=row,
                word=word,
            )
        case notes.Respelled(row, cell, word):
            return Text('row {row}: changed "{cell}" to {word}', row=row, cell=_excerpt(cell), word=word)
        case notes.Merged(row, cell, word, earlier):
            return Text(
                'row {row}: merged "{cell}" with "{earlier}", as both are {word}',
                row=row,
                cell=_excerpt(cell),
                earlier=_excerpt(earlier),
                word=word,
            )
        case notes.DefinitionCut(row, word, limit):
            return Plural(
                "row {row}: cut the definition of {word} to {count} character",
                "row {row}: cut the definition of {word} to {count} characters",
                limit,
                row=row,
                word=word,
            )
        case notes.Guessed(column):
            return Text(
                'guessed that the words are in {column}; to be sure, put "word" at the top of their column',
                column=column_text(column),
            )


def column_text(column: Column | None) -> Text:
    """Names the column that words come from, briefly enough for a button's label."""
    if column is None:
        return Text("every cell")
    letter = _column_letter(column.index)
    if column.heading:
        return Text('column {letter}, "{heading}"', letter=letter, heading=_excerpt(column.heading))
    return Text("column {letter}", letter=letter)


def lengths_text(sizes: Iterable[int]) -> Text:
    """Lists the lengths that a pack's words have."""
    lengths = sorted(sizes)
    if len(lengths) == 2 or lengths[-1] - lengths[0] >= len(lengths):
        return Text("{some} or {last} letters", some=", ".join(map(str, lengths[:-1])), last=lengths[-1])
    return Text("{lengths} letters", lengths=_span(lengths))


def _span(lengths: Sequence[int]) -> Text | int:
    return Text("{least} to {most}", least=lengths[0], most=lengths[-1]) if len(lengths) > 1 else lengths[0]


def _no_words(lengths: range, example: Note | None) -> Text:
    words = (
        Text("words of {lengths} letters", lengths=_span(lengths))
        if len(lengths) > 1
        else Text("{length}-letter words", length=lengths[0])
    )
    if example is None:
        return Text("The file has no {words}: put one word in each cell.", words=words)
    return Text(
        "The file has no {words} ({example}): put one word in each cell.",
        words=words,
        example=note_text(example),
    )


def _column_letter(index: int) -> str:
    """Names a column as a spreadsheet does: A to Z, then AA."""
    rounds, place = divmod(index, len(ascii_uppercase))
    return (_column_letter(rounds - 1) if rounds else "") + ascii_uppercase[place]


def _excerpt(cell: str) -> str:
    return "".join(char if char.isprintable() else " " for char in clip(cell, _EXCERPT_LENGTH))
