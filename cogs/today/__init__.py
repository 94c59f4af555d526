"""The post that shows who has finished today's word."""

from bot.client import Guildle
from cogs.today.today import Today


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Today(bot))
