"""Draws the Today post. It is given no word and no guess, so it can spoil none."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from bot.ui import actions
from bot.ui.board import titled
from bot.ui.cards import DONE, LOST, UNDER_WAY, card
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY_DAILY
from bot.ui.styles import score_text, squares
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, code, countdown, divided, lines, listed, small
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from bot.ui.text.widths import name_beside
from db.games.entrants import Finisher
from engine.ids import PuzzleId

MOST_GRIDS = 3
MOST_NAMES = 30
_MOST_SQUARES = 90  # three of the longest usual games; more would not fit as tiles

Grid = Sequence[tuple[str, ...]]  # each guess's marks


class Day(NamedTuple):
    """A daily, as far as it has come."""

    puzzle_id: PuzzleId
    date: date
    ends_at: int | None  # None once it has ended
    finished: int
    best: Sequence[Finisher]  # the first MOST_NAMES
    grids: Sequence[Grid]  # of the first of those, if they won
    streak: int


def button_ids(puzzle_id: PuzzleId) -> list[str]:
    """No other message has just these, so a post can be found by them."""
    return [PLAY_DAILY.custom_id, actions.SHOW_BOARDS.on(puzzle_id)]


def today_message(day: Day, viewer: Viewer) -> Message:
    play, all_boards = button_ids(day.puzzle_id)
    buttons = (
        Button(viewer.say("Play") if day.ends_at else viewer.say("Play today's"), play, "primary"),
        Button(viewer.say("All boards"), all_boards),
    )
    ended_as = DONE if day.grids else LOST
    frame = card(Message("", buttons), viewer, UNDER_WAY if day.ends_at else ended_as)
    names = shortened((finisher.name for finisher in day.best), viewer)
    games = [_game(*game, day, names, viewer) for game in zip(day.best, _that_fit(day.grids), strict=False)]
    top, footing = divided(_heading(day, viewer), lines(*games)), _footing(day, viewer)

    def naming(most: int) -> Message:
        unnamed = day.finished - most
        more = viewer.count("and {count} more", "and {count} more", unnamed) if unnamed > 0 else None
        others = lines(*_by_score(day.best[len(games) : most], names), more)
        return frame._replace(text=divided(top, others, footing))

    fullest_first = map(naming, range(len(day.best), len(games) - 1, -1))
    return next(message for message in fullest_first if message.fits)


def _heading(day: Day, viewer: Viewer) -> str:
    title = Text("Today · {day}", day=day.date) if day.ends_at else Text("Daily word · {day}", day=day.date)
    finished = viewer.count("{count} player has finished", "{count} players have finished", day.finished)
    return lines(titled("🧩", title, viewer), small(finished))


def _that_fit(grids: Sequence[Grid]) -> Iterator[Grid]:
    room = _MOST_SQUARES
    for grid in grids:
        room -= sum(len(marks) for guess in grid for marks in guess)
        if room >= 0:
            yield grid


def _game(winner: Finisher, grid: Grid, day: Day, names: Mapping[str, Markup], viewer: Viewer) -> str:
    crown = " 👑" if winner.outcome.score == day.best[0].outcome.score else ""
    score = f"{code(score_text(winner.outcome))}{crown} "
    alike = [name for name in names if name[:1] == winner.name[:1]]  # no other could be mistaken for it
    name = name_beside(score, winner.name, alike, viewer) if viewer.tiles else names[winner.name]
    return lines(score + bold(name), *(" ".join(squares(marks, viewer) for marks in guess) for guess in grid))


def _by_score(finishers: Sequence[Finisher], names: Mapping[str, Markup]) -> list[str]:
    return [
        f"{code(score)} {listed(names[finisher.name] for finisher in alike)}"
        for score, alike in groupby(finishers, lambda finisher: score_text(finisher.outcome))
    ]


def _footing(day: Day, viewer: Viewer) -> str:
    streak = viewer.count("Server streak: **{count} day**", "Server streak: **{count} days**", day.streak)
    time_left = (
        viewer.say("Next word {when}", when=countdown(day.ends_at))
        if day.ends_at
        else viewer.say("This day is over.")
    )
    return lines(f"🔥 {streak}" if day.streak else None, small(time_left))
