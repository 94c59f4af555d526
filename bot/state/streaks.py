"""Runs of days won. Boards, statistics, leaderboards and recaps all take theirs from here."""

from collections.abc import Awaitable, Callable, Container, Mapping
from datetime import date
from functools import partial

from bot.state.settings import SettingsStore
from db.database import Database
from db.games import dailies
from db.results import results, summaries, totals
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

# Given a day and a number, it tells whether each of so many days last played, up to that one, was won.
_ReadDays = Callable[[date, int], Awaitable[dict[date, bool]]]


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
        season: int,
        ladder: Ladder,
        unstored: Mapping[date, bool | None],
        today: date,
        *,
        hard: bool,
    ) -> Run:
        """The player's run once the `unstored` days are won, lost or, for None, taken away."""
        read = partial(results.latest_days_played, self._database, scope, user_id, ladder, hard=hard)
        if ladder is Ladder.DAILY:
            # A paste can be ahead of the server's day, but a daily only by a clock that was wrong.
            last, excused = max([today, *unstored]), await dailies.excused(self._database, scope)
            return await _run_up_to(last, read, unstored, excused)
        key = totals.ladder_key(ladder, hard=hard)
        stored = await totals.stored_run(self._database, scope, user_id, season, key)
        return await _run_around(stored, read, unstored, oldest_awaited_day(today))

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


async def _run_around(
    stored: Run, read: _ReadDays, unstored: Mapping[date, bool | None], oldest_awaited: date
) -> Run:
    """It skips the days that the stored run proves won, or each page of an import would read them again."""
    stretch = stored.unbroken_stretch((day for day, won in unstored.items() if not won), oldest_awaited)
    if not stretch or not stored.last_day:
        return await _run_up_to(date.max, read, unstored, oldest_awaited=oldest_awaited)
    first, last = stretch
    newest = _won_from(last, await read(date.max, (stored.last_day - last).days + 1), unstored)
    run = Run.of(newest, (), oldest_awaited)
    if run.days < len(newest):
        return run
    oldest = await _run_up_to(first, read, unstored)
    return run._replace(days=run.days + (last - first).days - 1 + oldest.days)


async def _run_up_to(
    last: date,
    read: _ReadDays,
    unstored: Mapping[date, bool | None],
    excused: Container[date] = (),
    oldest_awaited: date = date.max,
) -> Run:
    """It reads back only as far as the run goes."""
    unstored = {day: won for day, won in unstored.items() if day <= last}
    most, stored = _FIRST_DAYS_READ, dict[date, bool]()
    while True:
        older = await read(last, most)
        stored |= older
        is_all = len(older) < most
        first = date.min if is_all else min(older)
        won = _won_from(first, stored, unstored)
        if is_all or not _is_plainly_unbroken(won):
            run = Run.of(won, excused, oldest_awaited)
            if is_all or run.days < len(won):
                return run
        last, most = first - DAY, most * 4


def _won_from(
    first: date, stored: Mapping[date, bool], unstored: Mapping[date, bool | None]
) -> dict[date, bool]:
    return {day: won for day, won in {**stored, **unstored}.items() if won is not None and day >= first}


def _is_plainly_unbroken(won: Mapping[date, bool]) -> bool:
    """A quick test, which spares working out a long run again for each stretch of it that is read."""
    return not won or (all(won.values()) and (max(won) - min(won)).days < len(won))
