"""A finished game as text to copy. It holds no letters, and its squares are ones that every app has."""

from bot.render import styles
from bot.text.catalogue import Text
from bot.text.markup import lines
from bot.text.viewer import Viewer
from engine.board import Board


def share_text(board: Board, title: Text, viewer: Viewer) -> str:
    """A day's puzzle goes by its date, and any other by its title. A star stands for hard mode."""
    game, viewer = board.game, viewer.without_tiles()
    heading = f"Guildle {board.puzzle.day or viewer.show(title)} {styles.score_text(game.outcome)}"
    return lines(
        f"{heading}*" if game.hard else heading,
        *(styles.guess_squares(guess, viewer) for guess in game.guesses),
    )
