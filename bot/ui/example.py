"""The guess with which the help and the preferences show how a row looks."""

from bot.ui.text.viewer import Viewer
from engine.scoring import Row, score


def example_guess(viewer: Viewer) -> tuple[str, Row]:
    """An answer, and a guess at it."""
    # Translators: LEAVE and LASER are two words of one length. The lines about L, A, E, S and R explain them.
    answer, guess = viewer.say("LEAVE"), viewer.say("LASER")
    return answer, Row(guess, score(guess, answer))
