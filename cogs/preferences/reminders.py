"""Sends each reminder at its hour.

A server, or a person's own games, has one timer for all of its reminders. Each is read just before it is
sent, so any process can stop one.
"""

from datetime import date

import discord

from bot import clock
from bot.cog import Cog
from bot.delivery.budget import Priority
from bot.delivery.outcome import FAILURES, Delivery, Undelivered
from bot.state.keeper import DataKeeper
from bot.state.settings import SettingsChanged
from bot.state.timers import RETRY_SECONDS, Timers
from bot.ui.message import Message
from cogs.preferences.reminder_messages import Waiting, reminder_message
from db.changes import Changes
from db.columns import scope_from, scope_key
from db.games import dailies, games
from db.settings import reminders
from engine.days import DAY
from engine.ids import ChannelId, ServerId, UserId
from engine.ranking import Ladder
from engine.reminders import MOST_UNANSWERED, Reminder, Stopped, WallClock
from engine.scope import Scope
from engine.settings import ScopeSettings
from engine.stats import DailyRecord

_TIMER = "reminder"
_IN_ONE_RUN = 20  # then other servers have their turn


class TryLater(Exception):
    """Discord is unavailable, so the reminder is still due."""


def look_for_reminders(timers: Timers, changes: Changes, scope: Scope, now: int) -> None:
    """Makes the scope's timer due, so that it works out when the next reminder is."""
    timers.schedule(changes, _TIMER, scope_key(scope), scope, now)


