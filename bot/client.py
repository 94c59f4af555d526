"""The Discord client: it holds what features share, and loads them from cogs/."""

import asyncio
import logging
import pkgutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import aiohttp
import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext.commands import Cog

from bot import clock
from bot.background import Background
from bot.command_groups import join_groups, leave_group
from bot.connection import Connection
from bot.delivery import commands, events
from bot.delivery.budget import Budget
from bot.delivery.buttons import ButtonRoutes
from bot.delivery.directory import Directory
from bot.delivery.errors import explain
from bot.delivery.outbox import Outbox
from bot.delivery.permissions import invite_link, missing_bot
from bot.delivery.rate_limits import RateLimits
from bot.delivery.replies import respond
from bot.delivery.tile_uploads import TileUploads
from bot.games.games import Games
from bot.games.guessing import Guessing
from bot.games.live_boards import LiveBoards
from bot.state.alarm import Alarm
from bot.state.game_results import GameResults
from bot.state.keeper import DataKeeper
from bot.state.pack_store import PackStore
from bot.state.preferences import PreferenceStore
from bot.state.result_store import ResultStore
from bot.state.settings import SettingsStore
from bot.state.streaks import Streaks
from bot.state.timers import Timers
from bot.state.viewers import Viewers
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Catalogue, Catalogues, Text
from bot.ui.text.tiles import TileSet
from bot.words import WordBank
from db.database import Database
from engine.preferences import Style

log = logging.getLogger(__name__)

_COGS = str(Path(__file__).parents[1] / "cogs")
_EVENTS_REMEMBERED = 2000  # older repeats are caught by the database's keys
_AS_IN_A_SANDBOX = 1e6  # requests in a second, where nothing limits them
_SECONDS_TO_FINISH = 3  # of the five within which the bot stops

