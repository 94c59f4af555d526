"""The coach, who reviews finished games."""

from bot.client import Guildle
from cogs.coach.commands import Reviews
from cogs.coach.elsewhere import GamesFromElsewhere
from cogs.coach.reviewer import Reviewer


async def setup(bot: Guildle) -> None:
    reviewer = Reviewer()
    elsewhere = GamesFromElsewhere(bot, reviewer)
    await bot.add_cog(elsewhere)
    await bot.add_cog(Reviews(bot, reviewer, elsewhere))
