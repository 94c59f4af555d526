"""The one place where results are added, replaced and removed."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from bot.state.settings import SettingsStore
from db.changes import Changes
from db.database import Database
from db.games import players
from db.results import results, seasons, titles
from engine.days import DAY
from engine.ids import UserId
from engine.ranking import DayResult, Ladder, Result
from engine.scope import Scope


class ResultStore:
    """Adds, replaces and removes results. No method reads one, so none needs a lock.

    When recent results change other than by a game here, `on_results_changed(scope)` follows the commit.
    """

    def __init__(self, database: Database, settings: SettingsStore, dispatch: Callable[..., None]) -> None:
        self._database, self._settings = database, settings
        self._announce = partial(dispatch, "results_changed")

    def add(self, changes: Changes, result: Result) -> None:
        """Adds the result of a game that has just ended."""
        changes.add(results.add(result))

    async def set_days(
        self,
        changes: Changes,
        scope: Scope,
        user_id: UserId,
        ladder: Ladder,
        results_by_day: Mapping[date, DayResult | None],
        now: int,
    ) -> None:
        """Adds, replaces or, for None, removes results of a puzzle that is played elsewhere.

        A new result belongs to the season that was running on its day, and a replaced one keeps its season.
        """
        settings = await self._settings.get(scope)
        today = settings.calendar.today(now)
        first_days = await seasons.first_days(self._database, scope) if settings.season > 1 else {}

        def season_on(day: date) -> int:
            if day >= today:
                return settings.season
            return max((season for season, began in first_days.items() if began <= day), default=1)

        added = [
            Result(scope, user_id, ladder, season_on(day), day, result.outcome, hard=result.hard)
            for day, result in sorted(results_by_day.items())
            if result
        ]
        removed = [day for day, result in results_by_day.items() if result is None]
        if added:  # results are named, exported and erased by way of their player's row
            changes.add(players.add_nameless(scope, user_id), *results.add_or_replace(added))
        changes.add(*(results.remove_day(scope, user_id, ladder, day) for day in removed))
        if any(day >= today - DAY for day in results_by_day):
            changes.after_commit(partial(self._announce, scope))

    async def clear(
        self, changes: Changes, scope: Scope, user_id: UserId, ladder: Ladder | None = None
    ) -> None:
        """Removes a player's results and titles, from one ladder or from all."""
        changes.add(results.remove(scope, user_id, ladder), titles.remove(scope, user_id, ladder))
        changes.after_commit(partial(self._announce, scope))
