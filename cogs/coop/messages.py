"""Draws a co-op. Its board is the same for all of its players, whoever made the move."""

from collections.abc import Container, Mapping

from bot.ui import board as draw
from bot.ui import clues
from bot.ui.actions import Action
from bot.ui.answers import announce_answers
from bot.ui.fitting import WHOLE, Layout
from bot.ui.hints import hint_buttons
from bot.ui.message import Button, Message
from bot.ui.notices import Offer, Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, divided, lines, listed, small
from bot.ui.text.names import BRIEF, shortened
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.ids import GameId, UserId

JOIN, LEAVE, PLAY_AGAIN = Action("join"), Action("leave"), Action("coop")
TITLE = Text("Co-op")
_LONGEST_SIGNED = 6  # letters; a longer row leaves a name no room on a phone


def coop_board(
    board: Board,
    names: Mapping[UserId, str],
    usual_pack: str,
    how_to_guess: str | None,
    viewer: Viewer,
    layout: Layout = WHOLE,
) -> Message:
    game = board.game
    labels = shortened(names.values(), viewer, BRIEF)
    named = dict.fromkeys(filter(None, board.authors)) if game.over else board.players
    crew = listed(labels[names[user_id]] for user_id in named if user_id in names)
    heading = lines(
        draw.titled(
            "🤝",
            TITLE,
            viewer,
            draw.hard_mode_tag(game, viewer),
            draw.pack_tag(board.puzzle, usual_pack, viewer),
        ),
        draw.rules_line(board.puzzle, viewer),
        _crew_line(crew, viewer, is_over=game.over),
    )
    signatures = [labels[names[author]] if author and author in names else "" for author in board.authors]
    if not layout.is_pictured and game.rules.length <= _LONGEST_SIGNED:
        rows = clues.grid(game, viewer, signatures, layout)
    else:
        rows = clues.grid(game, viewer, layout=layout)
        if signatures and signatures[-1]:
            rows.append(small(viewer.say("Last guess: {name}", name=Markup(signatures[-1]))))
    if game.over:
        text = divided(lines(heading, *rows), draw.ending(board, viewer, alone=False))
        return draw.board_card(Message(text, _buttons_after(board, viewer)), game, viewer)
    hint = small(how_to_guess or viewer.say("Press Join, then type a word."))
    buttons = (
        draw.guess_button(board, viewer),
        Button(viewer.say("Join"), JOIN.on(board.id)),
        Button(viewer.say("Leave"), LEAVE.on(board.id)),
        *hint_buttons(board, viewer),
    )
    text = divided(lines(heading, *rows), lines(draw.progress(game, viewer, layout), hint))
    return draw.board_card(Message(text, buttons), game, viewer)


def _crew_line(crew: str, viewer: Viewer, *, is_over: bool) -> str | None:
    if is_over:
        return small(viewer.say("Played by {names}", names=crew)) if crew else None
    return small(viewer.say("Playing: {names}", names=crew) if crew else viewer.say("Nobody is playing."))


def timed_out(board: Board, blocked: Container[str], viewer: Viewer) -> Message:
    text = lines(viewer.say("The co-op timed out."), announce_answers(board.revealed, blocked, viewer))
    return draw.board_card(Message(text, _buttons_after(board, viewer)), board.game, viewer)


def join_first(game_id: GameId) -> Refused:
    return Refused(
        Text("To guess in this channel's co-op, press Join."),
        Offer(Text("Join"), JOIN.on(game_id), "primary"),
    )


def _buttons_after(board: Board, viewer: Viewer) -> tuple[Button, ...]:
    again = Button(viewer.say("Play again"), PLAY_AGAIN.on(board.game.hard, board.id), "primary")
    return again, *draw.review_buttons(board, viewer), draw.share_button(board, viewer)
