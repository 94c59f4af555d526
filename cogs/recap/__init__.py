"""The post that tells a server of yesterday's results."""

from bot.client import Guildle
from cogs.recap.cog import Recaps


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Recaps(bot))
