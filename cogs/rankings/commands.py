"""/leaderboard and /stats."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Choices, Cog, handles, named_choices, suggest
from bot.delivery.events import caller_of, name_of
from bot.delivery.replies import respond, revise, update
from bot.ui.message import Message
from bot.ui.text.catalogue import translatable
from cogs.rankings.leaderboard import TURN_PAGE, leaderboard_message
from cogs.rankings.rankings import Rankings
from cogs.rankings.stats import stats_message
from engine.ids import UserId
from engine.ranking import Order, Period, Table

_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
_PERIODS = {
    Period.TODAY: translatable("today"),
    Period.WEEK: translatable("week"),
    Period.MONTH: translatable("month"),
    Period.ALL: translatable("all"),
}
_ORDERS = {
    Order.RATING: translatable("rating"),
    Order.POINTS: translatable("points"),
    Order.STREAK: translatable("streak"),
}


class RankingsCommands(Cog):
    def __init__(self, bot: Guildle, rankings: Rankings) -> None:
        super().__init__(bot)
        self.rankings = rankings

    @app_commands.command(description=translatable("See who leads this server"))
    @app_commands.describe(
        period=translatable("Since when (default: all)"),
        by=translatable("What to rank by (default: rating, or points for nyt)"),
        game=translatable("Which games (default: this server's choice)"),
        hard=translatable("Only games in hard mode"),
        season=translatable("An earlier season (default: this one)"),
    )
    @app_commands.choices(period=named_choices(_PERIODS), by=named_choices(_ORDERS))
    async def leaderboard(
        self,
        interaction: Interaction,
        period: str = "all",
        by: str | None = None,
        game: str | None = None,
        hard: bool = False,
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        ladder = self.rankings.ladders.named(game) if game else (await self.settings_of(interaction)).ladder
        table = Table(Period(period), Order(by) if by else ladder.default_order, ladder, hard)
        await respond(interaction, await self._page(interaction, table, 1, season, private=False))

    @leaderboard.autocomplete("game")
    async def suggest_ladders(self, interaction: Interaction, typed: str) -> Choices:
        scope, season = caller_of(interaction).scope, interaction.namespace.season
        is_a_season = isinstance(season, int) and 0 < season < 2**31  # Discord checks nothing as it is typed
        offered = await self.rankings.ladders.offered_in(scope, season if is_a_season else None)
        return suggest((ladder.value for ladder in offered), typed)

    @handles(TURN_PAGE)
    async def turn_page(
        self,
        interaction: Interaction,
        owner_id: UserId,
        page: int,
        period: Period,
        order: Order,
        game: str,
        hard: bool = False,
        season: int | None = None,
    ) -> None:
        table = Table(period, order, self.rankings.ladders.named(game), hard)
        assert interaction.message
        is_own = interaction.user.id == owner_id
        message = await self._page(
            interaction, table, page, season, private=interaction.message.flags.ephemeral or not is_own
        )
        if is_own:
            await update(interaction, message)
        else:  # a copy of their own, with their own row, so that two readers do not fight over the page
            await respond(interaction, message._replace(private=True))

    async def _page(
        self, interaction: Interaction, table: Table, page: int, season: int | None, *, private: bool
    ) -> Message:
        caller = caller_of(interaction)
        ranking = await self.rankings.leaderboard(caller, table, page, season)
        viewer = await (self.viewer(interaction) if private else self.public_viewer(interaction))
        return leaderboard_message(ranking, caller.user_id, viewer)

    @app_commands.command(description=translatable("See a player's record"))
    @app_commands.describe(player=translatable("Whose record (default: yours)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        who = player or interaction.user
        rankings, viewer = self.rankings, await self.public_viewer(interaction)
        stats = await rankings.stats(caller_of(interaction), UserId(who.id), name_of(who))
        picture = await rankings.picture(stats, viewer) if interaction.app_permissions.attach_files else None
        try:
            await respond(interaction, stats_message(stats, picture, viewer))
        except discord.HTTPException as refusal:  # Discord can bar a server's uploads
            if picture is None or refusal.status not in _REFUSALS:
                raise
            picture = None
            await respond(interaction, stats_message(stats, None, viewer))
        if stats.has_unscored_games:
            show_scores = partial(self._add_skill, interaction, who, with_picture=picture is not None)
            self.bot.dispatch("unscored_games", caller_of(interaction), who.id, show_scores)

    async def _add_skill(
        self, interaction: Interaction, who: discord.User | discord.Member, *, with_picture: bool
    ) -> None:
        """The answer did not wait for the coach, so it is drawn again once the latest games are scored."""
        caller, rankings = caller_of(interaction), self.rankings
        viewer = await self.public_viewer(interaction)
        stats = await rankings.stats(caller, UserId(who.id), name_of(who))
        picture = await rankings.picture(stats, viewer) if with_picture else None
        with suppress(discord.HTTPException):  # it may have been deleted; the next /stats has the scores
            await revise(interaction, stats_message(stats, picture, viewer))
