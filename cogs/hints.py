"""The Hint button."""

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.replies import respond
from bot.render.actions import HINT
from bot.render.hints import hint_message
from cogs.base import Cog, handles
from engine.ids import GameId


class Hints(Cog):
    @handles(HINT)
    async def hint(self, interaction: Interaction, game_id: GameId) -> None:
        caller, access = caller_of(interaction), self.core.access
        async with self.core.games.edit(caller) as editor:
            board = await access.own_board(editor, game_id)
            await access.require_playable(caller, board)
        await respond(interaction, hint_message(board, await self.viewer(interaction)))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Hints(bot))
