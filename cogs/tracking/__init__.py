"""Counts the results that people post from the Times and Discord's activity."""

from bot.client import Guildle
from cogs.tracking.commands import PasteMenu, TrackedResults, TrackingConsent, TrackSetting
from cogs.tracking.importing.commands import ImportCommands
from cogs.tracking.importing.imports import Imports
from cogs.tracking.tracking import Tracking


async def setup(bot: Guildle) -> None:
    tracking = Tracking(bot)
    await bot.add_cog(imports := Imports(bot, tracking))
    await bot.add_cog(ImportCommands(bot, imports))
    await bot.add_cog(tracking)
    for cog in (TrackSetting, TrackedResults, TrackingConsent, PasteMenu):
        await bot.add_cog(cog(bot, tracking))
