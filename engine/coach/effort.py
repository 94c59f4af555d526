"""How hard the coach searches. Every limit is a count, so that a position always gets the same advice."""

from typing import NamedTuple

FEW = 16  # answers, for which the search is exact


class Effort(NamedTuple):
    answers: int  # with more than this, guesses are not played out but estimated
    room: int  # bytes for the patterns of a position; the guesses are cut to a shortlist that fits
    first_guesses: int  # how many of the likeliest are played out in a quick pass
    later_guesses: int  # the same, on later turns
    work: int  # for one search, in patterns looked at, and twice as much for FEW; a million take about 2 ms


FOR_REVIEW = Effort(answers=250, room=1_000_000, first_guesses=8, later_guesses=2, work=2_500_000)
# Enough to play openers out against a whole pack, which takes seconds.
FOR_SOLVING = Effort(answers=5000, room=20_000_000, first_guesses=16, later_guesses=8, work=6_000_000_000)