# The bot has no voice, so the warnings about voice libraries are noise.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Guildle(Connection):
    def __init__(
        self,
        database: Database,
        words: WordBank,
        *,
        message_content: bool = True,
        catalogues: Mapping[str, Catalogue] | None = None,
        requests_per_second: float = _AS_IN_A_SANDBOX,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        self.budget = Budget(requests_per_second * database.shards.share)
        self._limits = RateLimits(self.budget)
        super().__init__(
            command_prefix=(),
            help_command=None,
            shard_count=database.shards.total,
            shard_ids=list(database.shards.ids),
            tree_cls=Tree,
            connector=connector,
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
            http_trace=self._limits.trace,
        )
        self._catalogues = catalogues or Catalogues()
        self.database, self.words = database, words
        tile_sets: dict[Style, TileSet] = {}
        self.background = Background()
        self.directory = Directory(self, self.budget)
        alphabet, is_first = words.rules.language.alphabet, 0 in database.shards.ids
        self.tile_uploads = TileUploads(self, alphabet, tile_sets, may_upload=is_first)

        self.timers = Timers(database, self.directory.is_connected)
        self.timers.repeat(self.tile_uploads.mend, alarm := Alarm())
        self.tile_uploads.mend_soon = lambda: alarm.ring_by(clock.now())
        self.settings = SettingsStore(database)
        self.preferences = PreferenceStore(database)
        self.viewers = Viewers(self._catalogues, tile_sets, self.settings, self.preferences)
        self.outbox = Outbox(self, self.budget, self._limits, self.background, self.viewers.for_errors)
        self.packs = PackStore(database, words)
        self.streaks = Streaks(database, self.settings)
        self.results = ResultStore(database, self.settings, dispatch=self.dispatch)
        results = GameResults(self.results, self.settings, self.packs, words.rules)
        self.games = Games(database, results, self.dispatch)
        self.guessing = Guessing(self.games, self.settings, self.packs)
        self.live_boards = LiveBoards(self.outbox)
        self.buttons = ButtonRoutes()
        self._seen: FIFOCache[int, None] = FIFOCache(_EVENTS_REMEMBERED)
        self._handling: WeakSet[asyncio.Task[object]] = WeakSet()
        self._is_stopping = False

    async def setup_hook(self) -> None:
        await self.tile_uploads.find()
        for extension in pkgutil.iter_modules([_COGS], "cogs."):
            await self.load_extension(extension.name)
        if 0 in (self.shard_ids or []):  # commands are global, so one process syncs them for all
            await commands.register(self.tree, self._catalogues)
        await self.timers.heartbeat.catch_up()

    async def add_cog(self, cog: Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        join_groups(self)

    async def remove_cog(self, name: str, /, **options: Any) -> Cog | None:
        if cog := await super().remove_cog(name, **options):
            leave_group(self, cog)
        return cog

    @property
    def keepers(self) -> list[DataKeeper]:
        """Lists all that store data about a player or a server, in the order in which they erase it.

        Features come first, since they find a player's data through their games. Timers come last, since
        one of them carries on erasing a server if that is cut short.
        """
        features = [cog for cog in self.cogs.values() if isinstance(cog, DataKeeper)]
        return [
            *self.games.modes.values(),
            *features,
            self.games,
            self.preferences,
            self.packs,
            self.settings,
            self.timers,
        ]

    def claim_event(self, event_id: int) -> bool:
        """Whether the running task should handle this event. Discord may deliver one twice."""
        if event_id in self._seen or self._is_stopping:
            return False
        self._seen[event_id] = None
        if task := asyncio.current_task():
            self._handling.add(task)
        return True

    async def admit(self, interaction: "Interaction") -> bool:
        """Whether the running task should handle this interaction. None is if it could get no answer."""
        if self._limits.is_blocked or not self.claim_event(interaction.id):
            return False
        if self._keeps_games_of(interaction):
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            refusal = Text("I cannot play in this server until it adds me. You can still play in a DM.")
            await self.answer_error(interaction, Refused(refusal))
        return False

    def _keeps_games_of(self, interaction: "Interaction") -> bool:
        """Whether this process serves the interaction. A person's own games go to the one that gets DMs."""
        return 0 in self.database.shards.ids or not events.is_user_install(interaction)

    async def wind_down(self) -> None:
        """Takes no more guesses, and lets those that were taken get their answers."""
        self._is_stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_FINISH):
                while working := self._work_under_way():  # a task may leave another behind
                    await asyncio.wait(working)
        if cut_short := self._work_under_way():
            log.warning("Stopping with %d answer(s) or job(s) unfinished. Guesses are kept", len(cut_short))
        for task in cut_short:
            task.cancel()
        self.timers.stop()
        self.outbox.stop()

    def _work_under_way(self) -> list[asyncio.Task[object]]:
        return [task for task in (*self._handling, *self.background.tasks) if not task.done()]

    async def on_ready(self) -> None:
        self.timers.start()
        log.info("Ready as %s in %d server(s)", self.user, len(self.guilds))
        if not self.guilds and self.application_id:
            log.info("Invite the bot to a server: %s", invite_link(self.application_id))

    async def on_interaction(self, interaction: "Interaction") -> None:
        """Commands have a task of their own, so only buttons and forms are answered here."""
        if interaction.type is discord.InteractionType.autocomplete:
            return
        custom_id = events.custom_id(interaction)
        if custom_id is not None and await self.admit(interaction):
            try:
                await self.buttons.dispatch(interaction, custom_id)
            except Exception as error:
                await self.answer_error(interaction, error)
        if self._is_stopping or not self._keeps_games_of(interaction):
            return
        try:
            await self.games.follow_rename(events.caller_of(interaction))
        except Exception as error:  # the interaction has had its answer, and the next will try again
            log.warning("Could not store a new name: %s", error)

    async def answer_error(self, interaction: "Interaction", error: Exception) -> None:
        if notice := explain(error, missing_bot(interaction)):
            viewer = self.viewers.for_errors(events.caller_of(interaction))
            try:
                await respond(interaction, notice.message(viewer))
            except discord.HTTPException as failure:
                log.warning("Could not tell the user: %s", failure)


Interaction = discord.Interaction[Guildle]


class Tree(app_commands.CommandTree[Guildle]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await self.client.answer_error(interaction, error)
