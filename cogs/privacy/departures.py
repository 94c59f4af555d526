"""Erases a server that has been without the bot, and has used none of its commands, for 30 days."""

import asyncio
import logging
from collections.abc import Iterable

import discord

from bot import clock
from bot.client import Guildle, Interaction
from bot.clock import DAY_SECONDS, HOUR
from bot.cog import Cog
from bot.delivery.events import caller_of
from bot.state.heartbeat import Outage
from db.changes import Changes
from db.settings import servers
from db.timers import timers
from engine.ids import ServerId
from engine.scope import Scope

log = logging.getLogger(__name__)

TIMER = "departure"
KEPT_SECONDS = 30 * DAY_SECONDS


class Departures(Cog):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._database = bot.database
        self._joining = asyncio.Lock()  # Discord may tell of a join twice
        self._being_erased: set[ServerId] = set()

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.timers.handle(TIMER, self._erase),
            self.bot.timers.every_hour(self._note_missed_changes),
            self.bot.timers.heartbeat.on_outage(_put_off_erasures),
        )

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Notes the server. One that comes back before its data is erased is not announced as new."""
        server_id, is_starting = ServerId(guild.id), not self.bot.is_ready()
        async with self._joining:
            is_new = not (is_starting or await servers.is_known(self._database, server_id))
            await self._keep([server_id])
        if is_new:
            self.bot.dispatch("new_server", guild)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._keep_until([ServerId(guild.id)], clock.now() + KEPT_SECONDS)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Keeps a server that has the commands without the bot, since nothing else shows that it is there."""
        caller = caller_of(interaction)
        server_id = ServerId(caller.scope.owner_id)
        if caller.scope.personal or self.bot.get_guild(server_id) or server_id in self._being_erased:
            return
        if (await timers.due_at(self._database, TIMER, server_id) or 0) < caller.now + KEPT_SECONDS:
            await self._keep_until([server_id], caller.now + KEPT_SECONDS + HOUR)  # one write an hour

    async def _keep(self, server_ids: Iterable[ServerId]) -> None:
        changes = Changes()
        for server_id in server_ids:
            changes.add(servers.add(Scope.of_server(server_id)), timers.cancel(TIMER, server_id))
        await changes.commit(self._database)

    async def _keep_until(self, server_ids: Iterable[ServerId], moment: int) -> None:
        changes = Changes()
        for server_id in server_ids:
            changes.add(servers.add(scope := Scope.of_server(server_id)))
            self.bot.timers.schedule(changes, TIMER, server_id, scope, moment)
        await changes.commit(self._database)

    async def _note_missed_changes(self, now: int) -> None:
        """Notes the servers that added or removed the bot while it was down."""
        thought_present = await servers.known(self._database) - await timers.keys_of(self._database, TIMER)
        present = {ServerId(guild.id) for guild in self.bot.guilds}
        await self._keep(present - thought_present)
        await self._keep_until(thought_present - present, now + KEPT_SECONDS)

    async def _erase(self, server_id: ServerId, now: int) -> None:
        if self.bot.get_guild(server_id):  # the bot is back in it
            return
        self._being_erased.add(server_id)
        try:
            for keeper in self.bot.keepers:
                await keeper.erase_server(Scope.of_server(server_id))
        finally:
            self._being_erased.remove(server_id)
        await self._database.scrub()
        log.info("Erased the data of server %d, after 30 days without the bot or its commands", server_id)


async def _put_off_erasures(outage: Outage, changes: Changes) -> None:
    """Leaves an outage out of the 30 days, since no server could use the bot in it."""
    changes.add(timers.shift(outage.shards, TIMER, outage.seconds))
