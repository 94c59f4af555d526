"""What the bot can see of Discord: its shards, servers and channels."""

import discord

from bot.delivery import events, permissions
from engine.ids import ChannelId, ServerId

_HISTORY_SEARCHED = 500


class Directory:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client

    def shards_up(self) -> list[int]:
        return [shard_id for shard_id, shard in self._client.shards.items() if not shard.is_closed()]

    def is_connected(self) -> bool:
        return self._client.is_ready() and bool(self.shards_up())

    def server_ids(self) -> set[ServerId]:
        """A server in an outage is still among them."""
        return {ServerId(guild.id) for guild in self._client.guilds}

    def has_server(self, server_id: ServerId) -> bool:
        return self._client.get_guild(server_id) is not None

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

    def _text_channel(self, server_id: ServerId, channel_id: ChannelId) -> discord.TextChannel | None:
        guild = self._client.get_guild(server_id)
        channel = guild and guild.get_channel(channel_id)
        return channel if isinstance(channel, discord.TextChannel) else None
