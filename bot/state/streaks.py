"""Runs of days won. Boards, statistics, leaderboards and recaps all take theirs from here."""

from collections.abc import Mapping
from datetime import date

from bot.state.settings import SettingsStore
from db import dailies, results, summaries
from db.database import Database
from engine.days import DAY, last_day_that_had_to_be_won
from engine.ids import UserId
from engine.ranking import Ladder
from engine.runs import Run, Runs, oldest_awaited_day
from engine.scope import Scope
from engine.stats import DailyRecord, Streak

_FIRST_DAYS_READ = 32
# So many of the days last played stay out of a summary. They fill the calendar in /stats, and are all that an
# outage or a late recap can still bear on.
_RECENT_DAYS = 120
_DAYS_SUMMED_AT_ONCE = 30


class Streaks:
    def __init__(self, database: Database, settings: SettingsStore) -> None:
        self._database, self._settings = database, settings

    async def record_of(self, scope: Scope, user_id: UserId, now: int) -> DailyRecord:
        today, oldest_open = await self._open_days(scope, now)
        older = await summaries.daily_runs(self._database, scope, user_id)
        won = await results.days_played(
            self._database, scope, user_id, Ladder.DAILY, older.last_day or date.min
        )
        won = {day: won[day] for day in won if day <= today}  # any later one was played by a wrong clock
        runs = await self._carry_on(scope, user_id, older, won, oldest_open)
        together = None if scope.personal else await self.of_server(scope, oldest_open, today)
        return DailyRecord(won, today, runs.streak, together, runs.ended)

    async def of_server(self, scope: Scope, oldest_open: date, last: date = date.max) -> Streak:
        """The run of days on which somebody won, up to `last`, which is a recent one."""
        older = await summaries.daily_runs(self._database, scope, summaries.WHOLE_SERVER)
        solved = await dailies.solved_days(self._database, scope, older.last_day or date.min)
        won = {day: True for day in solved if day <= last}
        return (await self._carry_on(scope, summaries.WHOLE_SERVER, older, won, oldest_open)).streak

    async def latest_run(
        self,
        scope: Scope,
        user_id: UserId,
        ladder: Ladder,
        unstored: Mapping[date, bool | None],
        today: date,
        *,
        hard: bool,
    ) -> Run:
        """The player's run once the `unstored` days are won, lost or, for None, taken away.

        It reads back only as far as the run goes.
        """
        is_played_here = ladder is Ladder.DAILY
        excused = await dailies.excused(self._database, scope) if is_played_here else set()
        oldest_awaited = date.max if is_played_here else oldest_awaited_day(today)
        # A paste can be ahead of the server's day, but a daily only by a clock that was wrong.
        last = max([today, *unstored]) if is_played_here else date.max
        most, stored = _FIRST_DAYS_READ, dict[date, bool]()
        while True:
            older = await results.latest_days_played(
                self._database, scope, user_id, ladder, last, most, hard=hard
            )
            stored |= older
            is_all = len(older) < most
            first = date.min if is_all else min(older)
            won = {
                day: won for day, won in {**stored, **unstored}.items() if won is not None and day >= first
            }
            if is_all or not _is_plainly_unbroken(won):
                run = Run.of(won, excused, oldest_awaited)
                if is_all or run.days < len(won):
                    return run
            last, most = first - DAY, most * 4

    async def alive_from(self, scope: Scope, now: int, ladder: Ladder = Ladder.DAILY) -> date:
        """A run of days that stops before this day has ended."""
        if ladder is not Ladder.DAILY:
            return oldest_awaited_day((await self._settings.get(scope)).calendar.today(now)) - DAY
        _, oldest_open = await self._open_days(scope, now)
        return last_day_that_had_to_be_won(await dailies.excused(self._database, scope), oldest_open)

    async def _carry_on(
        self, scope: Scope, user_id: UserId, older: Runs, won: Mapping[date, bool], oldest_open: date
    ) -> Runs:
        """Adds the days since a summary to it, and moves the summary on if they are many."""
        excused = await dailies.excused(self._database, scope)
        if len(won) >= _RECENT_DAYS + _DAYS_SUMMED_AT_ONCE:
            days = sorted(won)
            older = older.after({day: won[day] for day in days[:-_RECENT_DAYS]}, excused)
            won = {day: won[day] for day in days[-_RECENT_DAYS:]}
            await self._database.write(summaries.save_daily_runs(scope, user_id, older))
        return older.after(won, excused).as_of(oldest_open, excused)

    async def _open_days(self, scope: Scope, now: int) -> tuple[date, date]:
        """Today, and the oldest day that can still be won."""
        today = (await self._settings.get(scope)).calendar.today(now)
        yesterday = await dailies.on(self._database, scope, today - DAY)
        return today, today - DAY if yesterday and not yesterday.is_closed(now) else today


def _is_plainly_unbroken(won: Mapping[date, bool]) -> bool:
    """A quick test, which spares working out a long run again for each stretch of it that is read."""
    return not won or (all(won.values()) and (max(won) - min(won)).days < len(won))
