"""A player's preferences, and their daily reminder."""

from bot.client import Guildle
from cogs.preferences.commands import PreferencesCommands
from cogs.preferences.reminders import Reminders


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Reminders(bot))
    await bot.add_cog(PreferencesCommands(bot))
