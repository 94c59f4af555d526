"""Leaderboards, statistics and seasons."""

from bot.client import Guildle
from cogs.rankings.commands import RankingsCommands
from cogs.rankings.moderating import ModerateResults
from cogs.rankings.rankings import Rankings


async def setup(bot: Guildle) -> None:
    await bot.add_cog(rankings := Rankings(bot))
    await bot.add_cog(RankingsCommands(bot, rankings))
    await bot.add_cog(ModerateResults(bot, rankings))
