"""Works out which puzzle each of the activity's recaps is about.

A recap is posted when the first member opens the next puzzle, in that member's zone, so its time leaves
two or three puzzles possible. But its streak rises by one a day, so all recaps of one streak share a
*base*: the puzzle's number less the streak. The base is settled by the first of these that can:

1. Only one fits the times of them all.
2. Players' own pastes and shares, which have numbers, clearly agree with one.
3. Nearly all were posted on the next day by the server's clock, if it has chosen a time zone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from types import MappingProxyType
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.ids import MessageId
from engine.tracking.numbers import EASTMOST_ZONE, WESTMOST_ZONE, puzzle_at, puzzle_on

DAY = 86400
CLEAR_SUPPORT = 3  # scores also agree by chance, about one time in four
# From this hour, a member to the east is as likely to be on tomorrow's puzzle as anyone to begin today's.
LATE_HOUR = 20
NEARLY_ALL = 0.9


class SeenRecap(NamedTuple):
    message_id: MessageId
    posted_at: int
    streak: int
    # By puzzle: how many of its players pasted or shared the same score for it, less how many another.
    support: Mapping[int, int] = MappingProxyType({})


def possible_puzzles(posted_at: int) -> range:
    """Returns the puzzles that a recap posted then could be about, somewhere on Earth."""
    return range(puzzle_at(posted_at, WESTMOST_ZONE) - 1, puzzle_at(posted_at, EASTMOST_ZONE))


def place_recaps(recaps: Iterable[SeenRecap], zone: str | None) -> dict[MessageId, int | None]:
    """Returns the puzzle of each of a channel's recaps, given in any order, or None while it is doubtful."""
    puzzles: dict[MessageId, int | None] = {}
    in_order = sorted(recaps, key=lambda recap: (recap.posted_at, recap.message_id))
    for run, bases in _runs(in_order):
        base = _settle(run, bases, zone)
        puzzles.update({recap.message_id: None if base is None else base + recap.streak for recap in run})
    return puzzles


def _runs(in_order: list[SeenRecap]) -> Iterator[tuple[list[SeenRecap], set[int]]]:
    """Yields the recaps of each streak, and the bases that fit them all."""
    run: list[SeenRecap] = []
    bases: set[int] = set()
    for recap in in_order:
        own_bases = {puzzle - recap.streak for puzzle in possible_puzzles(recap.posted_at)}
        if run and _follows(run[-1], recap) and bases & own_bases:
            run.append(recap)
            bases &= own_bases
            continue
        if run:
            yield run, bases
        run, bases = [recap], own_bases
    if run:
        yield run, bases


def _follows(earlier: SeenRecap, later: SeenRecap) -> bool:
    """Whether the streak rose as the days went by. After a break it is at least two days short."""
    rise = later.streak - earlier.streak
    return rise >= 0 and abs(later.posted_at - earlier.posted_at - rise * DAY) < DAY


def _settle(run: list[SeenRecap], bases: set[int], zone: str | None) -> int | None:
    if len(bases) == 1:
        return min(bases)
    support = Counter({base: sum(seen.support.get(base + seen.streak, 0) for seen in run) for base in bases})
    (best, most), (_, next_most) = support.most_common(2)
    if most - max(next_most, 0) >= CLEAR_SUPPORT:
        return best
    base = _by_the_clock(run, ZoneInfo(zone)) if zone else None
    return base if base in bases and support[base] > -CLEAR_SUPPORT else None


def _by_the_clock(run: list[SeenRecap], zone: ZoneInfo) -> int | None:
    votes: Counter[int] = Counter()
    for recap in run:
        posted = datetime.fromtimestamp(recap.posted_at, zone)
        if posted.hour < LATE_HOUR:
            votes[puzzle_on(posted.date()) - 1 - recap.streak] += 1
    return next((base for base, count in votes.items() if count >= NEARLY_ALL * votes.total()), None)
