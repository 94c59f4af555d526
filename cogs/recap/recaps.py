"""Gathers each day's recap, and sees that it is posted once."""

import asyncio
import logging
from collections import Counter
from datetime import date

from bot import clock
from bot.client import Guildle
from bot.cog import Cog
from bot.delivery.letters import Delivery, Sent, Undelivered
from bot.state.keeper import DataKeeper
from bot.state.settings import SettingsChanged
from bot.state.timers import RETRY_SECONDS
from bot.ui.message import File
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.design import grids_left_out
from bot.ui.pictures.recap import draw_recap
from bot.ui.text.viewer import Viewer
from cogs.recap.chart import recap_chart, recap_picture
from cogs.recap.messages import MOST_NAMES, Recap, recap_id, recap_message
from db.changes import Changes
from db.games import dailies
from db.results import recaps
from db.results.leaderboard import Leaderboard, Standing
from db.results.recaps import Progress
from db.tracking import tracked
from engine.days import DAY, Calendar
from engine.ids import ServerId, UserId
from engine.ranking import Period, Table
from engine.scope import Scope
from engine.settings import RecapPlan, ScopeSettings

log = logging.getLogger(__name__)

TIMER = "recap"
_SUNDAY = 6
_OLDEST_RECAP = 7 * DAY


