"""Counts the NYT Wordle results that people paste, and those that Discord's Wordle activity posts.

`watching` hears a message, `posts` reads it, `recording` turns it into reports, and `store` saves those
together with the results that they decide.
"""

from bot.client import Guildle
from cogs.tracking.channels import TrackedChannels
from cogs.tracking.corrections import Corrections
from cogs.tracking.importing.commands import Imports
from cogs.tracking.name_commands import NameCommands
from cogs.tracking.name_lookups import NameLookups
from cogs.tracking.own_paste import OwnPaste
from cogs.tracking.store import ReportStore
from cogs.tracking.stored_data import TrackedData
from cogs.tracking.watching import Watching


async def setup(bot: Guildle) -> None:
    store = ReportStore(bot.database, bot.results, bot.timers)
    await bot.add_cog(TrackedChannels(bot))
    await bot.add_cog(NameLookups(bot))
    for cog in (Watching, OwnPaste, Corrections, NameCommands, Imports, TrackedData):
        await bot.add_cog(cog(bot, store))
