"""How many more messages a channel takes for now, and how to spread them so that no player waits long."""

import math
from enum import Enum
from typing import NamedTuple


class Pace(Enum):
    """The longest wait between two messages, in seconds.

    Discord allows a channel about five in five seconds. Sent all at once, they would leave the next player
    to wait for the rest of that time.
    """

    FEW = 1.67  # three in a row go at once
    CROWD = 1.28  # two do
    THRONG = 1.02  # all are evenly spread, so that each has room for a line a guess


class Allowance(NamedTuple):
    """As Discord last told it."""

    messages: float
    seconds: float  # until it is renewed

    def pause(self, pace: Pace, *, keeping: int = 0) -> float:
        """How long to hold the next message, for `keeping` more to be able to follow it at once."""
        return max(0, self.seconds - pace.value * max(0, self.messages - keeping))

    def pause_for_an_answer(self, pace: Pace, since_the_last: float) -> float:
        """If too few are left for that pace, as when a crowd has just gathered, it spreads them evenly."""
        even_gap = (since_the_last + self.seconds) / (self.messages + 1)
        return max(0, min(self.pause(pace), even_gap - since_the_last))


UNTOLD, RENEWED = Allowance(math.inf, seconds=0), Allowance(5, seconds=5)
