"""Carries out imports. A stored timer drives each, so it needs no interaction and outlives a restart."""

import logging
import time
from collections import Counter

import discord

from bot import clock
from bot.client import Guildle
from bot.delivery.outcome import FAILURES, Undelivered, is_final
from bot.ui.message import Message
from cogs.tracking.dating import date_recaps
from cogs.tracking.importing import messages
from cogs.tracking.importing.effects import effects_of, stretches_of, undo_import
from cogs.tracking.matching import give_lines, match_name
from cogs.tracking.posts import read_post
from cogs.tracking.recording import Recorder
from cogs.tracking.store import ReportStore
from db.database import Statement
from db.tracking import imports, tracked
from db.tracking.imports import Cursor, Import, State
from engine.ids import ChannelId, EventId, MessageId, UserId
from engine.tracking.reports import NOBODY

log = logging.getLogger(__name__)

_PAGE_SIZE = 100  # the most that Discord gives
_SECONDS_BETWEEN_REDRAWS = 5
_RETRY_SECONDS = 60


class ImportWorker:
    def __init__(self, bot: Guildle, store: ReportStore) -> None:
        self._bot, self._database, self._store = bot, bot.database, store

    async def work_on(self, import_id: EventId, now: int) -> int | None:
        """Does what the import's state asks for, redraws its notice, and returns when to run again."""
        try:
            await self._read_for_a_while(import_id)
        except FAILURES as failure:
            log.warning("An import could not go on, and will try again: %s", failure)
            return clock.now() + _RETRY_SECONDS
        job = await imports.get(self._database, import_id)
        if job is None:
            return None
        viewer = await self._bot.viewers.of_server(job.scope)
        if job.state is State.READING:
            await self._redraw(job, messages.progress(job, viewer))
            return clock.now()
        if job.state is State.UNDOING:
            await undo_import(self._store, job)
            await self._database.write(*imports.delete(job.id))
            await self._redraw(job, messages.undone(viewer))
            return None
        settings = await self._bot.settings.get(job.scope)
        await date_recaps(self._store, settings)
        summary = messages.summary(job, await effects_of(self._database, job), settings, viewer)
        return None if await self._redraw(job, summary) else clock.now() + _RETRY_SECONDS

    async def _redraw(self, job: Import, notice: Message) -> bool:
        """Edits the import's public notice, and returns False if Discord was out of reach."""
        edited = job.notice_id and await self._bot.outbox.edit(job.channel_id, job.notice_id, notice)
        return edited is not Undelivered.UNAVAILABLE

    async def _read_for_a_while(self, import_id: EventId) -> None:
        """Reads until the import ends or is stopped, or its progress is due to be shown."""
        redraw_at = time.monotonic() + _SECONDS_BETWEEN_REDRAWS
        while time.monotonic() < redraw_at:
            job = await imports.get(self._database, import_id)
            if job is None or job.state is not State.READING:
                return
            if ending := await self._read_on(job):
                await self._database.write(imports.end_reading(job.id, ending))

    async def _read_on(self, job: Import) -> State | None:
        """Reads the next page, or returns the state in which the import ends."""
        guild = self._bot.get_guild(job.scope.owner_id)
        if guild is None:
            return State.NO_ACCESS
        if not self._bot.intents.message_content:
            return State.NO_INTENT
        cursor = await imports.next_cursor(self._database, job.id)
        if cursor is None:
            await self._match_names(job, guild)
            return State.DONE
        page = await _fetch_page(self._bot, cursor)
        # Discord gives an empty page to a bot that may not read, but the channel holds at least the notice.
        if not page and not await _fetch_page(self._bot, Cursor(job.channel_id, None)):
            return State.NO_ACCESS
        await self._store_page(job, guild, cursor, page)
        return None

    async def _store_page(
        self, job: Import, guild: discord.Guild, cursor: Cursor, page: list[discord.Message]
    ) -> None:
        """Commits a page's results with the counts and cursors, so a crash neither loses nor repeats it."""
        zone = (await self._bot.settings.get(job.scope)).calendar.zone
        async with self._store.editing(job.scope) as edit:
            recorder = Recorder(edit, guild, zone, job.id)
            for message in reversed(page):
                await recorder.record(read_post(message))
            counted = job._replace(
                messages=job.messages + len(page),
                known=job.known + recorder.known,
                skipped=Counter(job.skipped) + recorder.skipped,
            )
            edit.changes.add(imports.save_counts(counted), *_cursors_after(job, cursor, page))

    async def _match_names(self, job: Import, guild: discord.Guild) -> None:
        """Matches the plain names in the import's recaps, now that it has seen who goes by each."""
        owners: dict[str, UserId] = {}
        for first, last in await stretches_of(self._database, job):
            async with self._store.editing(job.scope) as edit:
                reports = await tracked.on_puzzles(self._database, job.scope, first, last)
                lines = [one for one in reports if one.import_id == job.id and one.user_id == NOBODY]
                for name in {line.name for line in lines} - owners.keys():
                    owners[name] = await match_name(self._database, guild, name)
                await give_lines(edit, {line: owners[line.name] for line in lines})


async def _fetch_page(bot: Guildle, cursor: Cursor) -> list[discord.Message]:
    """Returns the messages before a cursor, newest first. There are none where the bot may not read."""
    channel = bot.get_partial_messageable(cursor.channel_id)
    before = discord.Object(cursor.before_id) if cursor.before_id else None
    await bot.budget.take()
    try:
        return [message async for message in channel.history(limit=_PAGE_SIZE, before=before)]
    except discord.HTTPException as error:
        if is_final(error):
            return []
        raise


def _cursors_after(job: Import, cursor: Cursor, page: list[discord.Message]) -> list[Statement]:
    """Moves a cursor past its page, and adds one for each public thread that began on that page."""
    threads = set(filter(None, map(_thread_begun_by, page))) if cursor.channel_id == job.channel_id else set()
    statements = [
        imports.put_cursor(job.id, Cursor(ChannelId(one), None)) for one in threads - {job.channel_id}
    ]
    if len(page) < _PAGE_SIZE:
        return [*statements, imports.drop_cursor(job.id, cursor.channel_id)]
    return [*statements, imports.put_cursor(job.id, cursor._replace(before_id=MessageId(page[-1].id)))]


def _thread_begun_by(message: discord.Message) -> int | None:
    if message.type is discord.MessageType.thread_created and message.reference:
        return message.reference.channel_id
    return message.id if message.flags.has_thread else None  # a thread takes its first message's id
