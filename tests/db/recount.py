"""One server's stored results, and a plain recount of a list of results to check them against."""

from dataclasses import replace

from bot.state.leaderboards import Leaderboards
from bot.state.result_store import ResultStore
from bot.state.settings import SettingsStore
from bot.state.streaks import Streaks
from db.changes import Changes
from db.results import seasons
from engine.days import DAY, Calendar
from engine.ranking import Ladder, Order, Period
from engine.rules import STANDARD_RULES
from engine.scope import Scope

SERVER = Scope.of_server(1)


def noon(day):
    return Calendar().at(day, 12)


class Server:
    def __init__(self, database, scope=SERVER):
        self.database, self.scope, self.settings = database, scope, SettingsStore(database)
        self.streaks = Streaks(database, self.settings)
        self.result_store = ResultStore(database, self.settings, dispatch=lambda *event: None)
        self.leaderboards = Leaderboards(database, self.streaks, STANDARD_RULES)

    async def add(self, *results):
        changes = Changes()
        for result in results:
            self.result_store.add(changes, result)
        await changes.commit(self.database)

    async def set_days(self, user_id, results_by_day, today):
        changes = Changes()
        await self.result_store.set_days(
            changes, self.scope, user_id, Ladder.NYT, results_by_day, noon(today)
        )
        await changes.commit(self.database)

    async def clear(self, user_id, ladder=None):
        await self.result_store.clear(changes := Changes(), self.scope, user_id, ladder)
        await changes.commit(self.database)

    async def begin_season(self, season, today):
        async with self.settings.editing(self.scope) as edit:
            edit.settings = replace(edit.settings, season=season)
            edit.changes.add(seasons.begin(self.scope, season, today, None))

    async def standings(self, table, today, season=None):
        """Each player's rank, games, wins and figure, in the order shown."""
        board = await self.leaderboards.get(await self.settings.get(self.scope), table, noon(today), season)
        shown = board.standings(0, len(board))
        assert [board.standing_of(one.user_id) for one in shown] == shown
        assert [one.rank for one in shown] == sorted(one.rank for one in shown)
        return {one.user_id: (one.rank, one.totals.games, one.totals.wins, one.figure) for one in shown}


def score(result):
    return result.outcome.guesses if result.outcome.won else 7


def day_streak(won, forgiven, day):
    """Counts back from `day`, one day at a time."""
    streak = 0
    while won.get(day) or (day not in won and forgiven(day)):
        streak, day = streak + (day in won), day - DAY
    return streak


def is_in(period, day, today):
    months_ago = 12 * (today.year - day.year) + today.month - day.month
    weeks_ago = (today.toordinal() - 1) // 7 - (day.toordinal() - 1) // 7
    return {
        Period.TODAY: day == today,
        Period.WEEK: weeks_ago == 0,
        Period.LAST_WEEK: weeks_ago == 1,
        Period.MONTH: months_ago == 0,
        Period.LAST_MONTH: months_ago == 1,
        Period.ALL: True,
    }[period]


def recount(results, table, today, season=1, excused=(), least_games=1):
    """What `Server.standings` should give, from results in the order that they came."""
    ladders = (Ladder.DAILY, Ladder.FREE) if table.ladder is Ladder.ALL else (table.ladder,)
    by_player, figures = {}, {}
    for result in results:
        if result.ranked and result.ladder in ladders and result.hard >= table.hard:
            by_player.setdefault(result.user_id, []).append(result)
    for user_id, own in by_player.items():
        in_season = [one for one in own if one.season == season or table.period.name.startswith("LAST")]
        scores = [score(one) for one in in_season if is_in(table.period, one.day, today)]
        won = {result.day: result.outcome.won for result in own}
        if table.order is Order.RATING:
            figure = (sum(scores) + 45) / (len(scores) + 10)
        elif table.order is Order.POINTS:
            figure = 7 * len(scores) - sum(scores)
        elif table.ladder is Ladder.NYT:
            figure = day_streak(won, lambda day: day >= today - DAY, today + DAY)
        elif table.ladder is Ladder.DAILY:
            figure = day_streak(won, lambda day: day >= today or day in excused, today)
        else:
            figure = len("".join("w" if one.outcome.won else " " for one in in_season).split(" ")[-1])
        if len(scores) >= least_games:
            figures[user_id] = len(scores), sum(one < 7 for one in scores), figure
    best_first = sorted((figure for *_, figure in figures.values()), reverse=table.order is not Order.RATING)
    return {user_id: (best_first.index(own[-1]) + 1, *own) for user_id, own in figures.items()}
