"""Starts, stops and undoes imports.

The work is done by a stored timer, and shown in an ordinary message. So it needs no interaction's token,
and goes on by itself after a restart.
"""

import logging
from collections import Counter

import aiohttp
import discord

from bot import clock
from bot.caller import Caller
from bot.client import Guildle
from bot.cog import Cog
from bot.delivery.letters import Sent
from bot.locks import Locks
from bot.state.keeper import DataKeeper
from bot.ui.message import Message
from bot.ui.notices import Notice, Refused
from bot.ui.text.viewer import Viewer
from cogs.tracking.importing import messages
from cogs.tracking.importing.notice import ImportNotice
from cogs.tracking.importing.reader import Reader
from cogs.tracking.tracking import Tracking
from db.changes import Changes
from db.tracking import imports
from db.tracking.imports import Cursor, Import, State
from engine.ids import ChannelId, EventId
from engine.paging import Page
from engine.scope import Scope

log = logging.getLogger(__name__)

_TIMER = "import"
_LISTED_AT_ONCE = 5
_RETRY_SECONDS = 60


class Imports(Cog, DataKeeper):
    def __init__(self, bot: Guildle, tracking: Tracking) -> None:
        super().__init__(bot)
        self._database, self._timers, self._intake = bot.database, bot.timers, tracking.intake
        self._locks = Locks()  # by server
        self._reader = Reader(bot, tracking.intake, self._locks)
        self._notice = ImportNotice(bot, tracking.intake)
        bot.timers.handle(_TIMER, self._work_on)

    async def start(self, caller: Caller, channel_id: ChannelId) -> Notice:
        """Nothing is read until the channel has been told."""
        job = Import(
            id=caller.event_id,
            scope=caller.scope,
            channel_id=channel_id,
            asked_in=caller.channel_id,
            notice_id=None,
            state=State.READING,
            started_at=caller.now,
            messages=0,
            known=0,
            skipped=Counter(),
        )
        async with self._locks.of(job.scope):
            await self._require_none_under_way(job.scope)
            sent = await self._notice.post(job)
            if not isinstance(sent, Sent):
                raise Refused(messages.cannot_announce(channel_id))
            job = job._replace(notice_id=sent.message_id)
            changes = Changes(imports.add(job), imports.put_cursor(job.id, Cursor(channel_id, job.notice_id)))
            await self._commit(changes, job, caller.now)
        return messages.started(job)

    async def stop(self, scope: Scope, import_id: EventId) -> Message:
        """Returns the import's notice as it now stands."""
        async with self._locks.of(scope):
            job = await self._find(scope, import_id)
            if job.state is State.READING:
                job = await self._move(job, State.STOPPED)
        return await self._notice.draw(job)

    async def resume(self, scope: Scope, import_id: EventId) -> Message:
        async with self._locks.of(scope):
            job = await self._find(scope, import_id)
            if job.state in messages.CUT_SHORT:
                await self._require_none_under_way(scope)
                job = await self._move(job, State.READING)
        return await self._notice.draw(job)

    async def listing(self, scope: Scope, page_number: int, viewer: Viewer) -> Message:
        jobs = [job for job in await imports.of_server(self._database, scope) if not _is_undone(job)]
        if not jobs:
            raise Refused(messages.NONE_YET)
        page, now = Page.of(page_number, len(jobs), _LISTED_AT_ONCE), clock.now()
        listed = jobs[page.start : page.start + _LISTED_AT_ONCE]
        results = [(await self._intake.added_by(scope, job.id, now)).results for job in listed]
        return messages.listing(list(zip(listed, results, strict=True)), page, viewer)

    async def ask_to_undo(self, scope: Scope, import_id: EventId) -> Notice:
        job = await self._find(scope, import_id)
        await self._require_none_under_way(scope)
        return messages.undo_question(job, (await self._intake.added_by(scope, job.id, clock.now())).results)

    async def undo(self, scope: Scope, import_id: EventId) -> Notice:
        async with self._locks.of(scope):
            job = await self._find(scope, import_id)
            await self._require_none_under_way(scope)
            await self._move(job, State.UNDOING)  # its timer finishes the work if this is cut short
            return messages.undone(await self._take_back(job))

    async def erase_server(self, scope: Scope) -> None:
        async with self._locks.of(scope):
            await self._database.write(*imports.erase_scope(scope))

    async def _find(self, scope: Scope, import_id: EventId) -> Import:
        job = await imports.get(self._database, import_id)
        if job is None or job.scope != scope or _is_undone(job):
            raise Refused(messages.GONE)
        return job

    async def _require_none_under_way(self, scope: Scope) -> None:
        for job in await imports.of_server(self._database, scope):
            if job.state in (State.READING, State.UNDOING):
                raise messages.under_way(job)

    async def _move(self, job: Import, state: State) -> Import:
        await self._commit(Changes(imports.set_state(job.id, state)), job, clock.now())
        return job._replace(state=state)

    async def _commit(self, changes: Changes, job: Import, now: int) -> None:
        """Each change wakes the timer, which does what is left to do and redraws the notice."""
        self._timers.schedule(changes, _TIMER, job.id, job.scope, now)
        await changes.commit(self._database)

    async def _take_back(self, job: Import) -> int:
        removed = await self._intake.undo(job.scope, job.id, clock.now())
        await self._move(job, State.UNDONE)
        return removed

    async def _work_on(self, import_id: EventId, now: int) -> int | None:
        job = await imports.get(self._database, import_id)
        if job and job.state is State.READING:
            try:
                await self._reader.take_turn(job)
            except discord.RateLimited as limit:
                return clock.now() + int(limit.retry_after) + 1
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Discord failed to give the history of channel %d: %s", job.channel_id, error)
                return clock.now() + _RETRY_SECONDS
        elif job and job.state is State.UNDOING:
            await self._finish_undoing(job)
        return await self._show(import_id)

    async def _finish_undoing(self, job: Import) -> None:
        async with self._locks.of(job.scope):
            current = await imports.get(self._database, job.id)
            if current and current.state is State.UNDOING:
                await self._take_back(current)

    async def _show(self, import_id: EventId) -> int | None:
        """Returns when the import's timer should run again."""
        job = await imports.get(self._database, import_id)
        if job is None:
            return None
        is_shown = await self._notice.redraw(job)
        if job.state is State.READING:
            return clock.now()
        if not is_shown:
            return clock.now() + _RETRY_SECONDS
        if job.state is State.UNDONE:
            await self._database.write(*imports.delete(job.id))
        return None


def _is_undone(job: Import) -> bool:
    return job.state in (State.UNDOING, State.UNDONE)
