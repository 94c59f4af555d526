"""Where Discord shows a text, and how much room a translation has there."""

import json
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import Path
from string import Formatter

# Texts that reach a narrow place by a way that the syntax tree does not show. The tour records them.
RECORD = Path(__file__).with_name("seen_places.json")
WHOLE_COMMAND = 8000

# The most that a placeholder holds in a narrow place.
_WIDTHS = {
    **dict.fromkeys(("least", "length", "most", "turn", "turns"), 2),
    **dict.fromkeys(("count", "number"), 7),
    **dict.fromkeys(("month", "weekday", "word"), 12),
    "day": 32,  # a whole date
    "heading": 25,
    "lengths": 22,  # such as "3 to 12 letters"
    "letter": 3,  # of a spreadsheet's column
    "name": 24,  # twelve symbols, which may be emojis
    "place": 78,
}
_WIDTH_IN_A_MESSAGE = 100


class Place(Enum):
    COMMAND_NAME = 32, "the name of a command"
    FORM_TITLE = 45, "the title of a form"
    FORM_LABEL = 45, "a label in a form"
    GAME_TITLE = 76, "the title of a game, on a button"  # " (2)" may follow it there
    BUTTON = 80, "a button"
    DESCRIPTION = 100, "a description in the list of commands"
    MENU_OPTION = 100, "an option in a menu"
    MENU_PLACEHOLDER = 150, "the prompt of a menu"
    MESSAGE = 2000, "a message"
    CARD = 4000, "a card"

    def __init__(self, limit: int, in_words: str) -> None:
        self.limit, self.in_words = limit, in_words

    @property
    def is_narrow(self) -> bool:
        return self.limit < Place.MESSAGE.limit

    def width_of(self, placeholder: str) -> int | None:
        return _WIDTHS.get(placeholder) if self.is_narrow else _WIDTH_IN_A_MESSAGE

    def room_taken_by(self, text: str) -> int:
        """With each placeholder at its widest."""
        parts = Formatter().parse(text)
        return sum(length(words) + ((name and self.width_of(name)) or 0) for words, name, _, _ in parts)


def length(text: str) -> int:
    """Counted in UTF-16, as the bot does, where an emoji takes two."""
    return len(text.encode("utf-16-le")) // 2


def narrowest(places: Iterable[Place]) -> Place:
    return min(places, key=lambda place: (place.limit, place.name))


def read_record() -> dict[str, Place]:
    return {key: Place[name] for key, name in json.loads(RECORD.read_text("utf-8")).items()}


def write_record(places: Mapping[str, Place]) -> None:
    names = {key: place.name for key, place in places.items()}
    RECORD.write_text(f"{json.dumps(names, ensure_ascii=False, indent=2, sort_keys=True)}\n", "utf-8")
