"""One page of a long list."""

from math import ceil
from typing import NamedTuple, Self


class Page(NamedTuple):
    number: int  # from 1
    last: int
    start: int  # how many entries come before it

    @classmethod
    def of(cls, number: int, entries: int, size: int) -> Self:
        """Returns the nearest page that exists."""
        last = max(1, ceil(entries / size))
        number = min(max(1, number), last)
        return cls(number, last, (number - 1) * size)
