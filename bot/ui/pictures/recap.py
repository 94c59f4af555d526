"""Draws a day's recap: the best game and the average, over the other players' grids."""

from itertools import pairwise
from math import ceil

from bot.ui.pictures.canvas import (
    CARD_RADIUS,
    CENTRE,
    GAP,
    LABEL_SIZE,
    PADDING,
    QUIET_INK,
    TEXT_INK,
    TITLE_SIZE,
    WIDTH,
    Box,
    Canvas,
    Ink,
)
from bot.ui.pictures.design import (
    BACKGROUND,
    CARD,
    FILLS,
    RECAP_PLACES,
    TEXT,
    UNPLAYED,
    Grid,
    Look,
    RecapChart,
    accent_colour,
    grids_left_out,
    mark_looks,
)

UNKNOWN = "?"  # the mark of a square that was played, in a game of which only the score is known

HEADING = Box(GAP + 8, GAP, WIDTH - 2 * GAP - 16, 64)
HEADING_SIZE = 44
FIGURE_SIZE = 76
BEST_CARD = Box(GAP, HEADING.bottom + GAP, 456, 276)
AVERAGE_CARD = BEST_CARD._replace(left=BEST_CARD.right + GAP, width=WIDTH - BEST_CARD.right - 2 * GAP)
BEST_GRID_WIDTH = 200
BORDER = 4

MOST_COLUMNS = (RECAP_PLACES - 1) // 2
SMALL_PADDING = 10
SCORE_HEIGHT = 44
PAIR_WIDTH, PAIR_SCORE_SIZE = 330, 56  # of a grid with its score beside it
TALLEST_GRID = 144
MOST_ROWS = 12  # more would be specks, and slow to draw


def draw_recap(chart: RecapChart) -> bytes:
    """A PNG, as tall as its grids need."""
    players = len(chart.grids) + chart.unread
    left_out = grids_left_out(players)
    best, *others = chart.grids[: players - left_out]
    cards = _lay_out_cards(len(others) + bool(left_out), chart)
    canvas = Canvas([BEST_CARD, *cards][-1].bottom + GAP)
    canvas.text(chart.title, HEADING, HEADING_SIZE, Ink(TEXT, BACKGROUND))
    _draw_best(canvas, best, chart)
    canvas.card(AVERAGE_CARD)
    _draw_figure(canvas, AVERAGE_CARD.inset(GAP), chart.average_title, chart.average, TEXT_INK)
    for card in cards:
        canvas.card(card)
    for grid, card in zip(others, cards, strict=False):
        _draw_other(canvas, card, grid, chart)
    if left_out:
        canvas.text(chart.more, cards[-1].inset(2), TITLE_SIZE, QUIET_INK, CENTRE)
    return canvas.png()


def _lay_out_cards(count: int, chart: RecapChart) -> list[Box]:
    """One or two rows, each sharing out the picture's width."""
    if not count:
        return []
    rows = [count] if count <= MOST_COLUMNS else [ceil(count / 2), count // 2]
    narrowest = (WIDTH - GAP) // rows[0] - GAP
    pitch = _pitch(narrowest - 2 * SMALL_PADDING, TALLEST_GRID, chart)
    height = pitch * _rows_shown(chart) + SCORE_HEIGHT + 2 * SMALL_PADDING
    cards = []
    for row, columns in enumerate(rows):
        top = BEST_CARD.bottom + GAP + row * (height + GAP)
        edges = [GAP + (WIDTH - GAP) * column // columns for column in range(columns + 1)]
        cards += [Box(left, top, next_left - GAP - left, height) for left, next_left in pairwise(edges)]
    return cards


def _draw_best(canvas: Canvas, grid: Grid, chart: RecapChart) -> None:
    accent = accent_colour(chart.high_contrast)
    if chart.best_title:
        canvas.rounded_box(BEST_CARD, CARD_RADIUS, Ink(accent, BACKGROUND))
        canvas.rounded_box(BEST_CARD.inset(BORDER), CARD_RADIUS - BORDER, Ink(CARD, accent))
    else:
        canvas.card(BEST_CARD)
    squares, words = BEST_CARD.inset(PADDING).split_left(BEST_GRID_WIDTH)
    _draw_grid(canvas, squares, grid, chart)
    _, words = words.split_left(GAP)
    _draw_figure(canvas, words, chart.best_title, grid.score, Ink(accent) if chart.best_title else TEXT_INK)


def _draw_other(canvas: Canvas, card: Box, grid: Grid, chart: RecapChart) -> None:
    """The score goes beside the grid in a wide card, and under it in a narrow one."""
    if card.width >= PAIR_WIDTH:
        pair = card._replace(left=card.left + (card.width - PAIR_WIDTH) // 2, width=PAIR_WIDTH).inset(GAP)
        squares, score = pair.split_left(pair.width // 2)
        canvas.text(grid.score, score.inset(SMALL_PADDING), PAIR_SCORE_SIZE, TEXT_INK, CENTRE)
    else:
        inside = card.inset(SMALL_PADDING)._replace(top=card.top + GAP)
        squares, score = inside.split_top(inside.height - SCORE_HEIGHT)
        canvas.text(grid.score, score, LABEL_SIZE, TEXT_INK, CENTRE)
    _draw_grid(canvas, squares, grid, chart)


def _draw_figure(canvas: Canvas, box: Box, title: str, figure: str, ink: Ink) -> None:
    line = box._replace(top=box.top + box.height // 2, height=0)
    canvas.text(title, line._replace(top=line.top - 44), TITLE_SIZE, QUIET_INK, CENTRE)
    canvas.text(figure, line._replace(top=line.top + 26) if title else line, FIGURE_SIZE, ink, CENTRE)


def _rows_shown(chart: RecapChart) -> int:
    return min(chart.turns, MOST_ROWS)


def _pitch(width: int, height: int, chart: RecapChart) -> int:
    """The distance from one square to the next, in the largest grid that fits."""
    return min(width // chart.length, height // _rows_shown(chart))


def _draw_grid(canvas: Canvas, box: Box, grid: Grid, chart: RecapChart) -> None:
    """A board in the middle of the box. A game too long to show whole keeps its last guesses."""
    pitch = _pitch(box.width, box.height, chart)
    gap = max(1, round(pitch / 8))
    turns = _rows_shown(chart)
    left = box.left + (box.width - chart.length * pitch + gap) // 2
    top = box.top + (box.height - turns * pitch + gap) // 2
    inks = {mark: Ink(FILLS[look]) for mark, look in mark_looks(chart.high_contrast).items()}
    inks[UNKNOWN] = Ink(FILLS[Look.EMPTY])
    played = [[inks[mark] for mark in marks] for marks in grid.rows[-turns:]]
    unplayed = [[Ink(UNPLAYED)] * chart.length] * (turns - len(played))
    for row, row_inks in enumerate(played + unplayed):
        for column, ink in enumerate(row_inks):
            outline = max(2, gap) if ink == inks[UNKNOWN] else 0
            canvas.square(left + column * pitch, top + row * pitch, pitch - gap, ink, outline)
