"""Reads what was posted in tracked channels while the bot was down, so that a restart breaks no streak."""

import logging
from datetime import UTC, datetime

import discord

from bot.client import Guildle
from bot.delivery.requests import FAILURES
from cogs.tracking.sightings import Sighting, sightings_in
from cogs.tracking.watcher import Watcher
from db.database import Database
from db.tracking import tracked_channels
from engine.ids import ServerId
from engine.scope import Scope

log = logging.getLogger(__name__)

_PAGE, _MOST_PAGES = 100, 20  # for more, a moderator can import the channel

_Readable = discord.TextChannel | discord.VoiceChannel | discord.Thread


class CatchingUp:
    def __init__(self, client: Guildle, database: Database, watcher: Watcher) -> None:
        self._client, self._database, self._watcher = client, database, watcher
        self._last_watched: dict[ServerId, int] = {}

    async def note_gaps(self) -> None:
        """Before the bot connects, since the first new result will hide its server's gap."""
        self._last_watched = await tracked_channels.last_watched(self._database)

    async def read_gaps(self, now: int) -> None:
        """Each time that the bot is ready, for it also misses messages when Discord drops its session."""
        if not self._last_watched:
            await self.note_gaps()
        while self._last_watched and self._client.intents.message_content:
            server_id, since = self._last_watched.popitem()
            end_of_that_second = datetime.fromtimestamp(since + 1, UTC)
            after = discord.utils.time_snowflake(end_of_that_second)
            channels = self._with_messages(server_id, after)
            try:
                for channel in channels:
                    for sighting in await self._missed(channel, after):
                        await self._watcher.count(server_id, sighting, is_live=False)
            except FAILURES as failure:
                log.warning("Could not catch up on tracked results in server %d: %s", server_id, failure)
                continue
            if channels:
                await self._database.write(tracked_channels.note_watched(Scope.of_server(server_id), now))

    def _with_messages(self, server_id: ServerId, after: int) -> list[_Readable]:
        """Discord has told of each channel's newest message, so a quiet one costs no request."""
        guild = self._client.get_guild(server_id)
        return [
            channel
            for channel in ([*guild.channels, *guild.threads] if guild else [])
            if isinstance(channel, _Readable)
            and self._watcher.is_watching(str(server_id), channel.id)
            and (channel.last_message_id or 0) > after
            and channel.permissions_for(channel.guild.me).read_message_history
        ]

    async def _missed(self, channel: _Readable, after: int) -> list[Sighting]:
        """Oldest first. It reads backwards, since the outage may have begun long after the last result."""
        found: list[Sighting] = []
        before = None
        for _ in range(_MOST_PAGES):
            await self._client.budget.take()
            page = [message async for message in channel.history(limit=_PAGE, before=before)]
            unread = [message for message in page if message.id > after]
            found += sightings_in(unread)
            if len(unread) < _PAGE:
                break
            before = page[-1]
        return found[::-1]
