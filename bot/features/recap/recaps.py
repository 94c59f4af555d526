"""Gathers each day's recap, and sees that it is posted once."""

import logging
from datetime import date

from bot import clock
from bot.delivery.lane import Delivery, Sent, Undelivered
from bot.features.recap.chart import recap_chart, recap_picture
from bot.features.recap.messages import Recap, recap_id, recap_message
from bot.pictures.design import grids_left_out
from bot.play.core import Core
from bot.render.message import File
from bot.state.keeper import DataKeeper
from bot.state.settings import SettingsChanged
from bot.state.timers import RETRY_SECONDS
from db import dailies, entrants, recaps
from db.changes import Changes
from db.database import Statement
from db.leaderboard import Leaderboard, Standing
from db.recaps import Progress
from engine.days import DAY, Calendar
from engine.ids import ServerId, UserId
from engine.ranking import Period, Table
from engine.scope import Scope
from engine.settings import RecapPlan, ScopeSettings

log = logging.getLogger(__name__)

TIMER = "recap"
_SUNDAY = 6
_OLDEST_RECAP = 7 * DAY


class Recaps(DataKeeper):
    def __init__(self, core: Core) -> None:
        self._core, self._database = core, core.database
        core.timers.handle(TIMER, self._recap_next_day)
        core.settings.on_change(self._follow_settings)

    async def _follow_settings(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        scope, plan = after.scope, after.recap
        if after.season != before.season:
            changes.add(*recaps.set_ranks(scope, []))
        if (plan, after.calendar) == (before.recap, before.calendar):
            return
        progress = await recaps.progress(self._database, scope)
        if plan is None:  # its timer finds that out, and goes
            changes.add(recaps.set_progress(scope, Progress(recapped_day=progress.recapped_day)))
            return
        next_day = progress.next_day or _first_day(after.calendar, plan, progress, now)
        if after.calendar != before.calendar:  # which may turn the date back
            next_day = min(next_day, after.calendar.today(now))
        changes.add(recaps.set_progress(scope, progress._replace(next_day=next_day)))
        self._core.timers.schedule(
            changes, TIMER, scope.owner_id, scope, _due_at(after.calendar, plan, next_day)
        )

    async def _recap_next_day(self, server_id: ServerId, now: int) -> int | None:
        scope = Scope.of_server(server_id)
        settings, progress = (
            await self._core.settings.get(scope),
            await recaps.progress(self._database, scope),
        )
        plan, day = settings.recap, progress.next_day
        if plan is None or day is None:
            return None
        puzzle = await dailies.on(self._database, scope, day)
        # A puzzle that was drawn in another time zone may close later.
        due_at = max(_due_at(settings.calendar, plan, day), (puzzle and puzzle.closes_at) or 0)
        if now < due_at:
            return due_at
        ranks: list[Statement] = []
        if day >= settings.calendar.today(now) - _OLDEST_RECAP:
            if not self._core.directory.can_post_in(server_id, plan.channel_id):
                return clock.next_hour(now)
            if puzzle:
                await self._core.games.end_overdue(puzzle.id, now)
            if recap := await self.gather(settings, day):
                if failure := await self._publish(settings, plan, recap, maybe_posted=progress.attempted):
                    return now + RETRY_SECONDS if failure is Undelivered.UNAVAILABLE else clock.next_hour(now)
                ranks = recaps.set_ranks(scope, recap.leaders)
        await self._note_progress(scope, Progress(day + DAY, recapped_day=day), *ranks)
        return _due_at(settings.calendar, plan, day + DAY)

    async def _publish(
        self, settings: ScopeSettings, plan: RecapPlan, recap: Recap, *, maybe_posted: bool
    ) -> Undelivered | None:
        """Returns why the recap is not in its channel, if it is not."""
        core, server_id = self._core, ServerId(settings.scope.owner_id)
        # The bot may have died just after posting it.
        if maybe_posted and await core.directory.has_posted(server_id, plan.channel_id, recap_id(recap.day)):
            return None
        await self._note_progress(
            settings.scope, Progress(recap.day, attempted=True, recapped_day=recap.day - DAY)
        )

        async def post(picture: File | None) -> Delivery:
            message = recap_message(recap, plan.role_id, settings.blocked, core.public_viewer, picture)
            nonce = f"{recap.day.toordinal():x}{server_id:x}"
            return await core.outbox.post(plan.channel_id, message, nonce=nonce)

        can_attach = core.directory.can_attach_in(server_id, plan.channel_id)
        picture = await self._picture(recap) if can_attach and recap.grids else None
        delivery = await post(picture)
        if picture and delivery is Undelivered.REFUSED:  # Discord can bar a server's uploads
            delivery = await post(None)
        return None if isinstance(delivery, Sent) else delivery

    async def _picture(self, recap: Recap) -> File | None:
        viewer = self._core.public_viewer
        try:
            chart = recap_chart(recap, viewer)
            return recap_picture(await self._core.studio.recap(chart), chart, viewer)
        except Exception:
            log.exception("The recap of %s could not be drawn, and goes without its picture.", recap.day)
            return None

    async def _note_progress(self, scope: Scope, progress: Progress, *statements: Statement) -> None:
        async with self._core.settings.editing(scope) as edit:  # a moderator may be switching recaps off
            if edit.settings.recap is None:
                progress = Progress(recapped_day=progress.recapped_day)
            edit.changes.add(recaps.set_progress(scope, progress), *statements)

    async def gather(self, settings: ScopeSettings, day: date) -> Recap | None:
        """None if there is nothing to tell."""
        scope = settings.scope
        puzzle = await dailies.on(self._database, scope, day)
        finishers = await entrants.finishers(self._database, puzzle) if puzzle else []
        champions = await self._champions(settings, day) if day.weekday() == _SUNDAY else []
        if not finishers and not champions:
            return None
        streak = await self._core.streaks.of_server(scope, day + DAY, last=day)
        leaders = await self._top_ten(scope, settings.season, day, Period.ALL)
        ranks_before = await recaps.last_ranks(self._database, scope)
        pictured = finishers[: len(finishers) - grids_left_out(len(finishers))]
        grids = [await entrants.grid(self._database, finisher.game_id) for finisher in pictured]
        return Recap(day, puzzle, finishers, streak.current, leaders, ranks_before, champions, grids)

    async def _champions(self, settings: ScopeSettings, day: date) -> list[Standing]:
        """A season that began on Monday morning has no games in the week, so the one before it counts."""
        for season in (settings.season, settings.season - 1):
            if week := await self._top_ten(settings.scope, season, day, Period.WEEK):
                return [standing for standing in week if standing.rank == 1]
        return []

    async def _top_ten(self, scope: Scope, season: int, day: date, period: Period) -> list[Standing]:
        par = self._core.words.rules.variant.par
        _, standings = await Leaderboard(self._database, scope, season, day, Table(period), par).page(1)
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
    return max(first, progress.recapped_day + DAY) if progress.recapped_day else first
