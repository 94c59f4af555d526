"""What the coach knows of a guess before its squares are seen."""

from typing import NamedTuple


class Outlook(NamedTuple):
    """How a game goes after a guess, if it is played well from there. The lower of two is the better."""

    losing: float  # the chance of running out of turns
    guesses: float  # how many to expect, with this one; a loss counts one more than the turns left


class Advice(NamedTuple):
    word: str
    outlook: Outlook


class Division(NamedTuple):
    """How a guess sorts the answers into groups, one for each pattern of squares."""

    sizes: tuple[int, ...]  # largest first
    can_win: bool  # whether the guess is one of the answers, and so a group of one

    @property
    def groups(self) -> int:
        return len(self.sizes)

    @property
    def largest(self) -> int:
        return self.sizes[0]

    @property
    def usually_left(self) -> int:
        """The size of the group that the answer is in, on average."""
        return round(sum(size * size for size in self.sizes) / sum(self.sizes))
