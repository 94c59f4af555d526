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
        """Returns the public threads that began on this page. Private ones leave no trace."""
        found = set()
        for message in self.messages:
            if message.flags.has_thread:
                found.add(message.id)  # a thread takes the id of the message that began it
            elif message.type is _Type.thread_created and message.reference:
                found.add(message.reference.channel_id)
        return {ChannelId(thread_id) for thread_id in found}


async def fetch_page(bot: Guildle, cursor: Cursor, imported_id: ChannelId) -> HistoryPage:
    """Fetches the page at a cursor, which is in the imported channel or in a thread that may be deleted."""
    messages = await _fetch(bot, cursor, PAGE_SIZE)
    # The imported channel holds at least the import's notice.
    if not messages and not await _fetch(bot, Cursor(imported_id, None), 1):
        raise Unreadable(State.NO_ACCESS)
    if any(map(_is_blank, messages)) and not await _has_intent(bot):
        raise Unreadable(State.NO_INTENT)
    return HistoryPage(messages)


async def _fetch(bot: Guildle, cursor: Cursor, limit: int) -> list[discord.Message]:
    channel = bot.get_partial_messageable(cursor.channel_id)
    before = discord.Object(cursor.before_id) if cursor.before_id else None
    await bot.budget.take()
    try:
        return [message async for message in channel.history(limit=limit, before=before)]
    except (discord.Forbidden, discord.NotFound):
        return []


async def _has_intent(bot: Guildle) -> bool:
    """Whether the portal's switch is on. It decides what history holds, whatever the gateway was given."""
    await bot.budget.take()
    flags = (await bot.application_info()).flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def _is_blank(message: discord.Message) -> bool:
    return message.type in _WRITTEN and not any(getattr(message, part) for part in _PARTS)
