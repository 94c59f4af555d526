"""What the bot can see of Discord: its shards, servers, channels and DMs."""

import logging

import discord

from bot.delivery import permissions
from bot.delivery.budget import Budget, Priority
from bot.delivery.outcome import FAILURES, Undelivered, undelivered
from engine.ids import ChannelId, ServerId, UserId

log = logging.getLogger(__name__)


class Directory:
    def __init__(self, client: discord.AutoShardedClient, budget: Budget) -> None:
        self._client, self._budget = client, budget

    def shards_up(self) -> list[int]:
        return [shard_id for shard_id, shard in self._client.shards.items() if not shard.is_closed()]

    def is_connected(self) -> bool:
        return self._client.is_ready() and bool(self.shards_up())

    def name_of(self, server_id: ServerId) -> str | None:
        """Returns a server's name, or None while it is out of sight."""
        guild = self._client.get_guild(server_id)
        return guild.name if guild and not guild.unavailable else None

    def is_deleted(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        """Whether a channel is known to be gone, which none is while its server is out of sight."""
        guild = self._client.get_guild(server_id)
        return guild is not None and not guild.unavailable and guild.get_channel(channel_id) is None

    def can_post_in(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        channel = self._text_channel(server_id, channel_id)
        return channel is not None and not permissions.needed_to_post(
            channel, channel.permissions_for(channel.guild.me)
        )

    def can_attach_in(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        channel = self._text_channel(server_id, channel_id)
        return channel is not None and channel.permissions_for(channel.guild.me).attach_files

    async def open_dm(self, user_id: UserId) -> ChannelId | Undelivered:
        """Opens the channel of DMs with a user, which works even if they take none."""
        await self._budget.take(Priority.SPARE)
        try:
            return ChannelId((await self._client.create_dm(discord.Object(user_id))).id)
        except FAILURES as error:
            log.warning("Could not open a DM: %r", error)
            return undelivered(error)

    def _text_channel(self, server_id: ServerId, channel_id: ChannelId) -> discord.TextChannel | None:
        guild = self._client.get_guild(server_id)
        channel = guild and guild.get_channel(channel_id)
        return channel if isinstance(channel, discord.TextChannel) else None
