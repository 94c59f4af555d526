"""/review, and the buttons that show and share a review."""

from collections.abc import Awaitable, Callable

from discord import app_commands

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, handles
from bot.delivery.events import caller_of
from bot.delivery.permissions import user_may_post
from bot.delivery.replies import respond, take_time, update
from bot.ui import actions
from bot.ui.text.catalogue import translatable
from cogs.coach.card import SHARE_REVIEW
from cogs.coach.coaching import Coaching
from engine.ids import GameId, UserId


class Coach(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.coaching = Coaching(bot)

    @app_commands.command(description=translatable("Have the coach review your last finished game"))
    async def review(self, interaction: Interaction) -> None:
        await self.review_game(interaction)

    @handles(actions.REVIEW)
    async def review_game(self, interaction: Interaction, game_id: GameId | None = None) -> None:
        caller, coaching = caller_of(interaction), self.coaching
        board = await coaching.finished_game(caller, game_id)
        await take_time(interaction)  # many may ask at once, and they take turns
        await respond(interaction, await coaching.review(caller, board, await self.viewer(interaction)))

    @handles(SHARE_REVIEW)
    async def share_review(self, interaction: Interaction, game_id: GameId) -> None:
        caller, coaching = caller_of(interaction), self.coaching
        board = await coaching.shareable_game(caller, game_id, may_post=user_may_post(interaction))
        await interaction.response.defer()
        shared = await coaching.share(caller, board, await self.viewer(interaction))
        try:
            await update(interaction, shared.own)
        finally:  # the one share is used up by now
            await self.replies(interaction).announce(shared.public)

    @Cog.listener()
    async def on_unscored_games(
        self, caller: Caller, user_id: UserId, show_scores: Callable[[], Awaitable[None]]
    ) -> None:
        """Scores the latest games of a player whose `/stats` lacked them."""
        if await self.coaching.catching_up.score_games_of(user_id, caller):
            await show_scores()
