"""How much of a game a message has room for, on a phone and within Discord's limits."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.ui.styles import count_emojis
from bot.ui.text.markup import fits
from bot.ui.text.viewer import Viewer
from engine.rules import Rules

MOST_EMOJIS = 190  # Discord draws about 200 in a message, and headings have a few
TILES_IN_A_LINE = 10  # of a card, on a phone
_MOST_TILES = 72  # on a board, which leaves a card room for the keyboard
_LONGEST_CARD = 3600  # of Discord's 4,000 characters, which leaves room for a note
_NOTE = " " * 200


class Layout(NamedTuple):
    is_pictured: bool = False  # so the text leaves out the rows and the letters
    most_rows: int | None = None  # for each answer; the latest are kept


WHOLE, PICTURED = Layout(), Layout(is_pictured=True)


def suits_tiles(rules: Rules) -> bool:
    length = rules.length
    return rules.variant.has_one_answer and length <= TILES_IN_A_LINE and length * rules.turns <= _MOST_TILES


def text_layouts(rules: Rules, viewer: Viewer) -> Iterator[tuple[Viewer, Layout]]:
    """The ways to write a game, fullest first."""
    if viewer.tiles:
        if suits_tiles(rules) and viewer.tiles.has(rules.language.alphabet):
            yield viewer, WHOLE
        viewer = viewer.without_tiles()
    yield viewer, WHOLE
    for most_rows in reversed(range(rules.turns)):
        yield viewer, Layout(most_rows=most_rows)


def has_room(text: str, *, card: bool) -> bool:
    """For the text, and a note under it."""
    is_short = len(text) <= _LONGEST_CARD if card else fits(text + _NOTE)
    has_tiles = "<:" in text  # which run out of characters first
    return is_short and (has_tiles or count_emojis(text) <= MOST_EMOJIS)
