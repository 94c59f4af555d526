"""Races and challenges: one word, entered from a public post and played on private boards."""

from bot.client import Guildle
from cogs.contests.commands import Contests


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Contests(bot))
