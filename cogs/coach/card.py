"""A review as a Discord message: for its player, or for the channel."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.ui import styles
from bot.ui.actions import Action
from bot.ui.answers import in_capitals
from bot.ui.board import board_card, hard_mode_tag, pack_tag, rules_tag, titled
from bot.ui.clues import tiles_for
from bot.ui.message import Button, Message
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import bold, divided, dotted, lines, small
from bot.ui.text.viewer import Viewer
from cogs.coach.messages import Pen, key_to_scores, outcome, scores, sections
from engine.board import Board
from engine.coach.review import Review

SHARE_REVIEW = Action("sharereview")


def game_name(board: Board, title: Text, usual_pack: str, viewer: Viewer) -> str:
    """It names an unusual pack, since the words that are left are counted in that."""
    puzzle = board.puzzle
    return dotted(
        viewer.show(title),
        rules_tag(puzzle, viewer),
        pack_tag(puzzle, usual_pack, viewer),
        hard_mode_tag(board.game, viewer),
    )


def own_review(review: Review, board: Board, name: str, viewer: Viewer, *, is_shared: bool) -> Message:
    share = Button(viewer.say("Share"), SHARE_REVIEW.on(board.id), disabled=is_shared)
    return with_words(review, board, name, None, viewer)._replace(buttons=(share,), private=True)


def with_words(review: Review, board: Board, name: str, player: str | None, viewer: Viewer) -> Message:
    """The fullest form that Discord takes."""
    spelled = dict(zip(board.game.answers, in_capitals(board.revealed), strict=True))
    review = replace(review, answers=tuple(spelled[answer] for answer in review.answers))
    for message in _forms(review, board, _heading(name, player, viewer), viewer):
        if message.fits:
            break
    return message


def _forms(review: Review, board: Board, heading: str, viewer: Viewer) -> Iterator[Message]:
    game, without_tiles = board.game, viewer.without_tiles()
    if viewer.tiles:
        fullest = viewer if tiles_for(game, viewer) else without_tiles
        for rows_for in (fullest, without_tiles):  # a card has room for more, even without its tiles
            opening, *rest = sections(review, game, _pen(rows_for), viewer)
            yield board_card(Message(divided(lines(heading, opening), *rest)), game, viewer)
    for brief in (False, True):
        parts = sections(review, game, _pen(without_tiles), viewer, brief=brief)
        yield Message(lines(heading, "\n\n".join(parts)))


def without_words(review: Review, board: Board, name: str, player: str, viewer: Viewer) -> Message:
    """For a word that others may still be looking for. A row's figures could tell which word it was."""
    game = board.game
    rows = game.grids[0] if game.rules.variant.has_one_answer else []
    text = divided(
        lines(
            _heading(name, player, viewer),
            outcome(game, viewer),
            scores(review, _pen(viewer), viewer),
            *(styles.squares(row.marks, viewer) for row in rows),
        ),
        lines(*map(small, [*key_to_scores(review, viewer), viewer.say("The words are left out.")])),
    )
    return board_card(Message(text), game, viewer)


def _pen(viewer: Viewer) -> Pen:
    return Pen(partial(styles.row, viewer=viewer), bold, lambda heading: f"💡 {bold(heading)}", small)


def _heading(name: str, player: str | None, viewer: Viewer) -> str:
    return lines(titled("🎓", Text("The coach's review"), viewer), player, small(name))
