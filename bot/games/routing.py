"""Which game a word is meant for, when no reply, button or form names one.

A word goes to the open game that the player last turned to, and a typed word only to a public game in its
channel. Games of another length than the word's are left out. Where there is real doubt, the player is asked.
"""

from itertools import takewhile
from typing import NamedTuple

from bot.caller import Caller
from bot.games.editor import Editor
from bot.games.games import Games
from bot.games.live_boards import LiveBoards
from bot.games.roster import IDLE_SECONDS
from db.database import RepeatedEvent
from db.games.live_boards import LiveBoard
from db.games.seats import Seat
from engine.board import Board


class Candidate(NamedTuple):
    """One of the caller's games, as it stands to the place where they are."""

    board: Board
    seat: Seat
    is_open: bool
    is_playable: bool  # it is open, and can be played from this channel
    is_hidden: bool  # it must be kept out of this chat
    is_here: bool  # its board was last shown in this channel
    has_just_left: bool  # it has moved to another, but its last board here is still in sight
    is_idle: bool
    shown_by: int  # the id of its newest board or, if that is not known, of its last event

    @property
    def is_in_this_chat(self) -> bool:
        return self.is_open and self.is_here and not self.is_hidden


class Route(NamedTuple):
    game: Candidate
    is_doubtful: bool
    others: list[Candidate]  # to offer beside it, if the player is asked

    @property
    def choices(self) -> list[Board]:
        return [game.board for game in (self.game, *self.others)]

    @property
    def may_be_secret(self) -> bool:
        """Whether the word may be meant for a private game, and so must not be repeated in public."""
        return self.is_doubtful and any(game.is_hidden for game in (self.game, *self.others))


async def candidates_of(editor: Editor, games: Games, live_boards: LiveBoards) -> list[Candidate]:
    """The caller's games, with the one that they last turned to first."""
    caller, candidates = editor.caller, []
    for seat in editor.seats:
        board = await games.look_as_of(seat.game_id, caller.now)
        if board is None or caller.user_id not in board.players:
            continue
        if caller.event_id in board.events:
            raise RepeatedEvent
        mode, live = games.mode_of(board.puzzle), live_boards.newest(board.id)
        is_open, is_here = board.is_open(caller.now), caller.in_dm or seat.channel_id == caller.channel_id
        candidate = Candidate(
            board=board,
            seat=seat,
            is_open=is_open,
            is_playable=is_open and mode.wrong_place(caller, board) is None,
            is_hidden=mode.is_hidden_from(board.puzzle, caller),
            is_here=is_here,
            has_just_left=not is_here and live_boards.has_just_left(board.id, caller.channel_id),
            is_idle=caller.now - max(seat.chosen_at, board.guessed_at) >= IDLE_SECONDS,
            shown_by=_shown_by(board, seat, live),
        )
        candidates.append(candidate)
    return candidates


def _shown_by(board: Board, seat: Seat, live: LiveBoard | None) -> int:
    if live is None:
        return max(seat.chosen_by, board.last_event)
    is_behind = live.rows not in (None, len(board.game.guesses))  # a crash has lost the newer one
    return max(live.message_id, board.last_event) if is_behind else live.message_id


def that_fit(candidates: list[Candidate], text: str) -> list[Candidate]:
    """The games of the word's length and alphabet."""
    return [game for game in candidates if game.board.game.rules.may_be_meant_by(text)]


def likely_meant(candidates: list[Candidate], text: str) -> list[Candidate]:
    """For a word that is sent to the bot. If it fits no open game it is a slip, which any may explain."""
    fitting = that_fit(candidates, text)
    return fitting if any(game.is_open for game in fitting) else candidates


def route_typed_word(candidates: list[Candidate], caller: Caller) -> Route | None:
    """None if the caller has no public game in this channel, or their latest there takes any letters."""
    reached = [game for game in candidates if game.is_in_this_chat]
    reached = reached or [game for game in candidates if game.is_playable and game.has_just_left]
    if not reached or reached[0].board.puzzle.any_letters:
        return None
    game = reached[0]
    private = [other for other in candidates if other.is_playable and other.is_hidden]
    more_recent = takewhile(lambda other: other is not game, candidates)
    is_doubtful = (
        any(other.is_playable and other.is_hidden for other in more_recent)
        or _has_newer_board_below(game, candidates)
        or game.has_just_left
        or (game.is_idle and not caller.in_dm)  # nothing else is said in a DM, so a pause changes nothing
    )
    return Route(game, is_doubtful, [*reached[1:], *private])


def route_command(candidates: list[Candidate]) -> Route | None:
    """For a word that is certainly a guess. None if the caller has no open game that can be played here."""
    playable = [game for game in candidates if game.is_playable]
    if not playable:
        return None
    game, *others = playable
    latest = candidates[0]
    if not latest.is_open or (game.is_idle and others):
        is_doubtful = True
    elif game.is_in_this_chat:
        is_doubtful = _has_newer_board_below(game, candidates)
    elif game is latest and game.is_hidden:
        is_doubtful = False
    else:  # it is public and in another channel, or the latest game is out of reach
        is_doubtful = game is not latest or any(other.is_in_this_chat for other in others)
    return Route(game, is_doubtful, others)


def route_sent_word(candidates: list[Candidate], text: str) -> Route | None:
    """Likewise, among the games that the word fits."""
    route = route_command(likely_meant(candidates, text))
    if route and route.game.is_idle and route.game is not candidates[0]:
        return route._replace(is_doubtful=True)  # a slip in today's game must not wake a forgotten one
    return route


def _has_newer_board_below(game: Candidate, candidates: list[Candidate]) -> bool:
    """Of another public game of the caller's in this channel, open or just finished."""
    return any(
        other.is_here and not other.is_hidden and other.shown_by > game.shown_by for other in candidates
    )
