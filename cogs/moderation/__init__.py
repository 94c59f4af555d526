"""What moderators do to a server's words and results."""

from bot.client import Guildle
from cogs.moderation.commands import Moderate


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Moderate(bot))
