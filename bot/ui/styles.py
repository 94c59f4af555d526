"""Draws marks in the style that their viewer prefers."""

import re

from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, listed
from bot.ui.text.viewer import Viewer
from engine.outcome import Outcome
from engine.preferences import Style
from engine.scoring import ABSENT, MISPLACED, PLACED, Row

_MARKS = PLACED + MISPLACED + ABSENT
# Discord's black square and minus sign cannot be seen on its dark theme.
_SYMBOLS = {
    Style.STANDARD: str.maketrans(_MARKS, "🟩🟨⬜"),
    Style.CONTRAST: str.maketrans(_MARKS, "🟧🟦⬜"),
    Style.SQUARES: str.maketrans(_MARKS, "🟩🟨⬜"),
    Style.SHAPES: str.maketrans(_MARKS, "✅🔶⚪"),
}
BETWEEN_BOARDS = "\u2003"  # an em space, since a usual one hardly shows between squares
_LONGEST_PAIR = 5
# Past Latin, Greek and Cyrillic. No font spaces these evenly, so each stands beside its own mark.
_UNEVEN_LETTER = re.compile("[^\0-\u052f\u1e00-\u1fff]")
_MARK_NAMES = {PLACED: Text("placed"), MISPLACED: Text("misplaced"), ABSENT: Text("absent")}


def squares(marks: str, viewer: Viewer) -> Markup:
    """Draws marks without their letters."""
    if viewer.style is Style.SENTENCES:
        return Markup(f"{listed(_counts(marks, viewer))}.")
    if tiles := viewer.tiles:
        return Markup(tiles.squares(marks))
    return Markup(marks.translate(_SYMBOLS[viewer.style]))


def _counts(marks: str, viewer: Viewer) -> list[Markup]:
    counts = {
        PLACED: viewer.count("{count} placed", "{count} placed", marks.count(PLACED)),
        MISPLACED: viewer.count("{count} misplaced", "{count} misplaced", marks.count(MISPLACED)),
        ABSENT: viewer.count("{count} absent", "{count} absent", marks.count(ABSENT)),
    }
    return [count for mark, count in counts.items() if mark in marks]


def tally(marks: str, viewer: Viewer) -> str:
    """Counts the placed and misplaced letters, where a square for each would be too wide."""
    if viewer.style is Style.SENTENCES:
        return squares(marks, viewer)
    return " ".join(f"{squares(mark, viewer)}{marks.count(mark)}" for mark in (PLACED, MISPLACED))


def boards_abreast(length: int, viewer: Viewer) -> int:
    """How many boards of squares fit across a phone."""
    return 2 if length <= _LONGEST_PAIR and viewer.style is not Style.SENTENCES else 1


def row(played: Row, viewer: Viewer) -> str:
    if (tiles := viewer.tiles) and tiles.has(played.word):
        return tiles.draw(played.word, played.marks)
    if viewer.style is Style.SENTENCES:
        letters = (f"{letter} {viewer.show(_MARK_NAMES[mark])}" for letter, mark in zip(*played, strict=True))
        return f"{played.word.capitalize()}: {listed(letters)}."  # a word in capitals may be spelled out
    symbols = played.marks.translate(_SYMBOLS[viewer.style])
    if _UNEVEN_LETTER.search(played.word):
        return " ".join(symbol + letter for symbol, letter in zip(symbols, played.word, strict=True))
    return f"{symbols} `{played.word}`"


def legend_symbol(mark: str, viewer: Viewer) -> str:
    if viewer.style is Style.SENTENCES:
        return f"{viewer.show(_MARK_NAMES[mark]).capitalize()}:"
    return squares(mark, viewer)


def score_text(outcome: Outcome) -> str:
    """Writes a score, such as 3/6, or X/6 for a loss."""
    return f"{outcome.guesses if outcome.won else 'X'}/{outcome.turns}"
