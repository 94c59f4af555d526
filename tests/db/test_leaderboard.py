import random
from collections import defaultdict
from datetime import date
from itertools import product

import pytest

from db import players, results
from db.leaderboard import Leaderboard
from engine.days import DAY, daily_streak, days_from, last_day_that_had_to_be_won
from engine.outcome import Outcome
from engine.ranking import Ladder, Order, Period, Result, Table, Totals
from engine.scope import Scope
from engine.stats import Streak

SERVER, PAR = Scope.of_server(1), 4.5
TODAY = date(2027, 1, 14)
EXCUSED = {date(2027, 1, 1), date(2027, 1, 9), date(2027, 1, 10), date(2027, 1, 13)}
OUTCOMES = [Outcome(True, 3, 6), *[Outcome(True, 4, 6)] * 5, Outcome(False, 6, 6), Outcome(False, 1, 6)]


def days_won(played):
    return {result.day: result.outcome.won for result in played if result.ladder is Ladder.DAILY}


class History:
    """Each player's results in the order that they came, and the statements that record them."""

    def __init__(self):
        self.by_user, self.statements = defaultdict(list), []

    def add(self, result, today):
        played = self.by_user[result.user_id]
        if not played:
            self.statements.append(players.save(SERVER, result.user_id, players.Player("name", None)))
        played.append(result)
        self.statements += results.record(
            result, today, daily_streak(days_won(played), EXCUSED, result.day).current
        )


@pytest.fixture(scope="module")
def history():
    """Three weeks over a new year. Some dailies end just after midnight, after the next day's."""
    chance, history, late = random.Random(1), History(), []
    for today in days_from(TODAY - 20 * DAY, TODAY + DAY):
        yesterdays, late = late, []
        for user, ladder in product(range(1, 31), (Ladder.DAILY, Ladder.FREE)):
            if chance.random() < (0.65 if ladder is Ladder.DAILY else 0.3):
                ranked = ladder is Ladder.DAILY or chance.random() < 0.9
                result = Result(SERVER, user, ladder, 1, today, chance.choice(OUTCOMES), ranked)
                if ladder is Ladder.DAILY and chance.random() < 0.2:
                    late.append(result)
                else:
                    history.add(result, today)
        for result in yesterdays:
            history.add(result, today)
    return history


def recount(history, table, today):
    """Each player's totals and streak."""
    figures = {}
    for user, played in history.by_user.items():
        counted = [
            result for result in played if result.ranked and table.ladder in (Ladder.ALL, result.ladder)
        ]
        if outcomes := [result.outcome for result in counted if result.day >= table.period.start(today)]:
            streak = (
                daily_streak(days_won(counted), EXCUSED, today)
                if table.ladder is Ladder.DAILY
                else Streak.of(result.outcome.won for result in counted)
            )
            figures[user] = Totals.of(outcomes), streak.current
    return figures


def ranks_of(figures, order):
    keys = {
        user: {Order.RATING: totals.rating(PAR), Order.POINTS: -totals.points, Order.STREAK: -streak}[order]
        for user, (totals, streak) in figures.items()
    }
    return {user: 1 + sum(other < key for other in keys.values()) for user, key in keys.items()}


@pytest.mark.parametrize("ladder", Ladder)
async def test_pages_and_ranks_equal_a_recount(database, history, ladder):
    await database.write(*history.statements)
    # On the later days, streaks end with nothing written.
    views = [*product([TODAY], Period), (TODAY + DAY, Period.WEEK), (TODAY + 2 * DAY, Period.ALL)]
    for (today, period), order in product(views, Order):
        table, alive_from = Table(period, order, ladder), last_day_that_had_to_be_won(EXCUSED, today)
        figures = recount(history, table, today)
        ranks = ranks_of(figures, order)
        assert len(set(ranks.values())) < len(ranks), "the sample should hold ties"

        board = Leaderboard(database, SERVER, 1, today, table, PAR, alive_from)
        first, shown = await board.page(1)
        for number in range(2, first.last + 1):
            shown += (await board.page(number))[1]
        assert first.last > 1 or period is Period.TODAY
        assert {one.user_id: (one.totals, one.streak) for one in shown} == figures, (today, table)
        assert {one.user_id: one.rank for one in shown} == ranks, (today, table)
        assert [one.rank for one in shown] == sorted(ranks.values())
        assert [await board.standing(one.user_id) for one in shown[::4]] == shown[::4]


@pytest.mark.parametrize(
    ("days_played", "today", "streak"),
    [
        ([5, 6, 7], 8, 3),
        ([5, 6, 7], 11, 0),  # the 8th was missed
        ([4, 6, 7], 8, 2),
        ([7, 8], 11, 2),  # the 9th and 10th are excused
        ([7, 8, 11], 12, 3),
        ([5, 7, 6], 8, 3),  # the 6th ended last
    ],
)
async def test_the_daily_streak_is_days_won_in_a_row(database, days_played, today, streak):
    history, today = History(), date(2027, 1, today)
    for position, day in enumerate(days_played, 1):
        result = Result(SERVER, 1, Ladder.DAILY, 1, date(2027, 1, day), OUTCOMES[0])
        history.add(result, date(2027, 1, max(days_played[:position])))
    await database.write(*history.statements)
    table = Table(Period.ALL, Order.STREAK, Ladder.DAILY)
    board = Leaderboard(database, SERVER, 1, today, table, PAR, last_day_that_had_to_be_won(EXCUSED, today))
    assert (await board.standing(1)).streak == streak
