"""Draws a review as Discord messages: its summary, its details, and a form that spoils nothing."""

from functools import partial

from bot.ui import styles
from bot.ui.board import board_card, titled
from bot.ui.clues import tiles_for
from bot.ui.message import Message
from bot.ui.pictures.design import FILLS, Look
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import bold, divided, lines, small
from bot.ui.text.viewer import Viewer
from cogs.coach import messages
from cogs.coach.messages import Pen
from engine.coach.review import Review
from engine.game import Game


def summary(review: Review, game: Game, name: str, viewer: Viewer, player: str | None = None) -> Message:
    """Draws the lesson, a line for each guess, and the score."""
    pen = _pen(viewer if tiles_for(game, viewer) else viewer.without_tiles())
    text = divided(
        lines(_heading(name, player, viewer), messages.lesson(review, pen, viewer)),
        lines(*(messages.guess_line(step, pen, viewer) for step in review.steps)),
        messages.result(review, game, pen, viewer),
    )
    return _fitted(board_card(Message(text), game, viewer))


def details(review: Review, game: Game, viewer: Viewer) -> Message:
    """Draws each guess's skill and the coach's advice, then the coach's own game and the key."""
    pen = _pen(viewer)._replace(row=lambda row: f"**{row.word}**")
    text = divided(
        lines(*(messages.guess_details(step, pen, viewer) for step in review.steps)),
        messages.own_game_and_key(review, game, pen, viewer),
    )
    return _fitted(board_card(Message(text, private=True), game, viewer))


def without_words(review: Review, game: Game, name: str, viewer: Viewer, player: str) -> Message:
    """Draws only the squares, skill and luck, for a word that others may still be looking for."""
    rows = game.grids[0] if game.rules.variant.has_one_answer else []
    text = divided(
        lines(
            _heading(name, player, viewer),
            messages.outcome(game, viewer),
            messages.scores(review, _pen(viewer), viewer),
            *(styles.squares(row.marks, viewer) for row in rows),
        ),
        small(viewer.say("The words are hidden to avoid spoilers.")),
    )
    return board_card(Message(text), game, viewer)


def _fitted(message: Message) -> Message:
    """Makes a card of a message that is too long, since a card holds twice as much."""
    return message if message.fits else message._replace(accent=FILLS[Look.ABSENT])


def _pen(viewer: Viewer) -> Pen:
    return Pen(partial(styles.row, viewer=viewer), bold, lambda heading: f"💡 {bold(heading)}", small)


def _heading(name: str, player: str | None, viewer: Viewer) -> str:
    return lines(titled("🎓", Text("The coach's review"), viewer), player, small(name))
