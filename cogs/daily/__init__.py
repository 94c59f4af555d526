"""The word of the day."""

from bot.client import Guildle
from cogs.daily.commands import DailyCommands


async def setup(bot: Guildle) -> None:
    await bot.add_cog(DailyCommands(bot))
