"""/moderate season and /moderate export."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog, handles
from bot.delivery.events import caller_of
from bot.delivery.replies import respond, take_time
from bot.turns import Turns
from bot.ui.actions import Action
from bot.ui.files import STILL_EXPORTING, within
from bot.ui.message import Message
from bot.ui.notices import Notice, confirmation
from bot.ui.text.catalogue import Text, translatable
from cogs.rankings.rankings import Rankings
from engine.scope import Scope

START_SEASON = Action("season")


class SeasonChange(NamedTuple):
    notice: Notice
    ended: int | None  # the season, if one did


class ModerateResults(ModeratorCog):
    group = "moderate"

    def __init__(self, bot: Guildle, rankings: Rankings) -> None:
        super().__init__(bot)
        self.rankings, self._settings = rankings, bot.settings
        self._exports = Turns(STILL_EXPORTING)

    @app_commands.command(
        description=translatable("Start a new season with an empty leaderboard. Old results are kept")
    )
    async def season(self, interaction: Interaction) -> None:
        await self.tell(interaction, await self.ask_to_start_season(caller_of(interaction).scope))

    @handles(START_SEASON)
    async def confirm_season(self, interaction: Interaction, season: int) -> None:
        scope = caller_of(interaction).scope
        done, ended = await self.begin_season(scope, season)
        await self.tell_in_place(interaction, done)
        if ended and (unposted := await self.rankings.announce_winners(scope, ended)):
            await respond(interaction, unposted)

    @app_commands.command(description=translatable("Download this server's results as a CSV file"))
    async def export(self, interaction: Interaction) -> None:
        await take_time(interaction)
        caller, viewer = caller_of(interaction), await self.viewer(interaction)
        text = viewer.say("This server's results, from every season.")
        async with self._exports.take(caller.user_id):  # until it is sent, so that files do not pile up
            file = await self.rankings.export_results(caller.scope)
            file = await asyncio.to_thread(within, interaction.filesize_limit, file)
            await respond(interaction, Message(text, private=True, file=file))

    async def ask_to_start_season(self, scope: Scope) -> Notice:
        season = (await self._settings.get(scope)).season + 1
        question = Text(
            "Start season {season}? The winners so far are announced, and the leaderboard starts empty. "
            "Old results stay in `/stats`, exports and `/leaderboard season:`.",
            season=season,
        )
        return confirmation(question, Text("Start"), START_SEASON.on(season))

    async def begin_season(self, scope: Scope, season: int) -> SeasonChange:
        """It is given the new season's number, so that an old question starts none."""
        async with self._settings.editing(scope) as edit:
            running = edit.settings.season
            if season <= running:
                unchanged = Text("Nothing changed: season {season} has begun already.", season=running)
                return SeasonChange(Notice(unchanged), None)
            edit.settings = replace(edit.settings, season=season)
        return SeasonChange(Notice(Text("Season {season} has begun.", season=season)), running)
