"""Reads a result that a player pasted from NYT Wordle.

Every repeat in these patterns is bounded and each line is read a fixed number of times, so the time is
linear in the message.
"""

import re
from typing import NamedTuple

from engine.outcome import Outcome
from engine.scoring import ABSENT, MISPLACED, PLACED, is_solution
from engine.tracking.numbers import TURNS, outcome_of
from engine.tracking.skips import Skip

# The second of each pair is the high-contrast colour, or the light theme's.
MARKS = {"🟩": PLACED, "🟧": PLACED, "🟨": MISPLACED, "🟦": MISPLACED, "⬛": ABSENT, "⬜": ABSENT}
SQUARE = f"[{''.join(MARKS)}]"
ROW = re.compile(rf"{SQUARE}{{5}}(?!{SQUARE})")
HEADER = re.compile(
    r"""
    (?P<emphasis> \*{1,3} )? (?<!\w) (?i: wordle ) \s{1,3}
    (?P<number> \d{1,2} [^\w/] \d{3} | \d{1,5} ) \s{1,3}  # in any locale's digits and separator
    (?: [^\w\s]{1,8} \s{1,3} )?  # an emoji, on a round number
    (?P<score> [1-6Xx] ) /6 (?![\w/])
    \\? (?P<stars> \*{0,4} )
    """,
    re.VERBOSE,
)
ARCHIVE_LINE = re.compile(r"\bArchive\b.{1,30}[0-9]{4}")
IGNORED = re.compile(r"\|\||[\ufe0f\u200e\u200f\u061c]")  # spoiler bars, emoji selectors, direction marks
QUOTE_LINE, QUOTE_THE_REST = "> ", ">>> "


class SharedResult(NamedTuple):
    """A result that names its puzzle."""

    puzzle: int
    outcome: Outcome
    hard: bool
    rows: tuple[str, ...]  # each guess's marks; the activity's shares have none


class _Line(NamedTuple):
    text: str
    quoted: bool


def read_paste(text: str) -> SharedResult | Skip | None:
    """Returns the result in a player's message, why it does not count, or None for ordinary chat."""
    if "/6" not in text or "wordle" not in text.lower():
        return None
    lines = _lines(text)
    readings = [
        _read_from(header, lines, index)
        for index, line in enumerate(lines)
        if (header := HEADER.search(line.text))
    ]
    results = {reading for reading in readings if isinstance(reading, SharedResult)}
    if results:
        return results.pop() if len(results) == 1 else Skip.SEVERAL
    if readings:
        return readings[0]
    return Skip.OTHER_GAME if any(ROW.match(line.text) for line in lines) else None


def result_in(header: re.Match[str], rows: tuple[str, ...] = ()) -> SharedResult:
    """Returns the result that a match of `HEADER` gives."""
    puzzle = int("".join(filter(str.isdigit, header["number"])))
    # Stars also end emphasis: two for bold, and one for italics only if one began them.
    stars = len(header["stars"])
    hard = stars % 2 == 1 and stars != len(header["emphasis"] or "")
    return SharedResult(puzzle, outcome_of(header["score"]), hard, rows)


def _lines(text: str) -> list[_Line]:
    """Returns the lines that hold anything, without their spoiler bars, indents and quote marks."""
    lines = []
    rest_is_quoted = False
    for written in IGNORED.sub("", text).splitlines():
        line = written.lstrip()
        rest_is_quoted = rest_is_quoted or line.startswith(QUOTE_THE_REST)
        quoted = rest_is_quoted or line.startswith(QUOTE_LINE)
        if bare := line.lstrip("> ").strip():
            lines.append(_Line(bare, quoted))
    return lines


def _read_from(header: re.Match[str], lines: list[_Line], index: int) -> SharedResult | Skip:
    if lines[index].quoted:
        return Skip.QUOTED
    line_above = lines[index - 1].text if index else ""
    if ARCHIVE_LINE.search(f"{line_above} {header.string[: header.start()]}"):
        return Skip.ARCHIVE
    rows = _grid(lines, index + 1)
    if not rows:
        return Skip.NO_GRID
    result = result_in(header, rows)
    return result if _agrees(rows, result.outcome) else Skip.WRONG_GRID


def _grid(lines: list[_Line], start: int) -> tuple[str, ...]:
    """Returns the rows of squares from line `start` on, and at most one more than a game can have."""
    rows = []
    for line in lines[start : start + TURNS + 1]:
        squares = ROW.match(line.text)
        if not squares or line.quoted:
            break
        rows.append("".join(MARKS[square] for square in squares[0]))
    return tuple(rows)


def _agrees(rows: tuple[str, ...], outcome: Outcome) -> bool:
    solved = [is_solution(row) for row in rows]
    return solved == [False] * (outcome.guesses - 1) + [outcome.won]
