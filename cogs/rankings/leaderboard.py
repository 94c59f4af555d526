"""/leaderboard, with its pages and menus."""

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Choices, Cog, handles, named_choices, suggest
from bot.delivery.events import caller_of, chosen_values
from bot.delivery.replies import respond, update
from bot.state.leaderboards import Leaderboards, main_games
from bot.ui.message import Message
from bot.ui.notices import Refused
from bot.ui.standings import SHOW_LEADERBOARD
from bot.ui.text.catalogue import Text, translatable
from cogs.rankings.leaderboard_message import PICK_GAME, PICK_PERIOD, TURN_PAGE, Ranking, leaderboard_message
from db.results.leaderboard import has_results, side_ladders_played, unranked_players, with_names
from engine.ids import UserId
from engine.paging import Page
from engine.ranking import AnyLadder, Ladder, Order, Period, SideLadder, Table, ladder_named
from engine.settings import ScopeSettings

PAGE_SIZE = 10
_PERIODS = {
    Period.TODAY: translatable("today"),
    Period.WEEK: translatable("week"),
    Period.LAST_WEEK: translatable("last week"),
    Period.MONTH: translatable("month"),
    Period.LAST_MONTH: translatable("last month"),
    Period.ALL: translatable("all"),
}
_ORDERS = {
    Order.RATING: translatable("rating"),
    Order.POINTS: translatable("points"),
    Order.STREAK: translatable("streak"),
}


