"""Draws the Hint button, and the answer to it."""

from bot.features.hints.definitions import hints_for
from bot.render.actions import Action
from bot.render.message import Button, Message
from bot.render.notices import Refused
from bot.text.catalogue import Text
from bot.text.markup import lines
from bot.text.viewer import Viewer
from engine.board import Board

HINT = Action("hint")


def hint_button(board: Board, viewer: Viewer) -> Button | None:
    return Button(viewer.say("Hint"), HINT.on(board.id)) if hints_for(board) else None


def hint_message(board: Board, viewer: Viewer) -> Message:
    """It is private, since others in a co-op may want no help."""
    hints = hints_for(board)
    if not hints:  # the button is from before the game's pack was changed, or its word was found
        raise Refused(Text("This game has no hint now."))
    if board.game.rules.variant.has_one_answer:
        return Message(viewer.say("Hint: {hint}", hint=hints[1]), private=True)
    each = (viewer.say("Word {number}: {hint}", number=number, hint=hint) for number, hint in hints.items())
    return Message(lines(*each), private=True)
