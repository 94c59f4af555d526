"""The Hint button."""

from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.games.editor import Editor
from bot.ui.actions import HINT
from bot.ui.hints import hint_message
from engine.ids import GameId


class Hints(Cog):
    @handles(HINT)
    async def hint(self, interaction: Interaction, game_id: GameId) -> None:
        caller = caller_of(interaction)
        async with Editor(self.bot.games, caller) as editor:
            board = await editor.own_board(game_id)
            await self.bot.guessing.require_playable(caller, board)
        await respond(interaction, hint_message(board, await self.viewer(interaction)))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Hints(bot))
