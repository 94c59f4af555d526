"""Gives players their data, and erases players and departed servers."""

from bot.client import Guildle
from cogs.privacy.departures import Departures
from cogs.privacy.player_data import Privacy


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Privacy(bot))
    await bot.add_cog(Departures(bot))
