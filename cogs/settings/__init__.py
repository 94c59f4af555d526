"""A server's settings, and the hello that offers to set them up."""

from bot.client import Guildle
from cogs.settings.choices import ServerChoices
from cogs.settings.commands import Settings
from cogs.settings.set_up import SetUp


async def setup(bot: Guildle) -> None:
    choices = ServerChoices(bot)
    await bot.add_cog(Settings(bot, choices))
    await bot.add_cog(SetUp(bot, choices))
