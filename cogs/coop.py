"""/coop, and the buttons on its board."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of, chosen_values
from bot.features.coop.messages import JOIN, LEAVE, PLAY_AGAIN
from bot.features.coop.mode import PLAY_ANOTHER
from bot.play.other_games import options_chosen
from bot.text.catalogue import Text, translatable
from cogs.base import HARD, ServerCog, game_options, handles, in_servers, with_game_options
from engine.ids import GameId


class Coop(ServerCog):
    @app_commands.command(description=translatable("Play one board together in this channel"))
    @app_commands.describe(hard=HARD)
    @with_game_options
    @in_servers
    async def coop(
        self,
        interaction: Interaction,
        length: int | None = None,
        variant: str | None = None,
        hard: bool | None = None,
    ) -> None:
        shown = await self.features.coop.start(caller_of(interaction), game_options(length, variant, hard))
        await self.replies(interaction).answer(shown)

    @handles(PLAY_AGAIN)
    async def play_again(self, interaction: Interaction, hard: bool, game_id: GameId | None = None) -> None:
        shown = await self.features.coop.play_again(caller_of(interaction), hard, game_id)
        await self.replies(interaction).answer(shown)

    @handles(PLAY_ANOTHER)
    async def play_another(self, interaction: Interaction) -> None:
        options = options_chosen(chosen_values(interaction))
        await self.replies(interaction).answer(
            await self.features.coop.start(caller_of(interaction), options)
        )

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
