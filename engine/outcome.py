"""How a game came out. It is all that a result needs of one."""

from typing import NamedTuple


class Outcome(NamedTuple):
    won: bool
    guesses: int
    turns: int  # how many guesses were allowed

    @property
    def score(self) -> int:
        """What the game adds to an average. Lower is better."""
        return self.guesses if self.won else loss_score(self.turns)

    @property
    def points(self) -> int:
        return loss_score(self.turns) - self.score


def loss_score(turns: int) -> int:
    return turns + 1
