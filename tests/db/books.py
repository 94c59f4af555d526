"""The ledger on a real database, beside a plain list of results to recount from."""

from dataclasses import replace

from bot.state.ledger import Ledger
from bot.state.settings import SettingsStore
from bot.state.streaks import Streaks
from db.changes import Changes
from db.results.leaderboard import Leaderboard
from engine.days import DAY, Calendar, days_from
from engine.ranking import Ladder, Totals
from engine.scope import Scope

SERVER, PAR = Scope.of_server(1), 4.5


def noon(day):
    return Calendar().at(day, 12)


class Books:
    def __init__(self, database):
        self.database, self.settings = database, SettingsStore(database)
        self.streaks = Streaks(database, self.settings)
        self.ledger = Ledger(database, self.settings, self.streaks)

    async def record(self, result, today):
        await self.ledger.record(changes := Changes(), result, noon(today))
        await changes.commit(self.database)

    async def set_days(self, user_id, results_by_day, today):
        await self.ledger.set_days(
            changes := Changes(), SERVER, user_id, Ladder.NYT, results_by_day, noon(today)
        )
        await changes.commit(self.database)
        return changes

    async def clear(self, user_id, ladder=None, scope=SERVER):
        await self.ledger.clear(changes := Changes(), scope, user_id, ladder)
        await changes.commit(self.database)

    async def begin_season(self, season):
        async with self.settings.editing(SERVER) as edit:
            edit.settings = replace(edit.settings, season=season)

    async def leaderboard(self, table, today, season=1):
        alive_from = await self.streaks.alive_from(SERVER, noon(today), table.ladder)
        return Leaderboard(self.database, SERVER, season, today, table, PAR, alive_from)

    async def figures(self, table, today, season=1):
        """Each player's totals and streak, from the first page."""
        _, standings = await (await self.leaderboard(table, today, season)).page(1)
        return {one.user_id: (one.totals, one.streak) for one in standings}


def day_streak(won, forgiven, today):
    """Counts back, one day at a time."""
    streak = 0
    for day in reversed(list(days_from(min(won), max(today, *won) + DAY))):
        if won.get(day):
            streak += 1
        elif day in won or not forgiven(day):
            break
    return streak


def recount(results, table, today, season=1, excused=()):
    """What `Books.figures` should give, from results in the order that they came."""
    ladders = (Ladder.DAILY, Ladder.FREE) if table.ladder is Ladder.ALL else (table.ladder,)
    on_table = [one for one in results if one.ranked and one.ladder in ladders and one.hard >= table.hard]
    figures = {}
    for user_id in {result.user_id for result in on_table}:
        own = [result for result in on_table if result.user_id == user_id]
        in_season = [result for result in own if result.season == season]
        in_period = [
            one.outcome for one in in_season if table.period.start(one.day) == table.period.start(today)
        ]
        won = {result.day: result.outcome.won for result in own}
        if table.ladder is Ladder.NYT:
            streak = day_streak(won, lambda day: day >= today - DAY, today)
        elif table.ladder is Ladder.DAILY:
            streak = day_streak(won, lambda day: day >= today or day in excused, today)
        else:
            streak = len("".join("w" if one.outcome.won else " " for one in in_season).split(" ")[-1])
        if in_period:
            figures[user_id] = Totals.of(in_period), streak
    return figures
