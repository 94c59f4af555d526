"""/moderate."""

import asyncio

import discord
from discord import app_commands

from bot.client import Guildle, Interaction
from bot.delivery.events import caller_of
from bot.delivery.permissions import is_moderator
from bot.delivery.replies import respond, take_time
from bot.features.moderation.moderation import REMOVE_RESULTS, START_SEASON
from bot.render.files import STILL_EXPORTING, within
from bot.render.message import Message
from bot.text.catalogue import translatable
from bot.turns import Turns
from cogs.base import Choices, ModeratorCog, handles, moderator_group, suggest
from engine.ids import UserId


class Moderate(ModeratorCog):
    moderate = moderator_group("moderate", translatable("Look after this server's words and results"))

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._exports = Turns(STILL_EXPORTING)

    @moderate.command(description=translatable("Keep a word from being an answer here"))
    @app_commands.describe(word=translatable("The word"))
    async def block(self, interaction: Interaction, word: str) -> None:
        await self.tell(interaction, await self.features.moderation.block(caller_of(interaction).scope, word))

    @moderate.command(description=translatable("Let a blocked word be an answer again"))
    @app_commands.describe(word=translatable("A blocked word"))
    async def unblock(self, interaction: Interaction, word: str) -> None:
        await self.tell(
            interaction, await self.features.moderation.unblock(caller_of(interaction).scope, word)
        )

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
        question = await self.features.moderation.ask_to_remove_results(
            caller_of(interaction).scope, UserId(player.id)
        )
        await self.tell(interaction, question)

    @handles(REMOVE_RESULTS)
    async def confirm_remove(self, interaction: Interaction, user_id: UserId) -> None:
        done = await self.features.moderation.remove_results(caller_of(interaction), user_id)
        await self.tell_in_place(interaction, done)

    @moderate.command(
        description=translatable("Start a new season with an empty leaderboard. Old results are kept")
    )
    async def season(self, interaction: Interaction) -> None:
        await self.tell(
            interaction, await self.features.moderation.ask_to_start_season(caller_of(interaction).scope)
        )

    @handles(START_SEASON)
    async def confirm_season(self, interaction: Interaction, season: int) -> None:
        scope = caller_of(interaction).scope
        done, ended = await self.features.moderation.begin_season(scope, season)
        await self.tell_in_place(interaction, done)
        if ended and (unposted := await self.features.rankings.announce_winners(scope, ended)):
            await respond(interaction, unposted)

    @moderate.command(description=translatable("Download this server's results as a CSV file"))
    async def export(self, interaction: Interaction) -> None:
        await take_time(interaction)
        caller, viewer = caller_of(interaction), await self.viewer(interaction)
        text = viewer.say("This server's results, from every season.")
        async with self._exports.take(caller.user_id):  # until it is sent, so that files do not pile up
            file = await self.features.rankings.export_results(caller.scope)
            file = await asyncio.to_thread(within, interaction.filesize_limit, file)
            await respond(interaction, Message(text, private=True, file=file))


async def setup(bot: Guildle) -> None:
    await bot.add_cog(Moderate(bot))