class Recaps(Cog, DataKeeper):
    def __init__(self, bot: Guildle) -> None:
        super().__init__(bot)
        self._bot, self._database = bot, bot.database
        # Many servers' recaps are due in the same second. One at a time is read or drawn, so that a command
        # waits behind one query or one picture at most.
        self._gathering, self._drawing = asyncio.Lock(), asyncio.Lock()
        bot.timers.handle(TIMER, self._recap_next_day)
        bot.settings.on_change(self._follow_settings)

    async def _follow_settings(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        scope, plan = after.scope, after.recap
        if after.season != before.season:
            changes.add(*recaps.set_ranks(scope, []))
        elif after.ladder != before.ladder:  # the next recap tells what has moved on the new one from now
            leaders = await self._top_ten(after, after.season, after.calendar.today(now), Period.ALL)
            changes.add(*recaps.set_ranks(scope, leaders))
        if (plan, after.calendar) == (before.recap, before.calendar):
            return
        progress = await recaps.progress(self._database, scope)
        if plan is None:  # its timer finds that out, and goes
            changes.add(recaps.set_progress(scope, Progress(recapped_day=progress.recapped_day)))
            return
        next_day = progress.next_day or _first_day(after.calendar, plan, progress, now)
        next_day = min(next_day, after.calendar.today(now))  # a new zone may turn the date back
        changes.add(recaps.set_progress(scope, progress._replace(next_day=next_day)))
        self._bot.timers.schedule(
            changes, TIMER, scope.owner_id, scope, _due_at(after.calendar, plan, next_day)
        )

    async def _recap_next_day(self, server_id: ServerId, now: int) -> int | None:
        scope = Scope.of_server(server_id)
        settings, progress = (
            await self._bot.settings.get(scope),
            await recaps.progress(self._database, scope),
        )
        plan, today = settings.recap, settings.calendar.today(now)
        if plan is None or progress.next_day is None:
            return None
        # A day in the future was reached by a clock that was ahead, and the days between were passed over.
        day = today - DAY if progress.next_day > today else max(progress.next_day, today - _OLDEST_RECAP)
        puzzle = await dailies.on(self._database, scope, day)
        # A puzzle that was drawn in another time zone may close later.
        due_at = max(_due_at(settings.calendar, plan, day), (puzzle and puzzle.closes_at) or 0)
        if now < due_at:
            return due_at
        if not self._bot.directory.can_post_in(server_id, plan.channel_id):
            return clock.next_hour(now)
        async with self._gathering:
            if puzzle:
                await self._bot.games.end_overdue(puzzle.id, now)
            recap = await self.gather(settings, day)
        if recap and (failure := await self._publish(settings, plan, recap, progress)):
            return now + RETRY_SECONDS if failure is Undelivered.UNAVAILABLE else clock.next_hour(now)
        await self._note_progress(settings, progress.after(day), recap)
        return _due_at(settings.calendar, plan, day + DAY)

    async def _publish(
        self, settings: ScopeSettings, plan: RecapPlan, recap: Recap, progress: Progress
    ) -> Undelivered | None:
        """Returns why the recap is not in its channel, if it is not."""
        bot, server_id = self._bot, ServerId(settings.scope.owner_id)
        if progress.may_have_posted(recap.day) and await bot.directory.has_posted(
            server_id, plan.channel_id, recap_id(recap.day)
        ):
            return None
        await self._note_progress(settings, progress._replace(next_day=recap.day, attempted=True))
        viewer = bot.viewers.speaking(settings.language)

        async def post(picture: File | None) -> Delivery:
            message = recap_message(recap, plan.role_id, settings.blocked, viewer, picture)
            nonce = f"{recap.day.toordinal():x}{server_id:x}"
            return await bot.outbox.post(plan.channel_id, message, nonce=nonce)

        can_attach = bot.directory.can_attach_in(server_id, plan.channel_id)
        picture = await self._picture(recap, viewer) if can_attach and recap.grids else None
        delivery = await post(picture)
        if picture and delivery is Undelivered.REFUSED:  # Discord can bar a server's uploads
            delivery = await post(None)
        return None if isinstance(delivery, Sent) else delivery

    async def _picture(self, recap: Recap, viewer: Viewer) -> File | None:
        try:
            chart = recap_chart(recap, viewer)
            async with self._drawing:
                return recap_picture(await draw_in_thread(draw_recap, chart), chart, viewer)
        except Exception:
            log.exception("The recap of %s could not be drawn, and goes without its picture.", recap.day)
            return None

    async def _note_progress(
        self, settings: ScopeSettings, progress: Progress, posted: Recap | None = None
    ) -> None:
        """A moderator may have changed the settings since they were read."""
        async with self._bot.settings.editing(settings.scope) as edit:
            latest = edit.settings
            if latest.recap is None:
                progress = Progress(recapped_day=progress.recapped_day)
            edit.changes.add(recaps.set_progress(settings.scope, progress))
            if posted and (latest.season, latest.ladder) == (settings.season, settings.ladder):
                edit.changes.add(*recaps.set_ranks(settings.scope, posted.leaders))

    async def gather(self, settings: ScopeSettings, day: date) -> Recap | None:
        """None if there is nothing to tell."""
        database, scope = self._database, settings.scope
        puzzle = await dailies.on(database, scope, day)
        by_score = await recaps.players_by_score(database, puzzle) if puzzle else Counter()
        elsewhere = await tracked.results_on(database, scope, day)
        champions = await self._champions(settings, day) if day.weekday() == _SUNDAY else []
        if not (by_score or elsewhere or champions):
            return None
        finishers = (
            await recaps.first_finishers(database, puzzle, by_score, MOST_NAMES)
            if puzzle and by_score
            else []
        )
        pictured = finishers[: by_score.total() - grids_left_out(by_score.total())]
        return Recap(
            day,
            puzzle,
            finishers,
            by_score,
            streak=(await self._bot.streaks.of_server(scope, day + DAY, last=day)).current,
            leaders=await self._top_ten(settings, settings.season, day, Period.ALL),
            ranks_before=await recaps.last_ranks(database, scope),
            champions=champions,
            grids=await recaps.grids(database, [finisher.game_id for finisher in pictured]),
            tracked=elsewhere,
            order=settings.ladder.default_order,
        )

    async def _champions(self, settings: ScopeSettings, day: date) -> list[Standing]:
        """A season that began on Monday morning has no games in the week, so the one before it counts."""
        for season in (settings.season, settings.season - 1):
            if week := await self._top_ten(settings, season, day, Period.WEEK):
                return [standing for standing in week if standing.rank == 1]
        return []

    async def _top_ten(
        self, settings: ScopeSettings, season: int, day: date, period: Period
    ) -> list[Standing]:
        """On the server's default ladder."""
        table = Table.usual(settings.ladder)._replace(period=period)
        par = self._bot.words.rules.par
        _, standings = await Leaderboard(self._database, settings.scope, season, day, table, par).page(1)
        return standings

    async def export_player(self, user_id: UserId) -> dict[str, object]:
        return {"recap_ranks": await recaps.export_player(self._database, user_id)}

    async def erase_player(self, changes: Changes, user_id: UserId, now: int) -> None:
        changes.add(*recaps.erase_player(user_id))

    async def remove_results(self, changes: Changes, scope: Scope, user_id: UserId, now: int) -> None:
        changes.add(recaps.remove_rank(scope, user_id))

    async def erase_server(self, scope: Scope) -> None:
        await self._database.write(*recaps.erase_scope(scope))


def _due_at(calendar: Calendar, plan: RecapPlan, day: date) -> int:
    return max(calendar.closes(day), calendar.at(day + DAY, plan.hour))


def _first_day(calendar: Calendar, plan: RecapPlan, progress: Progress, now: int) -> date:
    """Of recaps that have just been switched on. It is yesterday, if its hour is still to come."""
    today = calendar.today(now)
    first = today - DAY if _due_at(calendar, plan, today - DAY) > now else today
    return today if progress.recapped_day == first else first
