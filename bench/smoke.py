"""Plays a game against an installed Guildle, in a folder of its own: python -m bench.smoke PATH/guildle"""

import asyncio
import sys

from bench.wire.player import Player
from bench.wire.standin import Standin


async def play(command: list[str]) -> None:
    async with Standin() as discord:
        player = Player(discord, discord.add_channel(), patience=10)
        bot = await discord.launch(command)
        await player.slash("wordle")
        for turn, word in enumerate(["birds", "lamps", "cakes", "hours", "vines", "frogs"], 1):
            board = await player.say(word)
            assert board, discord.log.read_text()
            assert len(board.rows) == turn, board.text
        assert board
        assert "Guess" not in board.buttons, board.text
        assert await discord.stop(bot) == 0, discord.log.read_text()
        print(board.text)


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1:]))
