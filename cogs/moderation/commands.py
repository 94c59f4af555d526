"""/moderate."""

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import Choices, ModeratorCog, handles, moderator_group, suggest
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.ui.text.catalogue import translatable
from cogs.moderation.moderation import REMOVE_RESULTS, Moderation
from engine.ids import UserId


class Moderate(ModeratorCog):
    moderate = moderator_group("moderate", translatable("Look after this server's words and results"))

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.moderation = Moderation(bot)

    @moderate.command(description=translatable("Keep a word from being an answer here"))
    @app_commands.describe(word=translatable("The word"))
    async def block(self, interaction: Interaction, word: str) -> None:
        await self.tell(interaction, await self.moderation.block(caller_of(interaction).scope, word))

    @moderate.command(description=translatable("Let a blocked word be an answer again"))
    @app_commands.describe(word=translatable("A blocked word"))
    async def unblock(self, interaction: Interaction, word: str) -> None:
        await self.tell(interaction, await self.moderation.unblock(caller_of(interaction).scope, word))

    @unblock.autocomplete("word")
    async def suggest_blocked(self, interaction: Interaction, typed: str) -> Choices:
        if not is_moderator(interaction):
            return []
        return suggest(sorted((await self.settings_of(interaction)).blocked), typed)

    @moderate.command(description=translatable("Remove a player's results from this server"))
    @app_commands.describe(
        player=translatable("Whose results. For someone who has left, paste their user ID")
    )
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        question = await self.moderation.ask_to_remove_results(
            caller_of(interaction).scope, UserId(player.id)
        )
        await self.tell(interaction, question)

    @handles(REMOVE_RESULTS)
    async def confirm_remove(self, interaction: Interaction, user_id: UserId) -> None:
        done = await self.moderation.remove_results(caller_of(interaction), user_id)
        await self.tell_in_place(interaction, done)
