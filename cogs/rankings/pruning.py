"""Deletes the totals of days, weeks and months that nothing can show any more."""

from bot.client import Guildle
from db.results import totals
from engine.ranking import Period, outdated_starts
from engine.scope import Scope

_HOUR, _HOURS = 3600, 24


class Pruning:
    """Totals grow only with results, so it looks at a server once a day, and only if it has had any."""

    def __init__(self, bot: Guildle) -> None:
        self._bot, self._database = bot, bot.database
        self._grown: set[Scope] = set()
        bot.ledger.on_totals_written(self._grown.add)
        bot.timers.prune_hourly(self._prune_this_hours_share)

    async def _prune_this_hours_share(self, now: int) -> None:
        for scope in [scope for scope in self._grown if scope.owner_id % _HOURS == now // _HOUR % _HOURS]:
            self._grown.discard(scope)
            await self.prune(scope, now)

    async def prune(self, scope: Scope, now: int) -> None:
        settings = await self._bot.settings.get(scope)
        today = settings.calendar.today(now)
        for series in await totals.every_series(self._database, scope, settings.season):
            if series.period is Period.ALL:
                continue
            starts = await totals.starts(self._database, series)
            # A recap may look into the season before this one for the week's champion.
            is_long_over = series.season < settings.season - 1
            if outdated := starts if is_long_over else outdated_starts(series.period, starts, today):
                await totals.prune(self._database, series, up_to=outdated[-1])
