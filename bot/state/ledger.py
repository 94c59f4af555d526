"""The one place where results are recorded, together with the totals and streaks that follow from them."""

from collections.abc import Callable, Collection, Mapping
from datetime import date

from bot.state.settings import SettingsChanged, SettingsStore
from bot.state.streaks import Streaks
from db.changes import Changes
from db.database import Database, Statement
from db.games import players
from db.results import results, seasons, summaries, totals
from engine.days import DAY, days_from
from engine.ids import UserId
from engine.ranking import DayResult, Ladder, Result
from engine.scope import Scope


class Ledger:
    """Each method reads what is stored, and adds to `changes`.

    So call one for a player only once before a commit, and hold that player's lock until the commit is done.
    """

    def __init__(self, database: Database, settings: SettingsStore, streaks: Streaks) -> None:
        self._database, self._settings, self._streaks = database, settings, streaks
        self._listeners: list[Callable[[Scope], None]] = []
        settings.on_change(self._note_new_season)

    def on_totals_written(self, listener: Callable[[Scope], None]) -> None:
        self._listeners.append(listener)

    async def record(self, changes: Changes, result: Result, now: int) -> None:
        """Adds the result of a game that has just ended."""
        changes.add(results.add(result))
        if result.scope.personal:  # only servers have leaderboards
            return
        today = (await self._settings.get(result.scope)).calendar.today(now)
        changes.add(*totals.add(result, today))
        self._tell_listeners(result.scope)
        if result.ladder.one_a_day:
            changes.add(*await self._set_runs([], [result], result.season, today))

    async def set_days(
        self,
        changes: Changes,
        scope: Scope,
        user_id: UserId,
        ladder: Ladder,
        results_by_day: Mapping[date, DayResult | None],
        now: int,
    ) -> None:
        """Adds, replaces or, for None, removes results of a puzzle that is played elsewhere, for any days.

        A new result belongs to the season that was running on its day, and a replaced one keeps its season.
        """
        if not results_by_day:
            return
        settings = await self._settings.get(scope)
        today, first, last = settings.calendar.today(now), min(results_by_day), max(results_by_day)
        stored = await results.between(self._database, scope, user_id, ladder, first, last)
        first_days = await seasons.first_days(self._database, scope) if settings.season > 1 else {}

        def season_on(day: date) -> int:
            if day in stored:
                return stored[day].season
            if day >= today:
                return settings.season
            return max((season for season, began in first_days.items() if began <= day), default=1)

        wanted = {
            day: new and Result(scope, user_id, ladder, season_on(day), day, new.outcome, hard=new.hard)
            for day, new in sorted(results_by_day.items())
        }
        changed = {day: result for day, result in wanted.items() if result != stored.get(day)}
        if not changed:
            return
        removed = [stored[day] for day in changed if day in stored]
        added = [result for result in changed.values() if result]
        if added:  # results are ranked, exported and erased by way of their player's row
            changes.add(players.add_nameless(scope, user_id))
        changes.add(
            *map(results.remove_day, removed),
            *map(results.add, added),
            *totals.exchange(removed, added),
            *await self._set_runs(removed, added, settings.season, today),
        )
        self._tell_listeners(scope)

    async def clear(
        self, changes: Changes, scope: Scope, user_id: UserId, ladder: Ladder | None = None
    ) -> None:
        """Removes all of a player's results, or those of one ladder that counts toward no other."""
        every_series = await totals.every_series(
            self._database, scope, (await self._settings.get(scope)).season
        )
        if ladder:
            keys = [totals.ladder_key(ladder, hard=hard) for hard in (False, True)]
            every_series = [series for series in every_series if series.ladder in keys]
        changes.add(
            results.remove(scope, user_id, ladder),
            *(totals.remove(series, user_id) for series in every_series),
            summaries.remove(scope, user_id),
        )

    def _tell_listeners(self, scope: Scope) -> None:
        for listener in self._listeners:
            listener(scope)

    async def _set_runs(
        self, removed: Collection[Result], added: Collection[Result], season: int, today: date
    ) -> list[Statement]:
        """What brings a player's run of days up to date, on each leaderboard that shows it or is yet to."""
        changed = [*removed, *added]
        scope, user_id, ladder = changed[0].scope, changed[0].user_id, changed[0].ladder
        assert isinstance(ladder, Ladder)
        statements = []
        for hard in (False, True) if any(result.hard for result in changed) else (False,):
            unstored: dict[date, bool | None] = dict.fromkeys(result.day for result in removed)
            unstored |= {result.day: result.outcome.won for result in added if result.hard or not hard}
            run = await self._streaks.latest_run(scope, user_id, season, ladder, unstored, today, hard=hard)
            days = days_from(today, max(today, run.last_day or today) + DAY)
            statements += totals.set_run(
                scope, user_id, season, totals.ladder_key(ladder, hard=hard), run, days
            )
        return statements

    async def _note_new_season(self, event: SettingsChanged) -> None:
        before, after, changes, now = event
        if after.season != before.season:
            changes.add(seasons.begin(after.scope, after.season, after.calendar.today(now)))
