"""/stats, which shows a player's record."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.caller import Caller
from bot.client import Guildle, Interaction
from bot.cog import Cog, named_choices
from bot.delivery.events import caller_of, name_of
from bot.delivery.replies import respond, revise
from bot.state.leaderboards import Leaderboards, main_games
from bot.ui.message import Message
from bot.ui.text.catalogue import translatable
from cogs.rankings.stats_message import GameStats, Rank, Stats, stats_message
from cogs.rankings.stats_picture import stats_picture
from db.games import races
from db.results import days, openers, results, skills, titles
from engine.ids import UserId
from engine.milestones import badges, is_hole_in_one
from engine.ranking import Ladder, Table
from engine.stats import Record

_GAMES = {Ladder.ALL: translatable("Guildle games"), Ladder.NYT: translatable("NYT Wordle")}


class StatsCommand(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.leaderboards = Leaderboards(bot.database, bot.streaks, bot.words.rules)

    @app_commands.command(description=translatable("See a player's record"))
    @app_commands.describe(
        player=translatable("Whose record (default: yours)"),
        game=translatable("Which game to chart (default: the most played)"),
    )
    @app_commands.choices(game=named_choices(_GAMES))
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, game: str | None = None
    ) -> None:
        caller, who = caller_of(interaction), player or interaction.user
        gather = partial(self.gather, caller, UserId(who.id), name_of(who), Ladder(game) if game else None)
        stats = await gather()
        await respond(interaction, await self._message(interaction, stats))

        async def show_scores() -> None:
            """Draws the answer again once the coach has scored the latest games."""
            with suppress(discord.HTTPException):  # it may have been deleted; the next /stats has the scores
                await revise(interaction, await self._message(interaction, await gather()))

        if stats.has_unscored_games:
            self.bot.dispatch("unscored_games", caller, who.id, show_scores)

    async def _message(self, interaction: Interaction, stats: Stats) -> Message:
        viewer = await self.public_viewer(interaction)
        picture = await stats_picture(stats, viewer) if interaction.app_permissions.attach_files else None
        return stats_message(stats, picture, viewer)

    async def gather(self, caller: Caller, user_id: UserId, name: str, first: Ladder | None = None) -> Stats:
        database, scope = self.bot.database, caller.scope
        blocked, is_own = (await self.bot.settings.get(scope)).blocked, user_id == caller.user_id
        games = [game for ladder in _GAMES if (game := await self._game(caller, user_id, ladder))]
        # Another's habit would put letters to the first row of the squares that they share.
        favourites = await openers.favourites(database, scope, user_id, caller.now) if is_own else []
        recent = await skills.latest(database, scope, user_id, caller.now)
        return Stats(
            name,
            sorted(games, key=lambda game: (game.ladder is not first, -game.record.totals.games)),
            await titles.months_won(database, scope, user_id),
            openers=[word for word in favourites if word not in blocked],
            races=None if is_own else await races.head_to_head(database, scope, caller.user_id, user_id),
            others=await results.on_side_ladders(database, scope, user_id),
            skills=[game.skill for game in recent if game.skill is not None],
            has_unscored_games=any(game.skill is None for game in recent),
        )

    async def _game(self, caller: Caller, user_id: UserId, ladder: Ladder) -> GameStats | None:
        database, scope, puzzle = self.bot.database, caller.scope, ladder.daily_puzzle
        played = await results.of_player(database, scope, user_id, ladder)
        if not played:
            return None
        daily = await self.bot.streaks.record_of(scope, user_id, caller.now, puzzle)
        holes_in_one = sum(is_hole_in_one(result.outcome) for result in played if result.is_daily)
        head_to_head = None
        if user_id != caller.user_id:
            head_to_head = await days.head_to_head(database, scope, puzzle, caller.user_id, user_id)
        return GameStats(
            ladder,
            Record.of([result.outcome for result in played]),
            sum(not result.ranked for result in played),
            daily,
            badges(holes_in_one, daily.streak.best, len(daily.won)),
            None if scope.personal else await self._rank(caller, user_id, puzzle),
            head_to_head,
        )

    async def _rank(self, caller: Caller, user_id: UserId, puzzle: Ladder) -> Rank | None:
        """Finds the player's place on the server's usual leaderboard for those who play that puzzle."""
        settings = await self.bot.settings.get(caller.scope)
        ladder = next(game for game in main_games(settings) if game.daily_puzzle is puzzle)
        leaderboard = await self.leaderboards.get(settings, Table.usual(ladder), caller.now)
        standing = leaderboard.standing_of(user_id)
        return Rank(leaderboard.table, standing, len(leaderboard)) if standing else None
