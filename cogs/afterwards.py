"""Looking back on a finished game: the coach's review, sharing, and other players' boards."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import user_may_post
from bot.delivery.replies import respond, take_time, update
from bot.features.coach.card import SHARE_REVIEW
from bot.play.verdicts import Shown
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
        caller, coaching = caller_of(interaction), self.features.coaching
        board = await coaching.finished_game(caller, game_id)
        await take_time(interaction)  # many may ask at once, and they take turns
        await respond(interaction, await coaching.review(caller, board, await self.viewer(interaction)))

    @handles(SHARE_REVIEW)
    async def share_review(self, interaction: Interaction, game_id: GameId) -> None:
        caller, coaching = caller_of(interaction), self.features.coaching
        board = await coaching.shareable_game(caller, game_id, may_post=user_may_post(interaction))
        await interaction.response.defer()
        shared = await coaching.share(caller, board, await self.viewer(interaction))
        try:
            await update(interaction, shared.own)
        finally:  # the one share is used up by now
            await self.replies(interaction).announce(shared.public)

    @handles(actions.SHARE)
    async def share(self, interaction: Interaction, game_id: GameId) -> None:
        replies, viewer = self.replies(interaction), await self.viewer(interaction)
        board, message = await self.features.sharing.share(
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

    @handles(actions.SHOW_BOARDS)
    async def show_boards(
        self, interaction: Interaction, puzzle_id: PuzzleId, page: int | None = None
    ) -> None:
        viewer = await self.viewer(interaction)
        message = await self.features.gallery.page(caller_of(interaction), puzzle_id, page or 1, viewer)
        await (update if page else respond)(interaction, message)


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Afterwards(bot))
