"""Counts results as they are posted in tracked channels, and ticks the pastes that counted."""

import logging

import discord

from bot import clock
from bot.client import Guildle
from bot.delivery.requests import FAILURES
from cogs.tracking import messages
from cogs.tracking.channels import TrackedChannels
from cogs.tracking.intake import Intake
from cogs.tracking.sightings import Sighting, sighting_in
from db.changes import Changes
from db.tracking import tracked_channels
from engine.ids import ServerId
from engine.scope import Scope
from engine.tracking.skips import Skip

log = logging.getLogger(__name__)

_MOST_TICKS_WAITING = 100  # beyond that, pastes are counted without one


class Watcher:
    def __init__(
        self, client: discord.Client, bot: Guildle, channels: TrackedChannels, intake: Intake
    ) -> None:
        self._client, self._bot, self._channels, self._intake = client, bot, channels, intake
        self._ticks_waiting = 0

    async def see(self, message: discord.Message) -> None:
        """Counts the result in a new or edited message, if its channel is tracked."""
        if message.guild and self.is_watching(str(message.guild.id), message.channel.id):
            sighting = sighting_in(message)
            if sighting and not isinstance(sighting.found, Skip):
                await self.count(ServerId(message.guild.id), sighting)

    def is_watching(self, server_id: str, channel_id: int) -> bool:
        """Whether that is a tracked channel, or a thread of one."""
        tracked = self._channels.by_server.get(server_id, ())
        if channel_id in tracked:
            return True
        guild = self._client.get_guild(int(server_id))
        thread = guild.get_thread(channel_id) if guild else None
        return thread is not None and thread.parent_id in tracked

    async def count(self, server_id: ServerId, sighting: Sighting, *, is_live: bool = True) -> None:
        """Only a live message shows that the bot is reading the server now."""
        scope, now, changes = Scope.of_server(server_id), clock.now(), Changes()
        async with self._intake.taking(scope, [sighting], now, changes) as tally:
            if tally.counted and is_live:
                changes.add(tracked_channels.note_watched(scope, now))
        if tally.counted and not sighting.from_activity:
            self._bot.background.start(self._tick(server_id, sighting))
        if tally.unknown_names and self._bot.directory.can_post_in(server_id, sighting.channel_id):
            self._bot.background.start(self._tell_of_names(scope, sighting, tally.unknown_names))

    async def _tell_of_names(self, scope: Scope, sighting: Sighting, count: int) -> None:
        """Or their results would expire unnoticed. It names none, for they may be from another channel."""
        message = messages.names_wait(count, await self._bot.viewers.of_server(scope))
        nonce = f"names {sighting.message_id}"
        await self._bot.outbox.post(sighting.channel_id, message, nonce=nonce, can_wait=True)

    async def _tick(self, server_id: ServerId, sighting: Sighting) -> None:
        guild = self._client.get_guild(server_id)
        channel = guild.get_channel_or_thread(sighting.channel_id) if guild else None
        if channel is None or self._ticks_waiting >= _MOST_TICKS_WAITING:
            return
        if not messages.may_tick(channel.permissions_for(channel.guild.me)):
            return
        self._ticks_waiting += 1
        try:
            await self._bot.budget.take()
            place = self._client.get_partial_messageable(channel.id)
            await place.get_partial_message(sighting.message_id).add_reaction(messages.TICK)
        except FAILURES as refusal:
            log.debug("No reaction in channel %d: %s", channel.id, refusal)  # deleted, or the bot is blocked
        finally:
            self._ticks_waiting -= 1
