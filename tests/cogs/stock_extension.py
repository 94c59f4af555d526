"""An extension written from discord.py's own documentation, which knows nothing of Guildle."""

import discord
from discord.ext import commands


class Counter(discord.ui.View):
    presses = 0

    @discord.ui.button(label="Count")
    async def count(self, interaction, button):
        self.presses += 1
        await interaction.response.send_message(f"pressed {self.presses}")


class Stock(commands.Cog):
    @commands.Cog.listener()
    async def on_message(self, message):
        if message.content == "ping me":
            await message.channel.send("pong", view=Counter())


async def setup(bot):
    await bot.add_cog(Stock())
