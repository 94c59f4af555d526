"""/coop, and the buttons on its board."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.features.coop.messages import JOIN, LEAVE, PLAY_AGAIN
from bot.text.catalogue import Text, translatable
from cogs.base import HARD, ServerCog, handles, in_servers
from engine.ids import GameId


class Coop(ServerCog):
    @app_commands.command(description=translatable("Play one board together in this channel"))
    @app_commands.describe(hard=HARD)
    @in_servers
    async def coop(self, interaction: Interaction, hard: bool | None = None) -> None:
        await self.replies(interaction).answer(await self.features.coop.start(caller_of(interaction), hard))

    @handles(PLAY_AGAIN)
    async def play_again(self, interaction: Interaction, hard: bool) -> None:
        shown = await self.features.coop.start(caller_of(interaction), hard, again=True)
        await self.replies(interaction).answer(shown)

    @handles(JOIN)
    async def join(self, interaction: Interaction, game_id: GameId) -> None:
        board = await self.features.coop.join(caller_of(interaction), game_id)
        await self.replies(interaction).show_change(board, done=Text("You have joined. Now send your guess."))

    @handles(LEAVE)
    async def leave(self, interaction: Interaction, game_id: GameId) -> None:
        await self.replies(interaction).show_change(
            await self.features.coop.leave(caller_of(interaction), game_id)
        )


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Coop(bot))
