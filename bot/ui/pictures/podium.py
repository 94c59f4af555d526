"""Draws a month's podium: a step for each place, with its players' names above it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.pictures.canvas import CARD_RADIUS, CENTRE, GAP, LABEL_SIZE, TITLE_SIZE, WIDTH, Box, Canvas, Ink
from bot.ui.pictures.design import BACKGROUND, TEXT
from bot.ui.pictures.masks import glyph
from bot.ui.pictures.recap import HEADING, HEADING_SIZE

HEIGHT = 500
RANK_SIZE = 76
STEP_WIDTH = (WIDTH - 4 * GAP) // 3
STEP_HEIGHTS = {1: 260, 2: 205, 3: 160}
COLOURS = {1: 0xF5C33B, 2: 0xC4CAD6, 3: 0xD98F54}
NAME_HEIGHT = 44
MOST_NAMES = 3
_NO_CHARACTER = "\uffff"


class Step(NamedTuple):
    rank: int
    names: Sequence[str]
    figure: str


class PodiumChart(NamedTuple):
    title: str
    steps: Sequence[Step]  # the best first


def draw_podium(chart: PodiumChart) -> bytes:
    canvas, on_background = Canvas(HEIGHT), Ink(TEXT, BACKGROUND)
    canvas.text(chart.title, HEADING, HEADING_SIZE, on_background, CENTRE)
    steps = [*chart.steps[1:2], chart.steps[0], *chart.steps[2:]]  # the winner stands in the middle
    margin = (WIDTH + GAP - len(steps) * (STEP_WIDTH + GAP)) // 2
    for column, (rank, names, figure) in enumerate(steps):
        height, colour = STEP_HEIGHTS[rank], COLOURS[rank]
        step = Box(margin + column * (STEP_WIDTH + GAP), HEIGHT - GAP - height, STEP_WIDTH, height)
        canvas.rounded_box(step, CARD_RADIUS, Ink(colour, BACKGROUND))
        upper, lower = step.inset(GAP).split_top(RANK_SIZE + GAP // 2)
        canvas.text(str(rank), upper, RANK_SIZE, Ink(BACKGROUND, colour), CENTRE)
        canvas.text(figure, lower._replace(height=NAME_HEIGHT), TITLE_SIZE, Ink(BACKGROUND, colour), CENTRE)
        labels = _labels(names)
        for line, label in enumerate(labels):
            top = step.top - GAP // 2 - (len(labels) - line) * NAME_HEIGHT
            canvas.text(label, step._replace(top=top, height=NAME_HEIGHT), LABEL_SIZE, on_background, CENTRE)
    return canvas.png()


def _labels(names: Sequence[str]) -> list[str]:
    """The lines above a step. What the font cannot draw is left out, since the post has the names whole."""
    missing = glyph(_NO_CHARACTER, LABEL_SIZE)
    shown = names if len(names) <= MOST_NAMES else names[: MOST_NAMES - 1]
    labels = ["".join(char for char in name if glyph(char, LABEL_SIZE) != missing).strip() for name in shown]
    return labels if len(shown) == len(names) else [*labels, f"+{len(names) - len(shown)}"]
