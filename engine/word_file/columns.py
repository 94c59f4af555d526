"""Decides which of a sheet's columns holds the words."""

from collections import defaultdict
from itertools import dropwhile

from engine.word_file.faults import AmbiguousColumn
from engine.word_file.notes import Column
from engine.word_file.sheet import Cell, Label, Row, Sheet, cells_of, count_words, label_of

EVERY_CELL = -1

_SAMPLE_SIZE = 3


def choose_column(header: Row | None, body: Sheet) -> int:
    """The column of words, or EVERY_CELL. Raises AmbiguousColumn where a person has to say."""
    columns = _by_column(body)
    with_articles = {index for index, cells in columns.items() if any(cell.has_article for cell in cells)}
    with_words = {
        index: cells for index, cells in columns.items() if count_words(cells) or index in with_articles
    }
    if header is None:
        candidates = list(with_words)
        is_vocabulary = with_articles and with_articles != set(candidates)  # such as "der Apfel|apple"
        if len(candidates) < 2 or (not is_vocabulary and _is_grid(body)):
            return EVERY_CELL
    else:
        named = header.labelled(Label.WORD)
        others = set(header.labelled(Label.PACK, Label.DEFINITION, Label.MEANING))
        # "Words" alone in its row may be the title of a grid.
        eligible = named if named and len(header.cells) > 1 else [i for i in with_words if i not in others]
        candidates = [index for index in eligible if index in with_words]
        if len(candidates) < 2:
            return (candidates or named or list(header.cells))[0]
    raise AmbiguousColumn([describe_column(index, header, with_words[index]) for index in candidates])


def likeliest_column(candidates: list[Column], sheet: Sheet) -> int:
    """The best guess for an ambiguous sheet: every cell if nearly all are words, else one column."""
    if _share_of_words(cells_of(sheet)) > 3 / 4:
        return EVERY_CELL
    cells = _by_column(sheet)

    def promise(column: Column) -> tuple[bool, int]:
        mentions_words = Label.WORD in map(label_of, column.heading.split())
        return mentions_words, count_words(cells[column.index])

    return max(candidates, key=promise).index


def describe_column(index: int, header: Row | None, cells: list[Cell]) -> Column:
    words = dict.fromkeys(cell.folded for cell in cells if cell.is_word or cell.has_article)
    return Column(index, header.text(index) if header else "", tuple(words)[:_SAMPLE_SIZE])


def _is_grid(sheet: Sheet) -> bool:
    """Whether words merely fill rows and columns, rather than sit beside facts about them."""
    if sum(row.has_word for row in sheet) == 1:
        return True
    below_titles = list(dropwhile(lambda row: len(row.cells) == 1, sheet)) or sheet
    columns = {index: cells for index, cells in _by_column(below_titles).items() if count_words(cells)}
    first_row = [cell for index, cell in below_titles[0].cells.items() if index in columns]
    return all(_share_of_words(cells) > 1 / 2 for cells in (first_row, *columns.values()))


def _share_of_words(cells: list[Cell]) -> float:
    return count_words(cells) / len(cells) if cells else 0


def _by_column(sheet: Sheet) -> dict[int, list[Cell]]:
    columns = defaultdict(list)
    for row in sheet:
        for index, cell in row.cells.items():
            columns[index].append(cell)
    return dict(sorted(columns.items()))
