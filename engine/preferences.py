"""What a player has chosen, for every server."""

from enum import StrEnum
from typing import NamedTuple


class Style(StrEnum):
    STANDARD = "standard"
    CONTRAST = "high-contrast"
    SQUARES = "squares"
    SHAPES = "shapes"
    SENTENCES = "sentences"


class Preferences(NamedTuple):
    style: Style = Style.STANDARD
    hard: bool = False
    chat: bool = True  # whether a word typed in a server's channel can be a guess
    language: str = "en"  # of their DMs: their Discord's, when they last played there or asked for a reminder
    hard_set_by: int = 0  # the event by which they last chose `hard`
