"""Answers several players in one message, for a channel that cannot take one each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.caller import Caller
from bot.render import actions, styles
from bot.render.message import Button, Message
from bot.text.markup import Markup, bold, dotted, lines, listed
from bot.text.names import shortened
from bot.text.viewer import Viewer
from engine.board import Board
from engine.ids import UserId


class Line(NamedTuple):
    """One player's share of a merged message."""

    user_id: UserId
    name: str
    row: str
    state: str


def board_line(caller: Caller, board: Board, viewer: Viewer) -> Line:
    game, viewer = board.game, viewer.without_tiles()  # of which a message holds too few
    if game.won:
        state = viewer.say("won in {guesses}", guesses=len(game.guesses))
    elif game.over:
        state = viewer.say("it was {words}", words=bold(Markup(listed(game.answers))))
    else:
        state = viewer.count("{count} left", "{count} left", game.turns_left)
    newest = " ".join(styles.row(grid[-1], viewer) for grid in game.grids if grid)
    return Line(caller.user_id, caller.name, newest, state)


def notice_line(caller: Caller, text: str) -> Line:
    return Line(caller.user_id, caller.name, "", text)


def merged(shares: Iterable[Line], viewer: Viewer) -> Message:
    """A player's lines stand together, in their order."""
    by_player: defaultdict[UserId, list[Line]] = defaultdict(list)
    for line in shares:
        by_player[line.user_id].append(line)
    shown = [line for own in by_player.values() for line in own]
    names = shortened((line.name for line in shown), viewer)
    text = lines(*(f"{line.row} {dotted(bold(names[line.name]), line.state)}".lstrip() for line in shown))
    return Message(text, (_my_board(viewer),))


def blocked_by_automod(viewer: Viewer) -> Message:
    text = viewer.say("This server blocked my answer. Press the button to see your board.")
    return Message(text, (_my_board(viewer),))


def _my_board(viewer: Viewer) -> Button:
    return Button(viewer.say("My board"), actions.MY_BOARD.on(), "primary")
