"""How pictures look, and what they are drawn from. Importing this does not load Pillow."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from engine.scoring import ABSENT, MISPLACED, PLACED

FONT_FILE = Path(__file__).with_name("Inter-Bold.otf")


class Look(StrEnum):
    PLACED = "placed"
    MISPLACED = "misplaced"
    ABSENT = "absent"
    UNTRIED = "untried"
    PLACED_ORANGE = "placed_orange"
    MISPLACED_BLUE = "misplaced_blue"
    EMPTY = "empty"  # the outline of an unplayed cell


class Tile(NamedTuple):
    letter: str  # "" for a bare square
    look: Look


class TileSizes(NamedTuple):
    """A tile's measures, in pixels."""

    image: int = 128
    margin: int = 5  # Discord leaves no gap between emojis
    radius: int = 22
    rim: int = 6
    outline: int = 9
    font: int = 88
    letter_margin: int = 11


TILE_SIZES = TileSizes()

FILLS: dict[Look, int] = {
    Look.PLACED: 0x18864B,
    Look.MISPLACED: 0xF5C33B,
    Look.ABSENT: 0x5E6472,
    Look.UNTRIED: 0xE6E8EE,
    Look.PLACED_ORANGE: 0xF5793A,
    Look.MISPLACED_BLUE: 0x85C0F9,
    Look.EMPTY: 0x7D8391,
}
# A pale fill would melt into the light theme without a darker edge.
RIMS: dict[Look, int] = {
    Look.MISPLACED: 0xCF9A12,
    Look.UNTRIED: 0x9CA2B0,
    Look.MISPLACED_BLUE: 0x559DE6,
}
LETTER_COLOURS: dict[Look, int] = {
    Look.PLACED: 0xFFFFFF,
    Look.MISPLACED: 0x16171B,
    Look.ABSENT: 0xFFFFFF,
    Look.UNTRIED: 0x16171B,
    Look.PLACED_ORANGE: 0x16171B,
    Look.MISPLACED_BLUE: 0x16171B,
    Look.EMPTY: 0x7D8391,
}

# The charts' own colours.
BACKGROUND = 0x14151A
CARD = 0x22242C
UNPLAYED = 0x363944
TEXT = 0xF4F5F7
QUIET_TEXT = 0xA9AFBD
BRIGHT_GREEN = 0x45D087  # a tile's green is too dark for text and thin lines


def design_fingerprint() -> str:
    """Eight hex digits that change with the tiles' colours, sizes or font, to tell stale emojis by."""
    colours = [(look.value, FILLS[look], RIMS.get(look), LETTER_COLOURS[look]) for look in sorted(Look)]
    design = repr((colours, tuple(TILE_SIZES))).encode() + FONT_FILE.read_bytes()
    return f"{zlib.crc32(design):08x}"


def mark_looks(high_contrast: bool) -> dict[str, Look]:
    """The look of each mark that a letter can score."""
    if high_contrast:
        return {PLACED: Look.PLACED_ORANGE, MISPLACED: Look.MISPLACED_BLUE, ABSENT: Look.ABSENT}
    return {PLACED: Look.PLACED, MISPLACED: Look.MISPLACED, ABSENT: Look.ABSENT}


def accent_colour(high_contrast: bool) -> int:
    """Gives the colour for what a chart wants seen first."""
    return FILLS[Look.PLACED_ORANGE] if high_contrast else BRIGHT_GREEN


class Bar(NamedTuple):
    label: str  # "3", or "X" for the losses
    games: int
    games_label: str  # "1,204"


@dataclass(frozen=True, slots=True)
class DailyCalendar:
    title: str
    won: Mapping[date, bool]  # for each day that was played
    today: date
    month_labels: Sequence[str]  # twelve, from January
    weekday_labels: Sequence[str]  # seven, from Monday


class SkillChart(NamedTuple):
    title: str
    lately: str
    skills: Sequence[int]  # one for each game, oldest first


@dataclass(frozen=True, slots=True)
class StatsChart:
    distribution_title: str
    wins: Sequence[Bar]  # in one guess, in two, and so on to the last turn
    losses: Bar
    average_title: str
    average: str
    # Oldest first. A loss scores one more than the last turn, so the bars' labels also mark the scale.
    scores: Sequence[int]
    calendar: DailyCalendar | None = None
    high_contrast: bool = False
    skill: SkillChart | None = None


class Grid(NamedTuple):
    rows: Sequence[str]  # the marks of each guess, such as "G-Y--"
    score: str  # "3/6"


@dataclass(frozen=True, slots=True)
class RecapChart:
    title: str
    grids: Sequence[Grid]  # at least one, best first
    length: int
    turns: int
    best_title: str  # "" if nobody won, and then no game is set off
    average_title: str
    average: str
    more: str  # "+12", the number being `grids_left_out(players)`; not drawn if that is 0
    high_contrast: bool = False
    unread: int = 0  # how many players' grids are not in `grids`, there being no room for them


class Key(NamedTuple):
    letter: str
    looks: tuple[Look, ...]  # on each board; empty on one that is solved


class BoardsChart(NamedTuple):
    length: int
    boards: Sequence[Sequence[Sequence[Tile]]]  # each has at least one row
    keyboard: Sequence[Sequence[Key]]


CALENDAR_WEEKS = 17
RECAP_PLACES = 13


def grids_left_out(players: int) -> int:
    """How many of a day's grids a recap has no room for. Saying so takes the last place."""
    return 0 if players <= RECAP_PLACES else players - (RECAP_PLACES - 1)
