"""Takes players' wishes for a reminder, and sends each at its hour.

A scope has one timer for all of its reminders, and the process that has the scope sends them. Each is read
just before it goes, so any process can stop one.
"""

from datetime import date
from typing import NamedTuple

from bot import clock
from bot.caller import Caller
from bot.client import Guildle
from bot.cog import Cog
from bot.delivery.directory import NONCE_SECONDS
from bot.delivery.letters import Undelivered
from bot.state.keeper import DataKeeper
from bot.state.settings import SettingsChanged
from bot.state.timers import RETRY_SECONDS
from bot.ui.message import Message
from cogs.preferences.reminder_messages import Nudge, reminder_message
from db.changes import Changes
from db.columns import scope_from, scope_key
from db.games import dailies, games
from db.settings import reminders
from engine.ids import ChannelId, ServerId, UserId
from engine.reminders import MOST_UNANSWERED, Reminder, Stopped, WallClock
from engine.scope import Scope
from engine.settings import ScopeSettings

TIMER = "reminder"
_IN_ONE_TURN = 20  # then other scopes have theirs


class _Letter(NamedTuple):
    scope: Scope
    user_id: UserId
    dm_channel_id: ChannelId
    message: Message
    sent_at: int


class Reminders(Cog, DataKeeper):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._bot, self._database = bot, bot.database
        self._unconfirmed: dict[Scope, _Letter] = {}
        bot.timers.handle(TIMER, self._send_due)
        bot.settings.on_change(self._follow_zone)

    async def of(self, caller: Caller) -> Reminder | None:
        return await reminders.load(self._database, caller.scope, caller.user_id)

    async def ask(self, caller: Caller, hour: int) -> None:
        channel_id = caller.parent_id or caller.channel_id  # a thread may not last
        changes = Changes(reminders.ask(caller.scope, caller.user_id, hour, channel_id, caller.now))
        self._plan_again(changes, caller.scope, caller.now)
        await changes.commit(self._database)

    async def stop(self, scope: Scope, user_id: UserId, why: Stopped = Stopped.BY_PLAYER) -> None:
        await self._database.write(reminders.stop(scope, user_id, why))

    async def _follow_zone(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        if after.calendar != before.calendar and await reminders.hours(self._database, after.scope):
            self._plan_again(changes, after.scope, now)

    def _plan_again(self, changes: Changes, scope: Scope, now: int) -> None:
        self._bot.timers.schedule(changes, TIMER, scope_key(scope), scope, now)

    async def _send_due(self, key: int, now: int) -> int | None:
        """One at a time, so that thousands take no more of the database at once than one does."""
        scope = scope_from(key)
        if not await self._repeat_unconfirmed(scope, now):
            return clock.now() + RETRY_SECONDS
        hours = await reminders.hours(self._database, scope)
        for _ in range(_IN_ONE_TURN):
            settings, now = await self._bot.settings.get(scope), clock.now()
            reminder = await self._one_due(settings, hours, now)
            if reminder is None:
                return min(map(WallClock(settings.calendar.zone, now).next_at, hours), default=None)
            if not await self._see_to(reminder, settings, now):
                return clock.now() + RETRY_SECONDS
        return clock.now()

    async def _one_due(self, settings: ScopeSettings, hours: list[int], now: int) -> Reminder | None:
        today, wall_clock = settings.calendar.today(now), WallClock(settings.calendar.zone, now)
        for hour in filter(wall_clock.is_time_for, hours):  # two, if a clock change has skipped one
            if reminder := await reminders.one_due(self._database, settings.scope, today, hour, wall_clock):
                return reminder
        return None

    async def _see_to(self, reminder: Reminder, settings: ScopeSettings, now: int) -> bool:
        """Sends it, passes over it or stops it. Returns False if the rest had better wait for Discord."""
        scope, user_id, today = reminder.scope, reminder.user_id, settings.calendar.today(now)
        if self._is_out_of_sight(scope):
            return False
        if await self._has_played(scope, user_id, today):
            await self._database.write(reminders.note_not_needed(reminder, today))
            return True
        record = await self._bot.streaks.record_of(scope, user_id, now)
        unanswered = reminder.unanswered_after(record.won)
        if unanswered >= MOST_UNANSWERED:
            await self.stop(scope, user_id, Stopped.UNANSWERED)
            return True
        nudge = Nudge(
            scope,
            server_name=None if scope.personal else self._bot.directory.name_of(ServerId(scope.owner_id)),
            channel_id=self._place_to_play(reminder, settings),
            streak=record.streak.current,
            ends_at=settings.calendar.ends(today),
            is_last=unanswered + 1 == MOST_UNANSWERED,
        )
        return await self._send(reminder._replace(last_day=today, unanswered=unanswered + 1), nudge, now)

    async def _send(self, reminder: Reminder, nudge: Nudge, now: int) -> bool:
        """It is noted as sent before it is: a crash had better lose one than send two."""
        bot, scope, user_id = self._bot, reminder.scope, reminder.user_id
        dm = reminder.dm_channel_id or await bot.directory.open_dm(user_id)
        if dm is Undelivered.REFUSED:
            await self.stop(scope, user_id, Stopped.DMS_CLOSED)
        if isinstance(dm, Undelivered):
            return dm is Undelivered.REFUSED
        await self._database.write(reminders.note_sent(reminder._replace(dm_channel_id=dm), now))
        message = reminder_message(nudge, await bot.viewers.in_dms(user_id))
        return await self._post(_Letter(scope, user_id, dm, message, now))

    async def _post(self, letter: _Letter) -> bool:
        scope, user_id, dm_channel_id, message, sent_at = letter
        nonce = f"reminder {scope.owner_id} {sent_at}"
        delivery = await self._bot.outbox.post(dm_channel_id, message, nonce=nonce, can_wait=True)
        if delivery is Undelivered.REFUSED:
            await self.stop(scope, user_id, Stopped.DMS_CLOSED)
        elif delivery is Undelivered.UNAVAILABLE:
            self._unconfirmed[scope] = letter
        return delivery is not Undelivered.UNAVAILABLE

    async def _repeat_unconfirmed(self, scope: Scope, now: int) -> bool:
        """It may have arrived, so it is tried again only while Discord would know it for the same."""
        letter = self._unconfirmed.pop(scope, None)
        if letter is None or now - letter.sent_at >= NONCE_SECONDS:
            return True
        reminder = await reminders.load(self._database, scope, letter.user_id)
        return reminder is None or reminder.stopped is not None or await self._post(letter)

    async def _has_played(self, scope: Scope, user_id: UserId, day: date) -> bool:
        """A board that is still open would be a loss, so it is worth a reminder."""
        puzzle = await dailies.on(self._database, scope, day)
        game_id = await games.of_player_on(self._database, puzzle.id, user_id) if puzzle else None
        board = await self._bot.games.look(game_id) if game_id else None
        return board.game.over if board else await dailies.is_marked(self._database, scope, day, user_id)

    def _is_out_of_sight(self, scope: Scope) -> bool:
        return not scope.personal and self._bot.directory.name_of(ServerId(scope.owner_id)) is None

    def _place_to_play(self, reminder: Reminder, settings: ScopeSettings) -> ChannelId | None:
        """Where they asked comes first, since they are known to see it."""
        server_id = ServerId(settings.scope.owner_id)
        for channel_id in filter(None, (reminder.channel_id, settings.today_channel_id, *settings.channels)):
            is_allowed = settings.allows_game_in([channel_id], private=True)
            if is_allowed and not self._bot.directory.is_deleted(server_id, channel_id):
                return channel_id
        return None

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"reminders": await reminders.export_player(self._database, user_id)}

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*reminders.erase_player(user_id))

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(reminders.erase_scope(scope))
