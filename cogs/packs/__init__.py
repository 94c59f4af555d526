"""A server's own words."""

from bot.client import Guildle
from cogs.packs.commands import Packs


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Packs(bot))
