"""Posts a private game's squares, and gives any game's as text to copy."""

from typing import NamedTuple

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.permissions import user_may_post
from bot.delivery.replies import respond, update
from bot.games.editor import Editor
from bot.games.guessing import Shown
from bot.ui import actions
from bot.ui.message import Message
from bot.ui.notices import PLAY, PLAY_DAILY, Refused
from bot.ui.share_text import share_text
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import lines
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from db.games import games
from engine.board import Board
from engine.ids import GameId

_NEW_WORDLE = PLAY._replace(label=Text("New Wordle"))  # Play would seem to open the game that was shared
_SHARE_ELSEWHERE = Text("You cannot post in this channel. Open the game in another, and share from there.")


class Share(NamedTuple):
    board: Board
    message: Message  # private if it is only to be copied


class Sharing(Cog):
    @handles(actions.SHARE)
    async def share(self, interaction: Interaction, game_id: GameId) -> None:
        replies, viewer = self.replies(interaction), await self.viewer(interaction)
        board, message = await self._use_share(
            caller_of(interaction), game_id, viewer, may_post=user_may_post(interaction)
        )
        if message.private:
            await respond(interaction, message)
            return
        try:
            redrawn = await replies.draw(Shown(board))
            await update(interaction, redrawn.with_disabled(actions.SHARE.on(game_id))._replace(sequel=None))
        finally:  # the one share is used up by now
            await replies.announce(message)

    async def _use_share(self, caller: Caller, game_id: GameId, viewer: Viewer, *, may_post: bool) -> Share:
        """A board that the channel has seen is not posted again. One that it has not is posted once."""
        bot = self.bot
        async with Editor(bot.games, caller) as editor:
            board = await editor.own_board(game_id)
            mode = bot.games.mode_of(board.puzzle)
            title = await mode.title(board.puzzle)
            text = share_text(board, title, viewer)
            if not mode.is_hidden_from(board.puzzle, caller):
                return Share(board, Message(text, private=True))
            if not may_post and board.puzzle.day:  # only a daily can be opened again once it is over
                raise Refused(_SHARE_ELSEWHERE)
            if not may_post:
                why = viewer.say("You cannot post in this channel, so here it is to copy.")
                return Share(board, Message(why, private=True, sequel=Message(text, private=True)))
            await bot.settings.require_game_channel(caller, private=True)
            if await games.are_squares_posted(bot.database, game_id):
                raise Refused(Text("You have shared this game already."))
            await bot.database.write(games.mark_squares_posted(game_id))
        invitation = PLAY_DAILY if board.puzzle.day else _NEW_WORDLE
        public = await bot.viewers.public(caller)
        post = lines(bold_name(caller.name, public), share_text(board, title, public).replace("*", r"\*"))
        return Share(board, Message(post, (invitation.button(public),)))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Sharing(bot))
