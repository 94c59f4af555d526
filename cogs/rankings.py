"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of, name_of
from bot.delivery.replies import respond, update
from bot.features.rankings.leaderboard import TURN_PAGE, leaderboard_message
from bot.features.rankings.stats import stats_message
from bot.render.message import Message
from bot.text.catalogue import translatable
from cogs.base import Cog, choices, handles
from engine.ids import UserId
from engine.ranking import Ladder, Order, Period, Table


class Rankings(Cog):
    @app_commands.command(description=translatable("See who leads this server"))
    @app_commands.describe(
        period=translatable("Since when (default: all)"),
        by=translatable("What to rank by (default: rating)"),
        game=translatable("Which games (default: all)"),
    )
    @app_commands.choices(period=choices(Period), by=choices(Order), game=choices(Ladder))
    async def leaderboard(
        self, interaction: Interaction, period: str = "all", by: str = "rating", game: str = "all"
    ) -> None:
        await respond(
            interaction, await self._page(interaction, Table(Period(period), Order(by), Ladder(game)), 1)
        )

    @handles(TURN_PAGE)
    async def turn_page(
        self,
        interaction: Interaction,
        owner_id: UserId,
        page: int,
        period: Period,
        order: Order,
        ladder: Ladder,
    ) -> None:
        message = await self._page(interaction, Table(period, order, ladder), page)
        if interaction.user.id == owner_id:
            await update(interaction, message)
        else:  # a copy of their own, with their own row, so that two readers do not fight over the page
            await respond(interaction, message._replace(private=True))

    async def _page(self, interaction: Interaction, table: Table, page: int) -> Message:
        caller = caller_of(interaction)
        ranking = await self.features.rankings.leaderboard(caller, table, page)
        return leaderboard_message(ranking, caller.user_id, await self.viewer(interaction))

    @app_commands.command(description=translatable("See a player's record"))
    @app_commands.describe(player=translatable("Whose record (default: yours)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        who = player or interaction.user
        rankings, viewer = self.features.rankings, await self.viewer(interaction)
        stats = await rankings.stats(caller_of(interaction), UserId(who.id), name_of(who))
        picture = await rankings.picture(stats, viewer) if interaction.app_permissions.attach_files else None
        await respond(interaction, stats_message(stats, picture, viewer))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Rankings(bot))
