"""Posts a private game's squares, and gives any game's as text to copy."""

from typing import NamedTuple

from bot.caller import Caller
from bot.play.core import Core
from bot.render.message import Message
from bot.render.notices import PLAY, PLAY_DAILY, Refused
from bot.render.share_text import share_text
from bot.text.catalogue import Text
from bot.text.markup import lines
from bot.text.names import bold_name
from bot.text.viewer import Viewer
from db import games
from engine.board import Board
from engine.ids import GameId

_NEW_WORDLE = PLAY._replace(label=Text("New Wordle"))  # Play would seem to open the game that was shared
_SHARE_ELSEWHERE = Text("You cannot post in this channel. Open the game in another, and share from there.")


class Share(NamedTuple):
    board: Board
    message: Message  # private if it is only to be copied


class Sharing:
    def __init__(self, core: Core) -> None:
        self._core = core

    async def share(self, caller: Caller, game_id: GameId, viewer: Viewer, *, may_post: bool) -> Share:
        """A board that the channel has seen is not posted again. One that it has not is posted once."""
        core = self._core
        async with core.games.edit(caller) as editor:
            board = await core.access.own_board(editor, game_id)
            mode = core.games.mode_of(board.puzzle)
            title = await mode.title(board.puzzle)
            text = share_text(board, title, viewer)
            if not mode.is_hidden_from(board.puzzle, caller):
                return Share(board, Message(text, private=True))
            if not may_post and board.puzzle.day:  # only a daily can be opened again once it is over
                raise Refused(_SHARE_ELSEWHERE)
            if not may_post:
                why = viewer.say("You cannot post in this channel, so here it is to copy.")
                return Share(board, Message(why, private=True, sequel=Message(text, private=True)))
            await core.settings.require_game_channel(caller, private=True)
            if await games.are_squares_posted(core.database, game_id):
                raise Refused(Text("You have shared this game already."))
            await core.database.write(games.mark_squares_posted(game_id))
        invitation = PLAY_DAILY if board.puzzle.day else _NEW_WORDLE
        public = await core.viewers.public(caller)
        post = lines(bold_name(caller.name, public), share_text(board, title, public).replace("*", r"\*"))
        return Share(board, Message(post, (invitation.button(public),)))
