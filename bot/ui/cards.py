"""The frame that boards, reviews, leaderboards, races and recaps share."""

from bot.ui.message import Message
from bot.ui.pictures.design import FILLS, mark_looks
from bot.ui.text.viewer import Viewer
from engine.preferences import Style
from engine.scoring import ABSENT, MISPLACED, PLACED

# A card's bar is green for a win or a result, yellow for what is under way, and grey for a loss.
DONE, UNDER_WAY, LOST = PLACED, MISPLACED, ABSENT


def card(message: Message, viewer: Viewer, state: str = DONE) -> Message:
    """Frames a message as a card. Without tiles it stays plain, and has the whole width of a phone."""
    if viewer.tiles is None:
        return message
    look = mark_looks(viewer.style is Style.CONTRAST)[state]
    return message._replace(accent=FILLS[look])
