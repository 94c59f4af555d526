"""A player's own game, and guessing in any game: in chat, by `/guess` or on a board's buttons."""

from bot.client import Guildle
from cogs.wordle.chat import Chat
from cogs.wordle.commands import Play


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Play(bot))
    await bot.add_cog(Chat(bot))