class LeaderboardCommand(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.leaderboards = Leaderboards(bot.database, bot.streaks, bot.words.rules)

    @app_commands.command(description=translatable("See who leads this server"))
    @app_commands.describe(
        period=translatable("Which days (default: all)"),
        by=translatable("What to rank by (default: rating, or points for NYT Wordle)"),
        game=translatable("Which games (default: this server's main game)"),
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
        settings = await self.settings_of(interaction)
        in_season = None if Period(period).is_over else season or settings.season
        ladder = self._ladder_named(game) if game else await self._default_ladder(settings, in_season)
        table = Table(Period(period), Order(by) if by else ladder.default_order, ladder, hard)
        await respond(interaction, await self._page(interaction, table, 1, season, private=False))

    @leaderboard.autocomplete("game")
    async def suggest_games(self, interaction: Interaction, typed: str) -> Choices:
        settings, season = await self.settings_of(interaction), interaction.namespace.season
        is_a_season = isinstance(season, int) and 0 < season < 2**31  # Discord checks nothing as it is typed
        season = season if is_a_season else settings.season
        side_ladders = await side_ladders_played(self.bot.database, settings.scope, season)
        return suggest((ladder.value for ladder in (*Ladder, *side_ladders)), typed)

    @handles(SHOW_LEADERBOARD)
    async def show_privately(self, interaction: Interaction, post: str) -> None:
        settings = await self.settings_of(interaction)
        table = Table.usual(await self._default_ladder(settings, settings.season))
        await respond(interaction, await self._page(interaction, table, 1, None, private=True))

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
        table = Table(period, order, self._ladder_named(game), hard)
        await self._show(interaction, table, page, season, may_change=interaction.user.id == owner_id)

    @handles(PICK_GAME)
    async def pick_game(
        self,
        interaction: Interaction,
        period: Period,
        order: Order,
        game: str,
        hard: bool,
        season: int | None = None,
    ) -> None:
        ladder = self._ladder_named(chosen_values(interaction)[0])
        if order is self._ladder_named(game).default_order:
            order = ladder.default_order
        hard = hard and self.leaderboards.rules_on(ladder).variant.takes_hard_mode
        await self._show(interaction, Table(period, order, ladder, hard), 1, season)

    @handles(PICK_PERIOD)
    async def pick_period(self, interaction: Interaction, order: Order, game: str, hard: bool) -> None:
        period, ladder = Period(chosen_values(interaction)[0]), self._ladder_named(game)
        if period.is_over and order is Order.STREAK:
            order = ladder.default_order
        await self._show(interaction, Table(period, order, ladder, hard), 1, None)

    async def _show(
        self,
        interaction: Interaction,
        table: Table,
        page: int,
        season: int | None,
        *,
        may_change: bool = False,
    ) -> None:
        """Answers a button or menu. A public message stays as it is, unless the presser `may_change` it."""
        assert interaction.message
        is_private = interaction.message.flags.ephemeral
        message = await self._page(interaction, table, page, season, private=is_private or not may_change)
        await (update if is_private or may_change else respond)(interaction, message)

    async def _page(
        self, interaction: Interaction, table: Table, number: int, season: int | None, *, private: bool
    ) -> Message:
        caller, settings = caller_of(interaction), await self.settings_of(interaction)
        if caller.scope.personal:
            raise Refused(Text("Leaderboards belong to servers. Here, `/stats` shows your own record."))
        season, rules = season or settings.season, self.leaderboards.rules_on(table.ladder)
        _require_showable(table, season, settings.season)
        if table.hard and not rules.variant.takes_hard_mode:
            raise Refused(Text("That game has no hard mode, since it has several words. Leave out `hard`."))
        await self.bot.games.follow_rename(caller)

        leaderboard = await self.leaderboards.get(settings, table, caller.now, season)
        page = Page.of(number, len(leaderboard), PAGE_SIZE)
        standings = leaderboard.standings(page.start, PAGE_SIZE)
        own = leaderboard.standing_of(caller.user_id)
        database, unranked = self.bot.database, []
        if not standings and not await self._first_played(settings, season):
            unranked = await unranked_players(database, caller.scope, season, PAGE_SIZE)
        side_ladders = await side_ladders_played(
            database, caller.scope, None if table.period.is_over else season
        )
        ranking = Ranking(
            table,
            season,
            rules,
            page,
            await with_names(database, caller.scope, standings),
            own._replace(name=caller.name) if own else None,
            games=list(dict.fromkeys([*Ladder, table.ladder, *side_ladders])),
            is_over=season < settings.season,
            unranked=unranked,
        )
        viewer = await (self.viewer(interaction) if private else self.public_viewer(interaction))
        return leaderboard_message(ranking, caller.user_id, viewer)._replace(private=private)

    async def _default_ladder(self, settings: ScopeSettings, season: int | None) -> AnyLadder:
        """Picks the server's main game or, while that has no results, one that has."""
        return await self._first_played(settings, season) or settings.ladder

    async def _first_played(self, settings: ScopeSettings, season: int | None) -> AnyLadder | None:
        database, scope = self.bot.database, settings.scope
        for ladder in dict.fromkeys([*main_games(settings), Ladder.ALL]):
            if await has_results(database, scope, ladder, season):
                return ladder
        return next(iter(await side_ladders_played(database, scope, season)), None)

    def _ladder_named(self, typed: str) -> AnyLadder:
        ladder = ladder_named(typed)
        if ladder is None:
            raise Refused(Text("There is no leaderboard with that name. Pick one from the list."))
        if not isinstance(ladder, SideLadder):
            return ladder
        rules = self.leaderboards.rules_on(ladder)
        if not rules.variant.can_rank:
            raise Refused(Text("That game has no leaderboard, since its word dodges your guesses."))
        return Ladder.FREE if rules == self.bot.words.rules else ladder


def _require_showable(table: Table, season: int, running: int) -> None:
    if not 1 <= season <= running:
        raise Refused(
            Text("There is no season {season} yet. This is season {running}.", season=season, running=running)
        )
    if season < running and table.period is not Period.ALL:
        raise Refused(
            Text("Season {season} is over, so I can only show all of it. Leave out `period`.", season=season)
        )
    if table.order is Order.STREAK and (season < running or table.period.is_over):
        raise Refused(Text("I can only rank current streaks. For earlier results, choose rating or points."))
