"""Makes the recap's picture of one puzzle, with its alt text."""

from bot.ui.message import File
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.design import Grid, RecapChart, grids_left_out
from bot.ui.pictures.recap import UNKNOWN, draw_recap
from bot.ui.results import puzzle_title
from bot.ui.styles import score_text
from bot.ui.text.markup import dotted, listed
from bot.ui.text.viewer import Viewer
from engine.puzzle_day import Finisher, PuzzleDay
from engine.rules import STANDARD_RULES
from engine.scoring import PLACED


async def recap_picture(puzzle: PuzzleDay, viewer: Viewer) -> File:
    players = len(puzzle.finishers)
    left_out = grids_left_out(players)
    pictured = puzzle.finishers[: players - left_out]
    length = next((len(one.grid[0]) for one in pictured if one.grid), STANDARD_RULES.length)
    chart = RecapChart(
        title=dotted(puzzle_title(puzzle, viewer), viewer.short_date(puzzle.day)),
        grids=[Grid(one.grid or _known_marks(one, length), score_text(one.outcome)) for one in pictured],
        length=length,
        turns=pictured[0].outcome.turns,
        best_title=viewer.say("Best") if puzzle.best else "",
        average_title=viewer.say("Average"),
        average=viewer.number(puzzle.average, 2),
        more=f"+{viewer.number(left_out)}",
        unread=left_out,
    )
    alt_text = viewer.say(
        "{puzzle} as grids of squares, the best first: {scores}. The average is {average}.",
        puzzle=puzzle_title(puzzle, viewer),
        scores=listed(grid.score for grid in chart.grids),
        average=chart.average,
    )
    return File("recap.png", await draw_in_thread(draw_recap, chart), alt_text)


def _known_marks(finisher: Finisher, length: int) -> list[str]:
    """Makes a grid from a score alone, with every square unknown but for a win's last row."""
    won, guesses, _ = finisher.outcome
    return [(PLACED if won and turn == guesses else UNKNOWN) * length for turn in range(1, guesses + 1)]
