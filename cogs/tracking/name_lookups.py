"""Asks Discord for the names of players who are known only by their id. The bot has no member list."""

import logging
from contextlib import suppress

import discord

from bot.cog import Cog
from bot.delivery.events import name_of
from bot.delivery.outcome import FAILURES
from db.tracking import tracked_players
from engine.ids import ServerId, UserId
from engine.scope import Scope

log = logging.getLogger(__name__)

LOOKUP_TIMER = "tracked_names"
_RETRY_SECONDS = 15 * 60
_NO_NAME = "\u2800"  # for an id that is nobody's. It is shown as "Player", and is not asked about again


class NameLookups(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(self.bot.timers.handle(LOOKUP_TIMER, self._name_players))

    async def _name_players(self, server_id: ServerId, now: int) -> int | None:
        scope, guild = Scope.of_server(server_id), self.bot.get_guild(server_id)
        if guild is None:
            return None
        for user_id in await tracked_players.nameless(self.bot.database, scope):
            try:
                name = await self._fetch_name(guild, user_id)
            except FAILURES as failure:
                log.warning("Could not look up a player in server %d: %s", server_id, failure)
                return now + _RETRY_SECONDS
            await self.bot.database.write(tracked_players.show_as(scope, user_id, name, replace=False))
        return None

    async def _fetch_name(self, guild: discord.Guild, user_id: UserId) -> str:
        for fetch in (guild.fetch_member, self.bot.fetch_user):  # the second finds someone who has left
            await self.bot.budget.take()
            with suppress(discord.NotFound):
                return name_of(await fetch(user_id))
        return _NO_NAME
