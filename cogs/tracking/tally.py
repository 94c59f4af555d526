"""What became of the results in some messages."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from engine.ids import MessageId
from engine.tracking.skips import Skip


class Refusal(StrEnum):
    """Why a well-formed result does not count. The values are stored with an import's counts."""

    LATE = "late"  # it was posted or edited more than a day from its puzzle's date
    BARRED = "barred"  # its player has opted out, erased their data or been removed


@dataclass(slots=True)
class Tally:
    added: int = 0
    known: int = 0  # its player had a result on that puzzle already, or a moderator has removed it
    waiting: int = 0  # lines of recaps, for a name or a date
    unknown_names: int = 0  # that had nothing waiting before. An import leaves them to its summary
    skipped: Counter[Skip | Refusal] = field(default_factory=Counter)
    counted: set[MessageId] = field(default_factory=set)  # the messages that have just become a result


class Added(NamedTuple):
    """What one import has added, as things stand."""

    results: int
    players: int
    first_day: date | None
    last_day: date | None
    waiting_names: int
    undated: int  # recaps whose puzzle is doubtful
