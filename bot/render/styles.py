"""Draws marks in the style that their viewer prefers."""

from bot.text.catalogue import Text
from bot.text.markup import Markup, listed
from bot.text.viewer import Viewer
from engine.outcome import Outcome
from engine.preferences import Style
from engine.scoring import ABSENT, MISPLACED, PLACED, Guess, Row

_MARKS = PLACED + MISPLACED + ABSENT
# Discord's black square and minus sign cannot be seen on its dark theme.
_SYMBOLS = {
    Style.STANDARD: str.maketrans(_MARKS, "🟩🟨⬜"),
    Style.CONTRAST: str.maketrans(_MARKS, "🟧🟦⬜"),
    Style.SQUARES: str.maketrans(_MARKS, "🟩🟨⬜"),
    Style.SHAPES: str.maketrans(_MARKS, "✅🔶⚪"),
}
_MARK_NAMES = {PLACED: Text("placed"), MISPLACED: Text("misplaced"), ABSENT: Text("absent")}


def squares(marks: str, viewer: Viewer) -> Markup:
    """Marks without their letters."""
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


def guess_squares(guess: Guess, viewer: Viewer) -> str:
    return " ".join(squares(marks, viewer) for marks in guess.marks)


def row(played: Row, viewer: Viewer) -> str:
    if (tiles := viewer.tiles) and tiles.has(played.word):
        return tiles.draw(played.word, played.marks)
    if viewer.style is Style.SENTENCES:
        letters = (f"{letter} {viewer.show(_MARK_NAMES[mark])}" for letter, mark in zip(*played, strict=True))
        return f"{played.word.capitalize()}: {listed(letters)}."  # a word in capitals may be spelled out
    return f"{played.marks.translate(_SYMBOLS[viewer.style])} `{played.word}`"


def legend_symbol(mark: str, viewer: Viewer) -> str:
    if viewer.style is Style.SENTENCES:
        return f"{viewer.show(_MARK_NAMES[mark]).capitalize()}:"
    return squares(mark, viewer)


def score_text(outcome: Outcome) -> str:
    """Such as 3/6, or X/6 for a loss."""
    return f"{outcome.guesses if outcome.won else 'X'}/{outcome.turns}"
