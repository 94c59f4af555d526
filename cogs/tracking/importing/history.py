"""Fetches a channel's history from Discord a page at a time.

Discord does not refuse a bot that may not read. It gives no messages without Read Message History, and
blank ones without the Message Content intent, so both are looked for here.
"""

from typing import NamedTuple

import discord

from bot.client import Guildle
from db.tracking.imports import Cursor, State
from engine.ids import ChannelId, MessageId

PAGE_SIZE = 100  # the most that Discord gives
_Type = discord.MessageType
# Someone wrote these, so each holds at least one of the parts. Discord's own notices hold none.
_WRITTEN = {_Type.default, _Type.reply, _Type.chat_input_command, _Type.context_menu_command}
_PARTS = ("content", "embeds", "attachments", "components", "stickers", "poll", "message_snapshots")


class Unreadable(Exception):
    """The import cannot go on until someone acts."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state = state


class HistoryPage(NamedTuple):
    messages: list[discord.Message]  # newest first

    @property
    def is_last(self) -> bool:
        return len(self.messages) < PAGE_SIZE

    @property
    def oldest_id(self) -> MessageId:
        return MessageId(self.messages[-1].id)

    def threads(self) -> set[ChannelId]:
        """The public threads that began on this page. A private one leaves no trace in its channel."""
        found = set()
        for message in self.messages:
            if message.flags.has_thread:
                found.add(message.id)  # a thread takes the id of the message that began it
            elif message.type is _Type.thread_created and message.reference:
                found.add(message.reference.channel_id)
        return {ChannelId(thread_id) for thread_id in found}


class History:
    def __init__(self, bot: Guildle) -> None:
        self._bot = bot

    async def page(self, cursor: Cursor, imported_id: ChannelId) -> HistoryPage:
        """The cursor is in the imported channel, or in a thread of it, which may have been deleted."""
        messages = await self._messages(cursor, PAGE_SIZE)
        # The imported channel holds at least the import's notice.
        if not messages and not await self._messages(Cursor(imported_id, None), 1):
            raise Unreadable(State.NO_ACCESS)
        if any(map(_is_blank, messages)) and not await self._has_intent():
            raise Unreadable(State.NO_INTENT)
        return HistoryPage(messages)

    async def _messages(self, cursor: Cursor, limit: int) -> list[discord.Message]:
        channel = self._bot.get_partial_messageable(cursor.channel_id)
        before = discord.Object(cursor.before_id) if cursor.before_id else None
        await self._bot.budget.take()
        try:
            return [message async for message in channel.history(limit=limit, before=before)]
        except (discord.Forbidden, discord.NotFound):
            return []

    async def _has_intent(self) -> bool:
        """The portal's switch decides what history holds, whatever the gateway was given."""
        await self._bot.budget.take()
        flags = (await self._bot.application_info()).flags
        return flags.gateway_message_content or flags.gateway_message_content_limited


def _is_blank(message: discord.Message) -> bool:
    return message.type in _WRITTEN and not any(getattr(message, part) for part in _PARTS)
