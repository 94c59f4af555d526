"""Deletes messages of the bot's that have served their purpose, with requests that nothing else needs."""

import asyncio
from collections import deque
from contextlib import suppress

import discord

from bot.delivery.budget import Priority, requests_at
from bot.delivery.requests import FAILURES
from engine.ids import ChannelId, MessageId

_MOST_WAITING = 2000  # past that, the oldest stay in their channels
_AT_ONCE = 4  # each in a different channel, so that one channel's limit holds up no other


class Tidier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._waiting: deque[tuple[ChannelId, MessageId]] = deque(maxlen=_MOST_WAITING)
        self._busy_channels: set[ChannelId] = set()
        self._workers: set[asyncio.Task[None]] = set()

    def delete(self, channel_id: ChannelId, message_id: MessageId) -> None:
        self._waiting.append((channel_id, message_id))
        if len(self._workers) < _AT_ONCE and channel_id not in self._busy_channels:
            self._workers.add(asyncio.create_task(self._work()))

    def stop(self) -> None:
        for worker in self._workers:
            worker.cancel()

    async def _work(self) -> None:
        try:
            while oldest := next((one for one in self._waiting if one[0] not in self._busy_channels), None):
                self._waiting.remove(oldest)
                await self._delete_now(*oldest)
        finally:
            self._workers.discard(asyncio.current_task())

    async def _delete_now(self, channel_id: ChannelId, message_id: MessageId) -> None:
        self._busy_channels.add(channel_id)
        try:
            with requests_at(Priority.SPARE), suppress(*FAILURES):  # it only tidies
                await self._client.http.delete_message(channel_id, message_id)
        finally:
            self._busy_channels.discard(channel_id)
