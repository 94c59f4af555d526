"""The post that shows who has finished today's puzzles."""

from bot.client import Guildle
from cogs.today.cog import Today


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Today(bot))
