"""The Discord client: it holds the core and the features, and hands events to the cogs."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import aiohttp
import discord
from cachetools import FIFOCache
from discord import app_commands

from bot import clock
from bot.connection import Connection
from bot.delivery import commands, events
from bot.delivery.budget import Budget
from bot.delivery.buttons import ButtonRoutes
from bot.delivery.errors import explain
from bot.delivery.permissions import invite_link, missing_bot
from bot.delivery.replies import respond
from bot.play.core import Core
from bot.render.notices import Refused
from bot.text.catalogue import Catalogue, Catalogues, Text
from bot.wiring import COGS, Features
from bot.words import WordBank
from db.database import Database

log = logging.getLogger(__name__)

_EVENTS_REMEMBERED = 2000  # older repeats are caught by the database's keys
_AS_IN_A_SANDBOX = 1e6  # requests in a second, where nothing limits them
_SECONDS_TO_FINISH = 3  # of the five within which the bot stops
_LONGEST_RATE_LIMIT_SECONDS = 30  # discord.py would otherwise sleep through one of any length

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
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT_SECONDS,
        )
        budget = Budget(requests_per_second * database.shards.share)
        self._catalogues = catalogues or Catalogues()
        self.core = Core(self, database, words, self._catalogues, budget)
        self.features = Features(self.core)
        self.buttons = ButtonRoutes()
        self._seen: FIFOCache[int, None] = FIFOCache(_EVENTS_REMEMBERED)
        self._handling: WeakSet[asyncio.Task[object]] = WeakSet()
        self._is_stopping = False
        self.hear: Callable[[discord.Message], None] = lambda message: None  # told of each person's message

    async def setup_hook(self) -> None:
        self.core.requests.take_over()
        await self.core.games.start_up(clock.now())
        await self.core.live_boards.restore()
        await self.core.tile_uploads.find()
        for cog in COGS:
            await self.load_extension(f"cogs.{cog}")
        if 0 in (self.shard_ids or []):  # commands are global, so one process syncs them for all
            await commands.register(self.tree, self._catalogues)
        await self.core.timers.heartbeat.catch_up()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Chat is heard at once. A task for each line would keep a whole burst of it in memory."""
        if event_name != "message":
            super().dispatch(event_name, *args, **kwargs)
            return
        try:
            self.hear(*args)
        except Exception:  # or it would close the gateway
            log.exception("Could not read a message")

    def claim_event(self, event_id: int) -> bool:
        """Whether the running task should handle this event. Discord may deliver one twice."""
        if event_id in self._seen or self._is_stopping:
            return False
        self._seen[event_id] = None
        if task := asyncio.current_task():
            self._handling.add(task)
        return True

    async def admit(self, interaction: "Interaction") -> bool:
        """Whether the running task should handle this interaction."""
        if not self.claim_event(interaction.id):
            return False
        if self._keeps_games_of(interaction):
            return True
        if interaction.type is not discord.InteractionType.autocomplete:
            refusal = Text("I cannot play in this server until it adds me. Any DM or group DM will do.")
            await self.answer_error(interaction, Refused(refusal))
        return False

    def _keeps_games_of(self, interaction: "Interaction") -> bool:
        """A person's own games are kept by one process: the one that gets the DMs."""
        return 0 in self.core.database.shards.ids or not events.is_visit(interaction)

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
        await self.core.live_boards.store()

    def _work_under_way(self) -> list[asyncio.Task[object]]:
        return [task for task in (*self._handling, *self.core.background.tasks) if not task.done()]

    async def on_ready(self) -> None:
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
            await self.core.games.follow_rename(events.caller_of(interaction))
        except Exception as error:  # the interaction has had its answer, and the next will try again
            log.warning("Could not store a new name: %s", error)

    async def answer_error(self, interaction: "Interaction", error: Exception) -> None:
        if notice := explain(error, missing_bot(interaction)):
            viewer = self.core.viewers.for_errors(events.caller_of(interaction))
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
