"""How often a Today post is drawn. While it rests, changes gather."""

from collections import deque

from bot.clock import HOUR

# Discord's cap on editing messages over an hour old is said to be three in twenty seconds.
_MOST_IN_A_MINUTE = 3
_MINUTE, _LONGEST_REST = 60, 300
_CROWD = 30  # finishers, after whom one more mostly changes only a count
_FINISHERS_FOR_A_SECONDS_REST = 10


class Pace:
    def __init__(self) -> None:
        self.resting_until = 0
        self.failures = 0  # in a row
        self._drawn_at = deque([0] * _MOST_IN_A_MINUTE, maxlen=_MOST_IN_A_MINUTE)

    def note_drawing(self, finished: int, now: int) -> None:
        """A small group sees each finish at once. A crowd, which takes longer to read, waits for longer."""
        self._drawn_at.append(now)
        if finished <= _CROWD:
            self.resting_until = self._drawn_at[0] + _MINUTE
        else:
            rest = max(_MINUTE, finished // _FINISHERS_FOR_A_SECONDS_REST)
            self.resting_until = now + min(rest, _LONGEST_REST)

    def note_failure(self, now: int) -> None:
        self.resting_until = now + min(_MINUTE * 2**self.failures, HOUR)
        self.failures += 1
