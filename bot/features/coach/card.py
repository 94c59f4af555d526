"""A review as a Discord message: for its player, or for the channel."""

from functools import partial

from bot.features.coach.messages import overall, review_text, scores, steps_text, turning_point
from bot.render import styles
from bot.render.actions import Action
from bot.render.board import board_card, titled
from bot.render.message import Button, Message
from bot.text.catalogue import Text
from bot.text.markup import divided, dotted, lines, small
from bot.text.viewer import Viewer
from engine.board import Board
from engine.coach.review import Review

SHARE_REVIEW = Action("sharereview")


def own_review(review: Review, board: Board, title: Text, viewer: Viewer, *, is_shared: bool) -> Message:
    share = Button(viewer.say("Share"), SHARE_REVIEW.on(board.id), disabled=is_shared)
    return with_words(review, board, title, None, viewer)._replace(buttons=(share,), private=True)


def with_words(review: Review, board: Board, title: Text, player: str | None, viewer: Viewer) -> Message:
    heading, draw_row = _heading(board, title, player, viewer), partial(styles.row, viewer=viewer)
    if viewer.tiles:
        summary = lines(overall(review, viewer), *map(draw_row, review.line))
        text = divided(
            lines(heading, steps_text(review, draw_row, small, viewer)),
            summary,
            turning_point(review, viewer),
        )
        if (message := board_card(Message(text), board.game, viewer)).fits:
            return message
        return with_words(review, board, title, player, viewer.without_tiles())
    return Message(lines(heading, review_text(review, draw_row, small, viewer)))


def without_words(review: Review, board: Board, title: Text, player: str, viewer: Viewer) -> Message:
    """For a word that others may still be looking for. A row's figures could tell which word it was."""
    steps = [styles.squares(step.row.marks, viewer) for step in review.steps]
    footer = small(viewer.say("The words are left out."))
    text = divided(
        lines(_heading(board, title, player, viewer), *steps), lines(scores(review, viewer), footer)
    )
    return board_card(Message(text), board.game, viewer)


def _heading(board: Board, title: Text, player: str | None, viewer: Viewer) -> str:
    game = dotted(viewer.show(title), styles.score_text(board.game.outcome))
    return lines(titled("🎓", Text("The coach's review"), viewer), player, small(game))
