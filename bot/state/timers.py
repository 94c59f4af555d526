"""Runs work when it is due. Timers are stored, and each kind has a queue of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot import clock
from bot.state.alarm import Alarm
from bot.state.heartbeat import Heartbeat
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

Key = TypeVar("Key", bound=int)
# Given a timer's key and the time, it returns when to run again, or None if it is done.
# It may be run early or more than once, so it checks what is due for itself.
Handler = Callable[[Key, int], Awaitable[int | None]]
Job = Callable[[int], Awaitable[int | None]]  # given the time, it returns when to run again


class Timers(DataKeeper):
    """Runs stored timers and repeating jobs, but only while the bot is connected to Discord.

    The heartbeat catches up before each run, so timed work always knows of an outage that has just ended.
    """

    def __init__(self, database: Database, is_connected: Callable[[], bool]) -> None:
        self._database, self._is_connected = database, is_connected
        self._queues: dict[str, _Queue] = {}
        self._jobs: dict[Alarm, Job] = {}
        self._is_started = self._is_stopped = False
        self.heartbeat = Heartbeat(database)
        self.every_hour(lambda _: self.heartbeat.catch_up())

    def handle(self, kind: str, handler: Handler[Key]) -> Undo:
        """Runs the handler for each stored timer of that kind, when it is due."""
        queue = self._queues[kind] = _Queue(self._database, kind, handler)  # type: ignore[arg-type]
        stop_job = self.repeat(queue.start_what_is_due, queue.alarm)

        def undo() -> None:
            stop_job()
            self._queues.pop(kind).cancel_running()

        return undo

    def schedule(self, changes: Changes, kind: str, key: int, scope: Scope, due_at: int) -> None:
        """Sets a stored timer, or moves it."""
        changes.add(timers.schedule(kind, key, scope, due_at))
        if queue := self._queues.get(kind):
            changes.after_commit(partial(queue.alarm.ring_by, due_at))

    def repeat(self, job: Job, alarm: Alarm | None = None) -> Undo:
        """Runs the job once the bot is ready, and again at the time that it returns or the alarm rings."""
        alarm = alarm or Alarm()
        self._jobs[alarm] = job
        if self._is_started:
            alarm.start(partial(self._run_job, alarm))

        def undo() -> None:
            alarm.stop()
            del self._jobs[alarm]

        return undo

    def every_hour(self, chore: Callable[[int], Awaitable[None]]) -> Undo:
        """Runs the chore once the bot is ready, and then on the hour. It is given the time."""

        async def job(now: int) -> int:
            await chore(now)
            return clock.next_hour(now)

        return self.repeat(job)

    def start(self) -> None:
        if self._is_stopped:  # the bot was told to stop just as it became ready
            return
        self._is_started = True
        for alarm in self._jobs:
            alarm.start(partial(self._run_job, alarm))

    def stop(self) -> None:
        self._is_started, self._is_stopped = False, True
        for alarm in self._jobs:
            alarm.stop()
        for queue in self._queues.values():
            queue.cancel_running()

    def look_again(self) -> None:
        """Runs every job now, as is needed after the clock has been set."""
        for alarm in self._jobs:
            alarm.ring_by(clock.now())

    async def _run_job(self, alarm: Alarm) -> None:
        again_at: int | None = clock.now() + RETRY_SECONDS
        if self._is_connected():
            try:
                await self.heartbeat.catch_up()
                again_at = await self._jobs[alarm](clock.now())
            except Exception:
                log.exception("Timed work failed, and will be tried again")
        alarm.ring_by(again_at)

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*timers.erase_player(user_id))

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(timers.erase_scope(scope))

    def forget_player(self, user_id: UserId | None) -> None:
        """Looks for due timers, since erasing a player makes those of their puzzles due."""
        for queue in self._queues.values():
            queue.alarm.ring_by(clock.now())


class _Queue:
    """The timers of one kind."""

    def __init__(self, database: Database, kind: str, handler: Handler[int]) -> None:
        self._database, self._kind, self._handler = database, kind, handler
        self._running: dict[int, asyncio.Task[None]] = {}
        self.alarm = Alarm()

    async def start_what_is_due(self, now: int) -> int | None:
        """Starts the timers that are due, and returns when the next one will be."""
        started = set(self._running)  # one that ends during the query may still be in its rows
        for timer in await timers.earliest(self._database, self._kind, _AT_ONCE):
            if timer.due_at > now:
                return timer.due_at
            if timer.key not in started and len(self._running) < _AT_ONCE:
                self._running[timer.key] = asyncio.create_task(self._run(timer))
        return None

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
