"""A server's settings, and the hello that offers to set them up."""

from bot.client import Guildle
from cogs.settings.commands import Settings
from cogs.settings.daily_posts import DailyPosts
from cogs.settings.deleted_channels import DeletedChannels
from cogs.settings.hello import Hello
from cogs.settings.set_up import SetUp


async def setup(bot: Guildle) -> None:
    for cog in (Settings, DailyPosts, DeletedChannels, SetUp, Hello):
        await bot.add_cog(cog(bot))
