"""A stock discord.py bot that makes Guildle's requests for a guess, with no rules and no storage.

It answers with a card of tiles, and deletes the card before.
"""

import os
from collections.abc import Iterable

import discord
from discord import ui
from discord.ext import commands

intents = discord.Intents.default()
intents.message_content = True
bot = commands.Bot("!", intents=intents)
last_boards: dict[int, int] = {}  # by player
emojis: dict[str, str] = {}


def tiles(letters: Iterable[str], look: str) -> str:
    return "".join(emojis[f"{letter}_{look}"] for letter in letters)


def card() -> ui.LayoutView:
    grid = ["**player**", *[tiles("crane", "absent")] * 3, *[tiles(["square"] * 5, "empty")] * 3]
    keyboard = [tiles(keys, "untried") for keys in ("qwertyuiop", "asdfghjkl", "zxcvbnm")]
    buttons = [
        ui.Button[ui.LayoutView](label=label, custom_id=f"{label}:{2**60}") for label in ("Guess", "Give up")
    ]
    view = ui.LayoutView(timeout=None)
    view.add_item(
        ui.Container(
            ui.TextDisplay("\n".join(grid)),
            ui.Separator(),
            ui.TextDisplay("\n".join([*keyboard, "-# 3 guesses left"])),
            ui.ActionRow(*buttons),
            accent_colour=0xF5C33B,
        )
    )
    view.stop()
    return view


@bot.tree.command()
async def wordle(interaction: discord.Interaction) -> None:
    last_boards[interaction.user.id] = (await interaction.response.send_message("Guess.")).message_id or 0


@bot.listen()
async def on_message(message: discord.Message) -> None:
    if message.author.id in last_boards and len(message.content) == 5:
        older, board = last_boards[message.author.id], await message.reply(view=card())
        last_boards[message.author.id] = board.id
        await bot.get_partial_messageable(message.channel.id).get_partial_message(older).delete()


@bot.event
async def setup_hook() -> None:
    await bot.tree.sync()
    emojis.update({emoji.name: str(emoji) for emoji in await bot.fetch_application_emojis()})


bot.run(os.environ["DISCORD_TOKEN"])
