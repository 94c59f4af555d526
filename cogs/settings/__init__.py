"""A server's settings, and the hello that offers to set them up."""

from bot.client import Guildle
from cogs.settings.commands import Settings
from cogs.settings.hello import Hello
from cogs.settings.set_up import SetUp


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Settings(bot))
    await bot.add_cog(SetUp(bot))
    await bot.add_cog(Hello(bot))
