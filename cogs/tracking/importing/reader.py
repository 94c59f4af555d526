"""Reads on through an import's pages, and stores each with the place to go on from."""

import asyncio
import time

from bot import clock
from bot.client import Guildle
from bot.locks import Locks
from cogs.tracking.importing.history import History, HistoryPage, Unreadable
from cogs.tracking.intake import Intake
from cogs.tracking.sightings import sightings_in
from db.changes import Changes
from db.database import Statement
from db.tracking import imports
from db.tracking.imports import Cursor, Import, State

MOST_AT_ONCE = 4  # in one process. Any more take turns
TURN_SECONDS = 5


class Reader:
    def __init__(self, bot: Guildle, intake: Intake, locks: Locks) -> None:
        """An import changes only under its server's lock, which is never held to wait for a page."""
        self._database, self._intake, self._locks = bot.database, intake, locks
        self._history = History(bot)
        self._turns = asyncio.Semaphore(MOST_AT_ONCE)

    async def take_turn(self, job: Import) -> None:
        """Reads for a few seconds, or until the import ends."""
        async with self._turns:
            ends_at = time.monotonic() + TURN_SECONDS
            try:
                while cursor := await imports.next_cursor(self._database, job.id):
                    if not await self._read_on(job, cursor, ends_at) or time.monotonic() >= ends_at:
                        return
                await self._end(job, State.DONE)
            except Unreadable as unreadable:
                await self._end(job, unreadable.state)

    async def _read_on(self, job: Import, cursor: Cursor, ends_at: float) -> bool:
        """In one channel. Each page is stored while the next is fetched. False if the import was stopped."""
        page = await self._history.page(cursor, job.channel_id)
        while not page.is_last and time.monotonic() < ends_at:
            following = cursor._replace(before_id=page.oldest_id)
            fetching = asyncio.create_task(self._history.page(following, job.channel_id))
            try:
                if not await self._keep(job, cursor, page):
                    return False
                cursor, page = following, await fetching
            finally:
                fetching.cancel()
        return await self._keep(job, cursor, page)

    async def _keep(self, job: Import, cursor: Cursor, page: HistoryPage) -> bool:
        async with self._locks.of(job.scope):
            current = await self._if_reading(job)
            if current:
                await self._store(current, cursor, page)
            return current is not None

    async def _if_reading(self, job: Import) -> Import | None:
        """The import as it is now, unless it has been stopped or erased."""
        current = await imports.get(self._database, job.id)
        return current if current and current.state is State.READING else None

    async def _end(self, job: Import, state: State) -> None:
        async with self._locks.of(job.scope):
            if await self._if_reading(job):
                await self._database.write(imports.set_state(job.id, state))

    async def _store(self, job: Import, cursor: Cursor, page: HistoryPage) -> None:
        """The results, counts and cursors share a commit, so a crash neither loses nor repeats a page."""
        changes, sightings = Changes(*_cursors_after(job, cursor, page)), sightings_in(page.messages)
        async with self._intake.taking(job.scope, sightings, clock.now(), changes, import_id=job.id) as tally:
            job.skipped.update({reason.value: count for reason, count in tally.skipped.items()})
            counted = job._replace(messages=job.messages + len(page.messages), known=job.known + tally.known)
            changes.add(imports.save_counts(counted))


def _cursors_after(job: Import, cursor: Cursor, page: HistoryPage) -> list[Statement]:
    threads = page.threads() - {job.channel_id} if cursor.channel_id == job.channel_id else set()
    statements = [imports.put_cursor(job.id, Cursor(thread_id, None)) for thread_id in threads]
    if page.is_last:
        return [*statements, imports.drop_cursor(job.id, cursor.channel_id)]
    return [*statements, imports.put_cursor(job.id, cursor._replace(before_id=page.oldest_id))]
