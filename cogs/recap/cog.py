"""Posts each day's recap, and each month's podium, once."""

import asyncio
from datetime import date

from bot import clock
from bot.client import Guildle
from bot.cog import Cog
from bot.delivery.outcome import Undelivered
from bot.posts import post_once
from bot.state.keeper import DataKeeper
from bot.state.leaderboards import Leaderboards
from bot.state.puzzle_days import puzzles_played
from bot.state.settings import SettingsChanged
from bot.state.timers import RETRY_SECONDS
from bot.ui.standings import MEDALS
from cogs.recap.gathering import PODIUM_EVE, Gatherer, Recap
from cogs.recap.messages import recap_message
from cogs.recap.picture import recap_picture
from cogs.recap.podium import LEAST_GAMES, podium_message, podium_picture
from db.changes import Changes
from db.games import dailies
from db.results import recaps, titles
from db.results.recaps import Progress
from db.tracking import tracked
from engine.days import DAY, Calendar, days_from
from engine.ids import ServerId, UserId
from engine.ranking import Ladder, Period
from engine.scope import Scope
from engine.settings import RecapPlan, ScopeSettings

TIMER = "recap"
_OLDEST_RECAP = 7 * DAY
_WAITS_UNTIL_HOUR = 20  # for the activity's results
_WAIT_SECONDS = 600  # at a time, for more results


