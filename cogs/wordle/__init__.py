"""A player's own game, and guessing in any game. Start at `Chat.on_message`, in chat.py."""

from bot.client import Guildle
from cogs.wordle.chat import Chat
from cogs.wordle.chat_replies import ChatReplies
from cogs.wordle.commands import Wordle
from cogs.wordle.controls import Controls
from cogs.wordle.guess import Guess
from cogs.wordle.offers import Offers


async def setup(bot: Guildle) -> None:
    offers = Offers(bot.outbox)
    await bot.add_cog(Wordle(bot))
    await bot.add_cog(Chat(bot, ChatReplies(bot, offers)))
    await bot.add_cog(Guess(bot, offers))
    await bot.add_cog(Controls(bot))
