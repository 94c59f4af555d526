"""Decides a player's result from the reports of their game: pastes, the activity's and a moderator's."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from engine.ids import UserId
from engine.outcome import Outcome
from engine.tracking.numbers import TURNS

NOBODY = UserId(0)
REMOVED = 0  # the score with which a moderator strikes a result out


class Source(StrEnum):
    """Where a report comes from, with the most detailed first. The values are stored."""

    PASTE = "paste"
    SHARE = "share"
    RECAP = "recap"
    MODERATOR = "moderator"


class Report(NamedTuple):
    """What one message, or a moderator, says of one player's game."""

    puzzle: int
    posted: int  # its message's id, an id for the time of that message's edit, or 0 for a moderator's
    user_id: UserId
    name: str  # the plain name that a recap gave, if it did
    source: Source
    score: int  # 7 is a loss
    hard: bool = False
    squares: str = ""  # each row's marks, with spaces between the rows
    dated: bool = True  # if not, `puzzle` is only near the truth
    open_until: int = 0  # when a recap's line is deleted, if its name is still unmatched
    import_id: int | None = None

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.score <= TURNS, min(self.score, TURNS), TURNS)

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(self.squares.split())

    @property
    def imported(self) -> bool:
        return self.import_id is not None

    @property
    def is_waiting(self) -> bool:
        return self.user_id == NOBODY or not self.dated


def standing(reports: Iterable[Report]) -> dict[tuple[UserId, int], Report]:
    """Returns the report that is each player's result on each puzzle.

    A moderator's word decides. Otherwise the first report from each source is taken, and the worst of those
    counts, so that neither a second paste nor a made-up one improves a score.
    """
    firsts: defaultdict[tuple[UserId, int], dict[Source, Report]] = defaultdict(dict)
    for report in sorted(reports, key=lambda report: (report.posted, report.name)):
        if not report.is_waiting:
            firsts[report.user_id, report.puzzle].setdefault(report.source, report)
    results = {game: _decisive(by_source) for game, by_source in firsts.items()}
    return {game: report for game, report in results.items() if report.score != REMOVED}


def _decisive(by_source: dict[Source, Report]) -> Report:
    if ruling := by_source.get(Source.MODERATOR):
        return ruling
    most_detailed_first = [by_source[source] for source in Source if source in by_source]
    return max(most_detailed_first, key=lambda report: report.score)