class Reminders(Cog, DataKeeper):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.timers.handle(_TIMER, self._send_due), self.bot.settings.on_change(self._follow_zone)
        )

    async def _follow_zone(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        if after.calendar != before.calendar and await reminders.hours(self.bot.database, after.scope):
            look_for_reminders(self.bot.timers, changes, after.scope, now)

    async def _send_due(self, key: int, now: int) -> int | None:
        """Sends some of a scope's due reminders, one at a time, and returns when to run again."""
        scope = scope_from(key)
        hours = await reminders.hours(self.bot.database, scope)
        for _ in range(_IN_ONE_RUN):
            settings, now = await self.bot.settings.get(scope), clock.now()
            reminder = await self._find_due(settings, hours, now)
            if reminder is None:
                return min(map(WallClock(settings.calendar.zone, now).next_at, hours), default=None)
            try:
                await self._remind(reminder, settings, now)
            except TryLater:
                return clock.now() + RETRY_SECONDS
        return clock.now()

    async def _find_due(self, settings: ScopeSettings, hours: list[int], now: int) -> Reminder | None:
        today, wall_clock = settings.calendar.today(now), WallClock(settings.calendar.zone, now)
        for hour in filter(wall_clock.is_time_for, hours):  # two, if a clock change has skipped one
            if reminder := await reminders.one_due(
                self.bot.database, settings.scope, today, hour, wall_clock
            ):
                return reminder
        return None

    async def _remind(self, reminder: Reminder, settings: ScopeSettings, now: int) -> None:
        """Sends the reminder, unless its player has played today, ignores it or has left the server."""
        scope, user_id, today = reminder.scope, reminder.user_id, settings.calendar.today(now)
        server, puzzle = self._server(scope), settings.ladder.daily_puzzle
        record = await self.bot.streaks.record_of(scope, user_id, now, puzzle)
        if today in record.won or (puzzle is Ladder.DAILY and await self._has_finished(reminder, today)):
            await self.bot.database.write(reminders.note_not_needed(reminder, today))
            return
        unanswered = reminder.unanswered_after(record.won) + 1  # with this one
        if unanswered > MOST_UNANSWERED:
            await self._stop(reminder, Stopped.UNANSWERED)
            return
        if server and not await self._is_member(server, user_id):
            await self._stop(reminder, Stopped.LEFT_SERVER)
            return
        waiting = Waiting(
            scope,
            puzzle,
            server_name=server.name if server else None,
            channel_id=self._channel_to_name(reminder, settings),
            can_play_in_dm=0 in self.bot.database.shards.ids,  # Discord sends DMs to shard 0
            streak=_known_streak(record, puzzle),
            ends_at=settings.calendar.ends(today),
            is_last_reminder=unanswered == MOST_UNANSWERED,
        )
        message = reminder_message(waiting, await self.bot.viewers.in_dms(user_id))
        await self._send(reminder, message, today, unanswered)

    async def _send(self, reminder: Reminder, message: Message, today: date, unanswered: int) -> None:
        """Notes the reminder as sent, and then sends it: a crash had better lose one than send two."""
        database = self.bot.database
        dm = reminder.dm_channel_id or await self.bot.directory.open_dm(reminder.user_id)
        if isinstance(dm, Undelivered):
            delivery: Delivery = dm
        else:
            sent = reminder._replace(dm_channel_id=dm, last_day=today, unanswered=unanswered)
            await database.write(reminders.note_sent(sent, clock.now()))
            nonce = f"reminder {reminder.scope.owner_id} {today}"
            delivery = await self.bot.outbox.post(dm, message, nonce=nonce, can_wait=True)
        if delivery is Undelivered.REFUSED:
            await self._stop(reminder, Stopped.DMS_CLOSED)
        elif delivery is Undelivered.UNAVAILABLE:
            await database.write(reminders.note_not_sent(reminder))
            raise TryLater

    async def _stop(self, reminder: Reminder, why: Stopped) -> None:
        await self.bot.database.write(reminders.stop(reminder.scope, reminder.user_id, why))

    def _server(self, scope: Scope) -> discord.Guild | None:
        """Gives the scope's server, or None for a person's own games."""
        if scope.personal:
            return None
        server = self.bot.get_guild(scope.owner_id)
        if server is None or server.unavailable:
            raise TryLater
        return server

    async def _is_member(self, server: discord.Guild, user_id: UserId) -> bool:
        """Asks Discord whether a player is still a member. Hearing who leaves takes a privileged intent."""
        await self.bot.budget.take(Priority.SPARE)
        try:
            await server.fetch_member(user_id)
        except discord.NotFound:
            return False
        except FAILURES as error:
            raise TryLater from error
        return True

    async def _has_finished(self, reminder: Reminder, day: date) -> bool:
        """Whether the player is done with that daily word, even if it left no result."""
        database, scope, user_id = self.bot.database, reminder.scope, reminder.user_id
        puzzle = await dailies.on(database, scope, day)
        game_id = await games.of_player_on(database, puzzle.id, user_id) if puzzle else None
        board = await self.bot.games.load(game_id) if game_id else None
        return board.game.over if board else await dailies.is_marked(database, scope, day, user_id)

    def _channel_to_name(self, reminder: Reminder, settings: ScopeSettings) -> ChannelId | None:
        """Finds where to play, or to post a result. Where they asked comes first, since they can see it."""
        if settings.ladder.daily_puzzle is Ladder.NYT:
            tracked = settings.tracked_channels
            return reminder.channel_id if reminder.channel_id in tracked else next(iter(tracked), None)
        for channel_id in filter(None, (reminder.channel_id, settings.today_channel_id, *settings.channels)):
            is_deleted = self.bot.directory.is_deleted(ServerId(settings.scope.owner_id), channel_id)
            if not is_deleted and settings.allows_game_in([channel_id], private=True):
                return channel_id
        return None

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"reminders": await reminders.export_player(self.bot.database, user_id)}

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*reminders.erase_player(user_id))

    async def erase_server(self, scope: Scope) -> None:
        await self.bot.database.write(reminders.erase_scope(scope))


def _known_streak(record: DailyRecord, puzzle: Ladder) -> int | None:
    """Gives the running streak, or None if it hangs on yesterday's NYT Wordle, which has no result yet."""
    is_in_doubt = puzzle is Ladder.NYT and record.streak.current and record.today - DAY not in record.won
    return None if is_in_doubt else record.streak.current
