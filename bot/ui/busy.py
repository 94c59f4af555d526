"""Answers several players in one message, for a channel that cannot take one each."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.caller import Caller
from bot.ui import actions, styles
from bot.ui.answers import in_capitals
from bot.ui.message import Button, Message
from bot.ui.text.markup import bold, code, dotted, fits, lines, listed
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.ids import UserId
from engine.preferences import Style
from engine.scoring import Row


class Line(NamedTuple):
    """One player's share of a merged message."""

    user_id: UserId
    name: str
    row: str
    state: str
    viewer: Viewer  # in whose language the message is
    boards: str = ""  # under the line, if there are several


def board_line(caller: Caller, board: Board, viewer: Viewer) -> Line:
    game, viewer = board.game, viewer.without_tiles()  # of which a message holds too few
    if game.won:
        state = viewer.say("won in {guesses}", guesses=len(game.guesses))
    elif game.over:
        state = viewer.say("it was {words}", words=bold(listed(in_capitals(board.revealed))))
    else:
        state = viewer.count("{count} left", "{count} left", game.turns_left)
    newest = [grid[-1] for grid in game.grids if grid]
    if len(newest) > 1:
        return Line(
            caller.user_id, caller.name, code(game.words[-1]), state, viewer, _abreast(newest, viewer)
        )
    return Line(caller.user_id, caller.name, styles.row(newest[0], viewer) if newest else "", state, viewer)


def _abreast(rows: list[Row], viewer: Viewer) -> str:
    """Lays out each board's last row as the boards are. A solved board shows its solution."""
    draw_whole = viewer.style is Style.SENTENCES  # whose squares are only counts
    drawn = [styles.row(row, viewer) if draw_whole else styles.squares(row.marks, viewer) for row in rows]
    abreast = styles.boards_abreast(len(rows[0].word), viewer)
    starts = range(0, len(drawn), abreast)
    return lines(*(styles.BETWEEN_BOARDS.join(drawn[first : first + abreast]) for first in starts))


def notice_line(caller: Caller, text: str, viewer: Viewer) -> Line:
    return Line(caller.user_id, caller.name, "", text, viewer)


def merge_what_fits(shares: Sequence[Line]) -> tuple[Message, int]:
    """Merges as many of the first lines as one message can hold, and says how many that is."""

    def is_too_long(count: int) -> bool:
        return not fits(merged(shares[:count]).text, card=True)

    count = len(shares)
    if is_too_long(count):
        count = bisect_left(range(2, count), True, key=is_too_long) + 1
    return merged(shares[:count]), count


def merged(shares: Iterable[Line]) -> Message:
    """Merges all the lines into one message. A player's stand together, in their order."""
    by_player: defaultdict[UserId, list[Line]] = defaultdict(list)
    for line in shares:
        by_player[line.user_id].append(line)
    shown = [line for own in by_player.values() for line in own]
    viewer = shown[-1].viewer
    names = shortened((line.name for line in shown), viewer)
    text = lines(
        *(
            lines(f"{line.row} {dotted(bold(names[line.name]), line.state)}".lstrip(), line.boards)
            for line in shown
        )
    )
    return Message(text, (_my_board(viewer),))


def blocked_by_automod(viewer: Viewer) -> Message:
    text = viewer.say("This server blocked my answer. Press the button to see your board.")
    return Message(text, (_my_board(viewer),))


def answers_were_lost(viewer: Viewer) -> Message:
    text = viewer.say(
        "An answer of mine did not get through, so the words typed since then used no turn. "
        "Press the button to see your board."
    )
    return Message(text, (_my_board(viewer),))


def _my_board(viewer: Viewer) -> Button:
    return Button(viewer.say("My board"), actions.MY_BOARD.on(), "primary")
