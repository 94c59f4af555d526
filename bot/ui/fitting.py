"""How much of a game a message has room for, on a phone and within Discord's limits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.ui.text.markup import fits
from bot.ui.text.viewer import Viewer
from engine.rules import Rules

TILES_IN_A_LINE = 10  # of a card, on a phone
_MOST_TILES = 72  # on a board, which leaves a card room for the keyboard
_LONGEST_CARD = 3600  # of Discord's 4,000 characters, which leaves room for a note
_NOTE = " " * 200
_MOST_ELEMENTS = 199  # of markdown. A client draws nothing of a text after them
# What may be an element. It errs towards too many: a flag counts twice, and so does bold.
_ELEMENT = re.compile(
    r"""
      \\.                                            # an escaped symbol, which is not captured
    | ( <[^>\n]*> | ://                              # a tile, a mention, a time or a link
      | `[^`\n]*` | \*+ | __ | ~~ | \|\|             # code, or either end of other formatting
      | ^[-#>] | ^\d+\.                              # a heading, a quote or a list's item
      | [©®\u203c-\u2bff\U0001f000-\U0001faff] )     # an emoji
    """,
    re.VERBOSE | re.MULTILINE,
)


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
    """Whether a message can hold the text, and a note under it."""
    return len(text) <= _LONGEST_CARD if card else fits(text + _NOTE)


def is_drawn_whole(text: str) -> bool:
    """Whether a client draws all of this text, which it does up to a number of markdown elements."""
    return _count_elements(text) <= _MOST_ELEMENTS


def split_to_be_drawn(text: str) -> list[str]:
    """Cuts a text between its lines, into as few parts as a client will draw whole."""
    if is_drawn_whole(text):
        return [text]
    parts: list[list[str]] = [[]]
    room = _MOST_ELEMENTS
    for line in text.split("\n"):
        elements = _count_elements(line)
        if elements > room:
            parts.append([])
            room = _MOST_ELEMENTS
        parts[-1].append(line)
        room -= elements
    return ["\n".join(part) for part in parts if any(part)]


def _count_elements(text: str) -> int:
    return sum(map(bool, _ELEMENT.findall(text)))