class Recaps(Cog, DataKeeper):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        leaderboards = Leaderboards(bot.database, bot.streaks, bot.words.rules)
        self.gatherer = Gatherer(bot.database, bot.streaks, leaderboards)
        # Many servers' recaps are due in the same second. One at a time is read or drawn, so that a command
        # waits behind one query or one picture at most.
        self._gathering, self._drawing = asyncio.Lock(), asyncio.Lock()
        self._connected_at = 0

    async def cog_load(self) -> None:
        await super().cog_load()
        self.until_unloaded(
            self.bot.timers.handle(TIMER, self._recap_next_day),
            self.bot.settings.on_change(self._follow_settings),
        )

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected_at = clock.now()

    async def _follow_settings(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        scope, plan = after.scope, after.recap
        if after.season != before.season:
            changes.add(*recaps.set_ranks(scope, []))
        elif after.ladder != before.ladder:  # the next recap tells what has moved on the new one from now
            leaders = await self.gatherer.top_ten(after, now)
            changes.add(*recaps.set_ranks(scope, leaders.standings))
        if (plan, after.calendar) == (before.recap, before.calendar):
            return
        progress = await recaps.progress(self.bot.database, scope)
        if plan is None:  # its timer finds that out, and goes
            changes.add(recaps.set_progress(scope, Progress(recapped_day=progress.recapped_day)))
            return
        next_day = progress.next_day or _first_day(after.calendar, plan, progress, now)
        next_day = min(next_day, after.calendar.today(now))  # a new zone may turn the date back
        changes.add(recaps.set_progress(scope, progress._replace(next_day=next_day)))
        self.bot.timers.schedule(
            changes, TIMER, scope.owner_id, scope, _due_at(after.calendar, plan, next_day)
        )

    async def _recap_next_day(self, server_id: ServerId, now: int) -> int | None:
        """Posts the oldest recap that is owed, if it is due. Returns when to look again."""
        database, scope = self.bot.database, Scope.of_server(server_id)
        settings, progress = await self.bot.settings.get(scope), await recaps.progress(database, scope)
        plan = settings.recap
        if plan is None or progress.next_day is None:
            return None
        day = max(progress.next_day, settings.calendar.today(now) - _OLDEST_RECAP)
        daily = await dailies.on(database, scope, day)
        # A puzzle that was drawn in another time zone may close later.
        due_at = max(_due_at(settings.calendar, plan, day), (daily and daily.closes_at) or 0)
        if now < due_at:
            return due_at
        if settings.tracked_channels and await self._expects_more_results(settings, day, now):
            return now + _WAIT_SECONDS
        if not self.bot.directory.can_post_in(server_id, plan.channel_id):
            return clock.next_hour(now)
        if daily:
            await self.bot.games.end_overdue(daily.id, now)

        for owed in days_from(progress.next_day, day + DAY):  # a podium is never too old to post
            if owed.day == PODIUM_EVE and (failure := await self._post_podium(settings, plan, owed)):
                return _retry_at(failure, now)
        async with self._gathering:
            recap = await self.gatherer.recap(settings, day, now)
        if recap and (failure := await self._post_recap(settings, plan, recap, progress)):
            return _retry_at(failure, now)
        await self._note_progress(settings, progress.after(day), recap)
        return _due_at(settings.calendar, plan, day + DAY)

    async def _expects_more_results(self, settings: ScopeSettings, day: date, now: int) -> bool:
        """Whether a tracked channel may soon give results of that day that are worth waiting for.

        The activity reports a day when someone opens the next puzzle. So its report of the day before shows
        that someone used it on this day. Nothing foretells a streak's first report, so an empty day waits.
        """
        database, scope = self.bot.database, settings.scope
        if now < self._connected_at + _WAIT_SECONDS:  # what was posted during an outage may still be unread
            return True
        is_too_late = now >= settings.calendar.at(day + DAY, _WAITS_UNTIL_HOUR)
        if is_too_late or await tracked.has_activity_recap(database, scope, day):
            return False
        was_in_use = await tracked.has_activity_recap(database, scope, day - DAY)
        if was_in_use and settings.ladder is not Ladder.DAILY:
            return True
        return not await puzzles_played(database, self.bot.streaks, scope, day, now)

    async def _post_podium(self, settings: ScopeSettings, plan: RecapPlan, day: date) -> Undelivered | None:
        """Posts last month's winners as of `day`, and stores their titles. Returns any failure."""
        bot, scope, month = self.bot, settings.scope, Period.LAST_MONTH.start(day)
        if await titles.holders(bot.database, scope, month):
            return None
        async with self._gathering:
            winners = await self.gatherer.winners(settings, Period.LAST_MONTH, day, len(MEDALS), LEAST_GAMES)
        if winners is None:
            return None
        viewer, picture = bot.viewers.speaking(settings.language), None
        if bot.directory.can_attach_in(ServerId(scope.owner_id), plan.channel_id):
            async with self._drawing:
                picture = await podium_picture(month, winners, viewer)
        message = podium_message(month, winners, picture, viewer)
        delivery = await post_once(bot, plan.channel_id, message, f"podium {month}")
        if isinstance(delivery, Undelivered):
            return delivery
        first = [standing.user_id for standing in winners.standings if standing.rank == 1]
        await bot.database.write(*(titles.award(scope, month, one, winners.table.ladder) for one in first))
        return None

    async def _post_recap(
        self, settings: ScopeSettings, plan: RecapPlan, recap: Recap, progress: Progress
    ) -> Undelivered | None:
        """Posts a day's recap. Returns any failure."""
        bot, may_be_posted = self.bot, _may_be_posted(recap.day, progress)
        await self._note_progress(settings, progress._replace(next_day=recap.day, attempted=True))
        viewer, picture = bot.viewers.speaking(settings.language), None
        if recap.puzzles and bot.directory.can_attach_in(ServerId(settings.scope.owner_id), plan.channel_id):
            async with self._drawing:
                picture = await recap_picture(recap.puzzles[0], viewer)
        message = recap_message(recap, plan.role_id, settings.blocked, viewer, picture)
        nonce = f"recap {recap.day}"
        delivery = await post_once(bot, plan.channel_id, message, nonce, may_be_posted=may_be_posted)
        return delivery if isinstance(delivery, Undelivered) else None

    async def _note_progress(
        self, settings: ScopeSettings, progress: Progress, posted: Recap | None = None
    ) -> None:
        """Stores how far the recaps have come, minding any change of settings since they were read."""
        async with self.bot.settings.editing(settings.scope) as edit:
            latest = edit.settings
            if latest.recap is None:
                progress = Progress(recapped_day=progress.recapped_day)
            edit.changes.add(recaps.set_progress(settings.scope, progress))
            if posted and (latest.season, latest.ladder) == (settings.season, settings.ladder):
                edit.changes.add(*recaps.set_ranks(settings.scope, posted.leaders.standings))

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {
            "recap_ranks": await recaps.export_player(self.bot.database, user_id),
            "titles": await titles.export_player(self.bot.database, user_id),
        }

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*recaps.erase_player(user_id), *titles.erase_player(user_id))

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        """Removes the player's rank. `ResultStore` removes their titles with their results."""
        changes.add(recaps.remove_rank(scope, user_id))

    async def erase_server(self, scope: Scope) -> None:
        await self.bot.database.write(*recaps.erase_scope(scope), titles.erase_scope(scope))


def _may_be_posted(day: date, progress: Progress) -> bool:
    """Whether a day's recap has been tried before, or has come round again with a change of zone."""
    return (progress.attempted and progress.next_day == day) or day <= (progress.recapped_day or date.min)


def _retry_at(failure: Undelivered, now: int) -> int:
    return now + RETRY_SECONDS if failure is Undelivered.UNAVAILABLE else clock.next_hour(now)


def _due_at(calendar: Calendar, plan: RecapPlan, day: date) -> int:
    return max(calendar.closes(day), calendar.at(day + DAY, plan.hour))


def _first_day(calendar: Calendar, plan: RecapPlan, progress: Progress, now: int) -> date:
    """Picks the first day to recap once recaps are switched on: yesterday, if its hour is still to come."""
    today = calendar.today(now)
    first = today - DAY if _due_at(calendar, plan, today - DAY) > now else today
    return today if progress.recapped_day == first else first
