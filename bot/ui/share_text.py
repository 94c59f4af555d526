"""A finished game as text to copy. It holds no letters, and its squares are ones that every app has."""

from itertools import zip_longest

from bot.ui import clues, styles
from bot.ui.board import rules_tag
from bot.ui.fitting import has_room, is_drawn_whole
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import dotted, lines
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.game import Game

_BLANK = "➖"  # as wide as a square, under a board that was solved before its neighbour


def share_text(board: Board, title: Text, viewer: Viewer) -> str:
    """Writes a game's score and squares. A daily goes by its date, and a star stands for hard mode."""
    game, viewer = board.game, viewer.without_tiles()
    score = styles.score_text(game.outcome) + ("*" if game.hard else "")
    heading = lines(
        f"Guildle {board.puzzle.day or viewer.show(title)} {score}",
        rules_tag(board.puzzle, viewer),
        _turns_taken(game) if len(game.answers) > 1 else None,
    )
    whole = lines(heading, _grids(game, viewer))
    return whole if has_room(whole, card=False) and is_drawn_whole(whole) else heading


def _turns_taken(game: Game) -> str:
    """Lists the turns that each word took, such as 4 · 6 · X · 8."""
    return dotted(*(str(len(grid)) if clues.is_found(grid) else "X" for grid in game.grids))


def _grids(game: Game, viewer: Viewer) -> str:
    grids = [[styles.squares(row.marks, viewer) for row in grid] for grid in game.grids]
    abreast, blank = styles.boards_abreast(game.rules.length, viewer), _BLANK * game.rules.length
    blocks = (
        lines(*map(styles.BETWEEN_BOARDS.join, zip_longest(*grids[first : first + abreast], fillvalue=blank)))
        for first in range(0, len(grids), abreast)
    )
    return "\n\n".join(filter(None, blocks))
