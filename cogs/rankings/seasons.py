"""/moderate season, and the announcement of a season's winners."""

from dataclasses import replace

from discord import app_commands

from bot.client import Guildle, Interaction
from bot.cog import ModeratorCog, handles
from bot.delivery.events import caller_of
from bot.delivery.outcome import Undelivered
from bot.delivery.replies import respond
from bot.posts import post_once
from bot.state.keeper import DataKeeper
from bot.state.leaderboards import Leaderboards, main_games
from bot.state.timers import RETRY_SECONDS
from bot.ui.actions import Action
from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Message
from bot.ui.notices import PLAY, Notice, confirmation
from bot.ui.standings import MEDALS, leaderboard_button, podium
from bot.ui.text.catalogue import Text, translatable
from bot.ui.text.markup import code, divided, lines, small
from db.results import seasons
from db.results.leaderboard import with_names
from engine.ids import ChannelId, ServerId
from engine.ranking import Table
from engine.scope import Scope
from engine.settings import ScopeSettings

START_SEASON = Action("season")
TIMER = "season"


class Seasons(ModeratorCog, DataKeeper):
    group = "moderate"

    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self.leaderboards = Leaderboards(bot.database, bot.streaks, bot.words.rules)

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.timers.handle(TIMER, self._announce_winners))

    @app_commands.command(
        description=translatable("Start a new season with an empty leaderboard. Old results are kept")
    )
    async def season(self, interaction: Interaction) -> None:
        season = (await self.settings_of(interaction)).season + 1
        question = Text(
            "Start season {season}? I'll announce this season's winners, and the leaderboard will start "
            "empty. Old results are kept.",
            season=season,
        )
        await self.tell(interaction, confirmation(question, Text("Start"), START_SEASON.on(season)))

    @handles(START_SEASON)
    async def start_season(self, interaction: Interaction, season: int) -> None:
        """Starts the season that the question named, so that an old question starts none."""
        caller = caller_of(interaction)
        scope, now = caller.scope, caller.now
        async with self.bot.settings.editing(scope) as edit:
            before, channel_id = edit.settings, self._announcement_channel(interaction, edit.settings)
            if season > before.season:
                edit.settings = replace(before, season=season)
                edit.changes.add(seasons.begin(scope, season, before.calendar.today(now), channel_id))
                self.bot.timers.schedule(edit.changes, TIMER, scope.owner_id, scope, now)
        if season <= before.season:
            unchanged = Text("Nothing changed: season {season} has begun already.", season=before.season)
            await self.tell_in_place(interaction, Notice(unchanged))
            return
        await self.tell_in_place(interaction, Notice(Text("Season {season} has begun.", season=season)))
        if channel_id is None and (winners := await self._winners(edit.settings, before.season, now)):
            await respond(interaction, winners)

    def _announcement_channel(self, interaction: Interaction, settings: ScopeSettings) -> ChannelId | None:
        """Picks the recap's channel or else the moderator's, if the bot can post there."""
        server_id = ServerId(settings.scope.owner_id)
        for channel_id in (settings.recap_channel_id, caller_of(interaction).channel_id):
            if channel_id and self.bot.directory.can_post_in(server_id, channel_id):
                return channel_id
        return None

    async def _announce_winners(self, server_id: ServerId, now: int) -> int | None:
        settings = await self.bot.settings.get(Scope.of_server(server_id))
        for season, channel_id in await seasons.unannounced(self.bot.database, settings.scope):
            if winners := await self._winners(settings, season - 1, now):
                delivery = await post_once(self.bot, channel_id, winners, f"season {season}")
                if delivery is Undelivered.UNAVAILABLE:
                    return now + RETRY_SECONDS
            await self.bot.database.write(seasons.mark_announced(settings.scope, season))
        return None

    async def _winners(self, settings: ScopeSettings, season: int, now: int) -> Message | None:
        viewer, podiums = self.bot.viewers.speaking(settings.language), []
        for table in map(Table.usual, main_games(settings)):
            leaderboard = await self.leaderboards.get(settings, table, now, season)
            if placed := await with_names(
                self.bot.database, settings.scope, leaderboard.down_to(len(MEDALS))
            ):
                podiums.append(podium(table, placed, viewer))
        if not podiums:
            return None
        title = titled("🏆", Text("Winners of season {season}", season=season), viewer)
        footnote = lines(
            viewer.say("Season {season} has begun.", season=season + 1),
            small(
                viewer.say("See every player with {command}.", command=code(f"/leaderboard season:{season}"))
            ),
        )
        buttons = (PLAY.button(viewer), leaderboard_button(f"season-{season}", viewer))
        return card(Message(divided(title, *podiums, footnote), buttons), viewer)

    async def erase_server(self, scope: Scope) -> None:
        await self.bot.database.write(seasons.erase_scope(scope))
