"""The coach, who reviews finished games."""

from bot.client import Guildle
from cogs.coach.commands import Coach


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Coach(bot))
