"""Erases a server that has been without the bot, and has used none of its commands, for 30 days."""

import asyncio
import logging
from collections.abc import Iterable

import discord
from cachetools import LRUCache

from bot import clock
from bot.client import Guildle, Interaction
from bot.clock import DAY_SECONDS, HOUR
from bot.cog import Cog
from bot.delivery.events import caller_of
from bot.state.heartbeat import Gap
from db.changes import Changes
from db.settings import servers
from db.timers import timers
from engine.ids import ServerId
from engine.scope import Scope

log = logging.getLogger(__name__)

TIMER = "departure"
KEPT_SECONDS = 30 * DAY_SECONDS
_USE_COVERS_SECONDS = HOUR  # one write stands for all of a server's interactions in this long
_SERVERS_IN_MEMORY = 5000


class Departures(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._bot, self._database = bot, bot.database
        self._joining = asyncio.Lock()  # Discord may tell of a join twice
        self._heartbeat = bot.timers.heartbeat
        self._use_noted_at: LRUCache[ServerId, int] = LRUCache(_SERVERS_IN_MEMORY)
        self._being_erased: set[ServerId] = set()
        bot.timers.handle(TIMER, self._erase, is_the_deadline=True)
        bot.timers.every_hour(self._catch_up)
        self._heartbeat.on_gap(self._count_only_time_seen)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """One that removed the bot stays known until its data is erased, so it is not new when it is back."""
        server_id, is_starting = ServerId(guild.id), not self.bot.is_ready()
        async with self._joining:
            is_new = not (is_starting or await servers.is_known(self._database, server_id))
            await self.note_present([server_id])
        if is_new:
            self.bot.dispatch("new_server", guild)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.note_departed([ServerId(guild.id)], clock.now())

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        await self._heartbeat.catch_up()  # sooner than the hour, if the clock has jumped
        caller = caller_of(interaction)
        if not caller.scope.personal:
            await self.note_use(ServerId(caller.scope.owner_id), caller.now)

    async def note_present(self, server_ids: Iterable[ServerId]) -> None:
        changes = Changes()
        for server_id in server_ids:
            changes.add(servers.add(Scope.of_server(server_id)), timers.cancel(TIMER, server_id))
        await changes.commit(self._database)

    async def note_departed(self, server_ids: Iterable[ServerId], now: int) -> None:
        await self._heartbeat.catch_up()
        changes = Changes()
        for server_id in server_ids:
            self._use_noted_at.pop(server_id, None)
            self._keep_until(changes, server_id, now + KEPT_SECONDS)
        await changes.commit(self._database)

    async def note_use(self, server_id: ServerId, now: int) -> None:
        """A server can have the commands without the bot, and then nothing else shows that it is there."""
        if self._bot.directory.has_server(server_id) or server_id in self._being_erased:
            return
        if 0 <= now - self._use_noted_at.get(server_id, 0) < _USE_COVERS_SECONDS:
            return
        self._use_noted_at[server_id] = now
        changes = Changes(servers.add(Scope.of_server(server_id)))
        self._keep_until(changes, server_id, now + _USE_COVERS_SECONDS + KEPT_SECONDS)
        try:
            await self._heartbeat.catch_up()
            await changes.commit(self._database)
        except Exception as error:  # the next interaction will try again
            self._use_noted_at.pop(server_id, None)
            log.warning("Could not note that server %d is in use: %s", server_id, error)

    def _keep_until(self, changes: Changes, server_id: ServerId, moment: int) -> None:
        self._bot.timers.schedule(changes, TIMER, server_id, Scope.of_server(server_id), moment)

    async def _catch_up(self, now: int) -> None:
        """On the servers that added or removed the bot while it was down."""
        thought_present = await servers.known(self._database) - await timers.keys_of(self._database, TIMER)
        present = self._bot.directory.server_ids()
        await self.note_present(present - thought_present)
        await self.note_departed(thought_present - present, now)

    async def _count_only_time_seen(self, gap: Gap, changes: Changes) -> None:
        """A leap is a wrong clock, or else an outage in which no server could show that it is there."""
        if gap.leap:
            changes.add(timers.shift(gap.shards, TIMER, gap.leap))
        latest = gap.end + _USE_COVERS_SECONDS + KEPT_SECONDS
        changes.add(timers.pull_back(gap.shards, TIMER, later_than=latest, to=latest))

    async def _erase(self, server_id: ServerId, now: int) -> int | None:
        await self._heartbeat.catch_up()
        due_at = await timers.due_at(self._database, TIMER, server_id)  # it may have been put off just now
        if due_at is None or self._bot.directory.has_server(server_id):  # the bot is back in it
            return None
        if now < due_at:
            return due_at
        self._being_erased.add(server_id)
        try:
            for keeper in self.bot.keepers:
                await keeper.erase_server(Scope.of_server(server_id))
        finally:
            self._being_erased.remove(server_id)
        await self._database.scrub()
        log.info("Erased the data of server %d, after 30 days without the bot or its commands", server_id)
        return None
