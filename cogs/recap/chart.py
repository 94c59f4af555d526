"""Puts a day's games into the words and figures of the recap's picture, and of its alt text."""

from bot.ui.message import File
from bot.ui.pictures.design import Grid, RecapChart, grids_left_out
from bot.ui.styles import score_text
from bot.ui.text.markup import listed
from bot.ui.text.viewer import Viewer
from cogs.recap.messages import Recap
from engine.text import clip

_ALT_TEXT_LENGTH = 1024


def recap_chart(recap: Recap, viewer: Viewer) -> RecapChart:
    """Of a day that somebody played. With several answers, a guess's marks stand side by side."""
    assert recap.puzzle
    rules, left_out = recap.puzzle.rules, grids_left_out(recap.players_by_score.total())
    return RecapChart(
        title=viewer.say("Daily word · {day}", day=recap.day),
        grids=[
            Grid(["".join(marks) for marks in grid], score_text(finisher.outcome))
            for grid, finisher in zip(recap.grids, recap.finishers, strict=False)
        ],
        length=rules.length * rules.variant.answer_count,
        turns=rules.turns,
        best_title=viewer.say("Best") if recap.best else "",
        average_title=viewer.say("Average"),
        average=viewer.number(recap.average, 2),
        more=f"+{viewer.number(left_out)}",
        unread=left_out,
    )


def recap_picture(png: bytes, chart: RecapChart, viewer: Viewer) -> File:
    alt_text = viewer.say(
        "The day's games as grids of coloured squares, the best first: {scores}. The average is {average}.",
        scores=listed(grid.score for grid in chart.grids),
        average=chart.average,
    )
    return File("recap.png", png, clip(alt_text, _ALT_TEXT_LENGTH))
