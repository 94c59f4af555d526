"""One board that a channel plays together."""

from bot.client import Guildle
from cogs.coop.commands import CoopCommands


async def setup(bot: Guildle) -> None:
    await bot.add_cog(CoopCommands(bot))
