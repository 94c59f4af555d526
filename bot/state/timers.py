"""Runs work when it is due. Timers are stored, and each kind has a queue of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot import clock
from bot.state.alarm import Alarm
from bot.state.heartbeat import Gap, Heartbeat
from bot.state.keeper import DataKeeper
from bot.undo import Undo
from db.changes import Changes
from db.database import Database
from db.timers import timers
from db.timers.timers import Timer
from engine.ids import UserId
from engine.scope import Scope

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
_AT_ONCE = 16  # of one kind, so that their writes share commits and a slow channel holds up no other
_FURTHEST_SECONDS = 3 * clock.DAY_SECONDS  # a timer that is further off may have been set by a wrong clock

Key = TypeVar("Key", bound=int)
# Given a timer's key and the time, it returns when to run again, or None if it is done.
# It may be run early or more than once, so it checks what is due for itself.
Handler = Callable[[Key, int], Awaitable[int | None]]
Chore = Callable[[int], Awaitable[None]]


class Timers(DataKeeper):
    """Without Discord the bot is as good as down, so nothing runs until it `is_connected`."""

    def __init__(self, database: Database, is_connected: Callable[[], bool]) -> None:
        self._database, self._is_connected = database, is_connected
        self._queues: dict[str, _Queue] = {}
        self._jobs: dict[Alarm, Chore] = {}
        self._movable_kinds: set[str] = set()
        self._is_started = self._is_stopped = False
        self.heartbeat = Heartbeat(database)
        self.heartbeat.on_gap(self._reconsider_timers)

    def handle(self, kind: str, handler: Handler[Key], *, is_the_deadline: bool = False) -> Undo:
        """Runs the handler for each stored timer of that kind, when it is due.

        A timer that `is_the_deadline` is the only record of when its work is due, so it is never moved.
        """
        queue = self._queues[kind] = _Queue(self._database, kind, handler)  # type: ignore[arg-type]
        stop_job = self._add_job(queue.alarm, queue.start_what_is_due)
        if not is_the_deadline:
            self._movable_kinds.add(kind)

        def undo() -> None:
            stop_job()
            self._queues.pop(kind).cancel_running()

        return undo

    def repeat(self, job: Callable[[int], Awaitable[int]], alarm: Alarm | None = None) -> Undo:
        """Runs the job once the bot is ready, and again at the time that it returns or the alarm rings."""
        alarm = alarm or Alarm()

        async def run_and_wind(now: int) -> None:
            alarm.ring_by(await job(now))

        return self._add_job(alarm, run_and_wind)

    def every_hour(self, chore: Chore) -> Undo:
        async def run(now: int) -> int:
            await chore(now)
            return clock.next_hour(now)

        return self.repeat(run)

    def prune_hourly(self, chore: Chore) -> Undo:
        """For deleting by age. It is given the time that it surely is, which no leap of the clock moves."""
        return self.every_hour(lambda now: chore(self.heartbeat.surely(now)))

    def _add_job(self, alarm: Alarm, job: Chore) -> Undo:
        self._jobs[alarm] = job
        if self._is_started:
            alarm.start(partial(self._run_job, alarm, job))

        def undo() -> None:
            alarm.stop()
            del self._jobs[alarm]

        return undo

    def schedule(self, changes: Changes, kind: str, key: int, scope: Scope, due_at: int) -> None:
        """Sets a timer, or moves it."""
        changes.add(timers.schedule(kind, key, scope, due_at))
        if queue := self._queues.get(kind):
            changes.after_commit(partial(queue.alarm.ring_by, due_at))

    def start(self) -> None:
        if self._is_stopped:  # the bot was told to stop just as it became ready
            return
        self._is_started = True
        for alarm, job in self._jobs.items():
            alarm.start(partial(self._run_job, alarm, job))

    def stop(self) -> None:
        self._is_started, self._is_stopped = False, True
        for alarm in self._jobs:
            alarm.stop()
        for queue in self._queues.values():
            queue.cancel_running()

    def look_again(self) -> None:
        """The clock has moved, so every alarm is wound for the wrong time."""
        for alarm in self._jobs:
            alarm.ring_by(clock.now())

    async def _reconsider_timers(self, gap: Gap, changes: Changes) -> None:
        """Each handler works out afresh when it is due."""
        later_than = gap.end if gap.is_backward else gap.end + _FURTHEST_SECONDS
        for kind in self._movable_kinds:
            changes.add(timers.pull_back(gap.shards, kind, later_than=later_than, to=gap.end))
        changes.after_commit(self.look_again)

    async def _run_job(self, alarm: Alarm, job: Chore) -> None:
        now = clock.now()
        try:
            if self._is_connected():
                await self.heartbeat.catch_up()
                await job(now)
                return
        except Exception:
            log.exception("Timed work failed, and will be tried again")
        alarm.ring_by(now + RETRY_SECONDS)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*timers.erase_player(user_id))

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(timers.erase_scope(scope))

    def forget_player(self, user_id: UserId | None) -> None:
        """Erasing a player, in this process or another, makes the timers of their puzzles due."""
        for queue in self._queues.values():
            queue.alarm.ring_by(clock.now())


class _Queue:
    """The timers of one kind."""

    def __init__(self, database: Database, kind: str, handler: Handler[int]) -> None:
        self._database, self._kind, self._handler = database, kind, handler
        self._running: dict[int, asyncio.Task[None]] = {}
        self.alarm = Alarm()

    async def start_what_is_due(self, now: int) -> None:
        started = set(self._running)  # one that ends during the query may still be in its rows
        for timer in await timers.earliest(self._database, self._kind, _AT_ONCE):
            if timer.due_at > now:
                self.alarm.ring_by(timer.due_at)
                return
            if timer.key not in started and len(self._running) < _AT_ONCE:
                self._running[timer.key] = asyncio.create_task(self._run(timer))

    def cancel_running(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def _run(self, timer: Timer) -> None:
        try:
            again_at = await self._handler(timer.key, clock.now())
        except Exception:
            log.exception("A timer of the kind %s failed, and will be tried again", self._kind)
            again_at = clock.now() + RETRY_SECONDS
        try:
            await self._database.write(timers.after_running(timer, again_at))
        except Exception as error:
            log.warning("Could not note that a timer has run: %s", error)
            await asyncio.sleep(RETRY_SECONDS)  # it is still due, and would run again at once
        del self._running[timer.key]
        self.alarm.ring_by(clock.now())
