"""What the bot can see of Discord: its shards, servers and channels, and its own posts in them."""

import logging
from datetime import UTC, datetime

import discord

from bot.delivery import events, permissions
from bot.delivery.budget import Budget, Priority
from bot.delivery.outcome import FAILURES, Undelivered, undelivered
from engine.ids import ChannelId, MessageId, ServerId, UserId

log = logging.getLogger(__name__)

NONCE_SECONDS = 120  # Discord knows a repeated message by its nonce for "a few minutes"
_HISTORY_SEARCHED = 500
_CLOCKS_DIFFER_BY = 60  # seconds, at most, between this machine and Discord


class Directory:
    def __init__(self, client: discord.AutoShardedClient, budget: Budget) -> None:
        self._client, self._budget = client, budget

    def shards_up(self) -> list[int]:
        return [shard_id for shard_id, shard in self._client.shards.items() if not shard.is_closed()]

    def is_connected(self) -> bool:
        return self._client.is_ready() and bool(self.shards_up())

    def server_ids(self) -> set[ServerId]:
        """A server in an outage is still among them."""
        return {ServerId(guild.id) for guild in self._client.guilds}

    def has_server(self, server_id: ServerId) -> bool:
        return self._client.get_guild(server_id) is not None

    def name_of(self, server_id: ServerId) -> str | None:
        """None while the server is out of sight."""
        guild = self._client.get_guild(server_id)
        return guild.name if guild and not guild.unavailable else None

    def is_deleted(self, server_id: ServerId, channel_id: ChannelId) -> bool:
        """False while the server is out of sight, and its channels with it."""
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

    async def has_posted(self, server_id: ServerId, channel_id: ChannelId, custom_id: str) -> bool:
        """Whether a recent message of the bot's there has that button, as far as it may look."""
        channel = self._text_channel(server_id, channel_id)
        if channel and channel.permissions_for(channel.guild.me).read_message_history:
            async for message in channel.history(limit=_HISTORY_SEARCHED):
                if message.author == channel.guild.me and custom_id in events.button_ids(message):
                    return True
        return False

    async def find_post(
        self, server_id: ServerId, channel_id: ChannelId, custom_ids: list[str], sent_at: int
    ) -> MessageId | Undelivered | None:
        """The bot's message with just those buttons, None if there is none, or why there is no telling."""
        if self.is_deleted(server_id, channel_id):
            return None
        channel = self._text_channel(server_id, channel_id)
        if channel is None or not channel.permissions_for(channel.guild.me).read_message_history:
            return Undelivered.REFUSED
        just_before = datetime.fromtimestamp(sent_at - _CLOCKS_DIFFER_BY, UTC)
        try:
            async for message in channel.history(limit=_HISTORY_SEARCHED, after=just_before):
                if message.author == channel.guild.me and events.button_ids(message) == custom_ids:
                    return MessageId(message.id)
        except FAILURES as error:
            return _undelivered(error)
        return None

    async def delete_post(
        self, server_id: ServerId, channel_id: ChannelId, message_id: MessageId
    ) -> Undelivered | None:
        """Returns why it may still be there."""
        if self.is_deleted(server_id, channel_id):
            return None
        channel = self._text_channel(server_id, channel_id)
        if channel is None or not channel.permissions_for(channel.guild.me).view_channel:
            return Undelivered.REFUSED
        await self._budget.take()
        try:
            await channel.get_partial_message(message_id).delete()
        except FAILURES as error:
            return None if isinstance(error, discord.NotFound) else _undelivered(error)
        return None

    async def open_dm(self, user_id: UserId) -> ChannelId | Undelivered:
        """Opens the channel of DMs with a user, which works even if they take none."""
        await self._budget.take(Priority.SPARE)
        try:
            return ChannelId((await self._client.create_dm(discord.Object(user_id))).id)
        except FAILURES as error:
            return _undelivered(error)

    def _text_channel(self, server_id: ServerId, channel_id: ChannelId) -> discord.TextChannel | None:
        guild = self._client.get_guild(server_id)
        channel = guild and guild.get_channel(channel_id)
        return channel if isinstance(channel, discord.TextChannel) else None


def _undelivered(error: Exception) -> Undelivered:
    log.warning("A request to Discord failed: %s", error)
    return undelivered(error)
