"""Looking back on a finished game: the coach's review, and other players' boards."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time, update
from bot.render import actions
from bot.text.catalogue import translatable
from cogs.base import Cog, handles
from engine.ids import GameId, PuzzleId


class Afterwards(Cog):
    @app_commands.command(description=translatable("Have the coach review your last finished game"))
    async def review(self, interaction: Interaction) -> None:
        await self.review_game(interaction)

    @handles(actions.REVIEW)
    async def review_game(self, interaction: Interaction, game_id: GameId | None = None) -> None:
        board = await self.features.coaching.finished_game(caller_of(interaction), game_id)
        await take_time(interaction)  # many may ask at once, and they take turns
        await respond(interaction, await self.features.coaching.review(board, await self.viewer(interaction)))

    @handles(actions.SHOW_BOARDS)
    async def show_boards(
        self, interaction: Interaction, puzzle_id: PuzzleId, page: int | None = None
    ) -> None:
        viewer = await self.viewer(interaction)
        message = await self.features.gallery.page(caller_of(interaction), puzzle_id, page or 1, viewer)
        await (update if page else respond)(interaction, message)


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Afterwards(bot))
