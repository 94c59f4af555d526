"""Draws the Today post."""

from datetime import date
from typing import NamedTuple

from bot.ui import results
from bot.ui.actions import Action
from bot.ui.board import all_boards_button, titled
from bot.ui.cards import DONE, UNDER_WAY
from bot.ui.message import Button, Message
from bot.ui.notices import PLAY_DAILY
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import countdown, divided, lines, small
from bot.ui.text.viewer import Viewer
from engine.board import Puzzle
from engine.puzzle_day import PuzzleDay

SHOW_OWN_COPY = Action("today")


class Day(NamedTuple):
    """A server's day, as far as it has come."""

    date: date
    ends_at: int | None  # None once it has ended
    puzzles: list[PuzzleDay]
    daily: Puzzle | None  # the bot's own, if anyone has finished it


def today_message(day: Day, viewer: Viewer) -> Message:
    card = results.fullest_card(
        lambda most: _text(day, most, viewer), UNDER_WAY if day.ends_at else DONE, viewer
    )
    for_daily = (PLAY_DAILY.button(viewer), all_boards_button(day.daily, viewer)) if day.daily else ()
    return card._replace(
        buttons=(*for_daily, Button(viewer.say("Accessible view"), SHOW_OWN_COPY.on(day.date)))
    )


def _text(day: Day, most_names: int, viewer: Viewer) -> str:
    if day.ends_at:
        title = Text("Today · {day}", day=day.date)
        time_left = viewer.say("The day ends {when}.", when=countdown(day.ends_at))
    else:
        title, time_left = Text("Results · {day}", day=day.date), viewer.say("This day is over.")
    sections = [
        lines(
            results.heading(puzzle, viewer),
            results.scores(puzzle, most_names, viewer),
            results.best_game(puzzle.best, viewer),
            results.server_streak(puzzle, viewer),
        )
        for puzzle in day.puzzles
    ]
    top = lines(titled("☀️", title, viewer), small(time_left))
    return divided(top, *sections or [viewer.say("Nobody has a result.")])
