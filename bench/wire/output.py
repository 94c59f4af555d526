"""What the bot shows."""

import time
from dataclasses import dataclass, field
from functools import cached_property

from bench.wire import payloads as p
from bench.wire.emojis import has_tiles, without_tiles
from bench.wire.payloads import Json

_MARKS = {"🟩": "G", "🟨": "Y", "⬜": "-"}
_BUTTON = 2


@dataclass
class Output:
    """One thing that the bot showed in a channel."""

    kind: str  # message, edit, modal or choices
    body: Json
    message: Json = field(default_factory=dict)
    files: list[bytes] = field(default_factory=list)
    answers: str | None = None  # the id of the interaction, if it came by way of one
    at: float = field(default_factory=time.perf_counter)

    @cached_property
    def text(self) -> str:
        """The visible text, with any tiles read as squares and words."""
        return without_tiles(p.visible_text(self.message or self.body))

    @property
    def has_tiles(self) -> bool:
        return has_tiles(p.visible_text(self.message or self.body))

    @property
    def is_card(self) -> bool:
        return p.is_card(self.message)

    @property
    def buttons(self) -> list[str]:
        return [part["label"] for part in p.walk(self.message.get("components")) if part["type"] == _BUTTON]

    @property
    def private(self) -> bool:
        return bool(self.message.get("flags", 0) & p.EPHEMERAL)

    @property
    def rows(self) -> list[str]:
        """Each line's squares, where it has five: G placed, Y misplaced, - absent."""
        lines = ("".join(_MARKS.get(char, "") for char in line) for line in self.text.splitlines())
        return [line for line in lines if len(line) == 5]
