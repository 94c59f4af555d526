"""Leaderboards, statistics, seasons and the export of results."""

from bot.client import Guildle
from cogs.rankings.export import ResultsExport
from cogs.rankings.leaderboard import LeaderboardCommand
from cogs.rankings.seasons import Seasons
from cogs.rankings.stats import StatsCommand


async def setup(bot: Guildle) -> None:
    for cog in (LeaderboardCommand, StatsCommand, Seasons, ResultsExport):
        await bot.add_cog(cog(bot))
