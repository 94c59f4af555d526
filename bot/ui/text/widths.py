"""Estimates how wide Discord draws text, to keep a name from wrapping its line on a phone."""

import re
import unicodedata
from collections.abc import Collection

from bot.ui.text.markup import Markup
from bot.ui.text.names import SHORT, shortened
from bot.ui.text.viewer import Viewer

CARD_LINE = 232  # pixels, inside a card on a 360 px phone

_SHORTEST = 4
_FORMATTING = re.compile(r"\\(.)|\*\*")
# In pixels, for bold text, and rounded up.
_WIDTHS = {
    **dict.fromkeys(" .,:;'|!·`ijlI", 5),
    **dict.fromkeys("frt()-", 7),
    **dict.fromkeys("mwMW@%…ЖШЩЮМжшщюмÆŒæœ", 16),
}
_LETTER, _CAPITAL, _IDEOGRAPH, _EMOJI = 10, 12, 17, 24


def width(text: str) -> int:
    return sum(map(_width_of, _FORMATTING.sub(r"\1", text)))


def _width_of(char: str) -> int:
    category = unicodedata.category(char)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return _EMOJI
    if unicodedata.east_asian_width(char) in ("W", "F"):
        return _IDEOGRAPH
    return _WIDTHS.get(char, _CAPITAL if char.isupper() else _LETTER)


def name_beside(rest_of_line: str, name: str, among: Collection[str], viewer: Viewer) -> Markup:
    """Shorten a name until it fits on a card's line, keeping it apart from those that it is `among`."""
    room = CARD_LINE - width(rest_of_line)
    for length in range(SHORT, _SHORTEST - 1, -1):
        label = shortened(among, viewer, length)[name]
        if width(label) <= room:
            break
    return label
