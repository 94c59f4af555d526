"""Fetches a channel's history a page at a time, and works out where an import reads next."""

import discord

from bot.client import Guildle
from db.database import Statement
from db.tracking import imports
from db.tracking.imports import Cursor, Import
from engine.ids import ChannelId, MessageId

PAGE_SIZE = 100  # the most that Discord gives


async def fetch_page(bot: Guildle, cursor: Cursor) -> list[discord.Message]:
    """Returns the messages before a cursor, newest first. There are none where the bot may not read."""
    channel = bot.get_partial_messageable(cursor.channel_id)
    before = discord.Object(cursor.before_id) if cursor.before_id else None
    await bot.budget.take()
    try:
        return [message async for message in channel.history(limit=PAGE_SIZE, before=before)]
    except (discord.Forbidden, discord.NotFound):
        return []


def cursors_after(job: Import, cursor: Cursor, page: list[discord.Message]) -> list[Statement]:
    """Moves a cursor past its page, and adds one for each public thread that began on that page."""
    threads = set(filter(None, map(_thread_begun_by, page))) if cursor.channel_id == job.channel_id else set()
    statements = [
        imports.put_cursor(job.id, Cursor(ChannelId(one), None)) for one in threads - {job.channel_id}
    ]
    if len(page) < PAGE_SIZE:
        return [*statements, imports.drop_cursor(job.id, cursor.channel_id)]
    return [*statements, imports.put_cursor(job.id, cursor._replace(before_id=MessageId(page[-1].id)))]


def _thread_begun_by(message: discord.Message) -> int | None:
    if message.type is discord.MessageType.thread_created and message.reference:
        return message.reference.channel_id
    return message.id if message.flags.has_thread else None  # a thread takes its first message's id
