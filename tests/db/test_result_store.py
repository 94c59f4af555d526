import random
from datetime import date
from itertools import product

import pytest

from db.games import dailies, players
from engine.days import DAY, days_from
from engine.outcome import Outcome
from engine.ranking import DayResult, Ladder, Order, Period, Result, Table
from engine.stats import Streak
from tests.db.recount import SERVER, Server, day_streak, noon, recount
from tests.db.stored import all_rows

TODAY = date(2027, 1, 28)  # a Thursday, so a week on is another week and month
WIN, LOSS = DayResult(Outcome(True, 3, 6)), DayResult(Outcome(False, 6, 6))
STREAKS = Table(Period.ALL, Order.STREAK, Ladder.NYT)


@pytest.fixture
def server(database):
    return Server(database)


def any_result(chance):
    outcome = Outcome(True, chance.randint(1, 6), 6) if chance.random() < 0.95 else LOSS.outcome
    return DayResult(outcome, hard=chance.random() < 0.8)


@pytest.mark.parametrize("seed", range(3))
async def test_any_changes_in_any_order_leave_what_a_recount_gives(server, seed):
    chance, today, kept, first_days = random.Random(seed), TODAY, {}, [date.min]
    await server.database.write(*dailies.excuse(SERVER, [TODAY - DAY, TODAY + 2 * DAY]))  # not for NYT Wordle
    for step in range(30):
        today += DAY * (chance.random() < 0.3)
        if step in (10, 20):
            first_days.append(today)
            await server.begin_season(len(first_days), today)
        user, reach = chance.randint(1, 2), chance.choice([3, 10, 40])
        days = chance.sample(list(days_from(today - reach * DAY, today + 2 * DAY)), chance.randint(1, reach))
        news = {day: any_result(chance) if chance.random() < 0.9 else None for day in days}
        await server.set_days(user, news, today)
        for day, new in news.items():
            old = kept.pop((user, day), None)
            season = old.season if old else sum(first <= day for first in first_days)
            if new:
                kept[user, day] = Result(SERVER, user, Ladder.NYT, season, day, new.outcome, hard=new.hard)

        later = today + chance.randint(0, 3) * DAY  # with nothing written meanwhile
        for (period, order), hard in product([(Period.WEEK, Order.POINTS), STREAKS[:2]], (False, True)):
            table = Table(period, order, Ladder.NYT, hard)
            assert await server.standings(table, later) == recount(
                kept.values(), table, later, len(first_days)
            )
        won = {day: result.outcome.won for (owner, day), result in kept.items() if owner == user}
        record = await server.streaks.record_of(SERVER, user, noon(later), Ladder.NYT)
        assert (record.won, record.streak.current) == (
            won,
            day_streak(won, (later - DAY).__le__, later + DAY),
        )

    for season in (1, 2):
        table = Table.usual(Ladder.NYT)
        assert await server.standings(table, today, season) == recount(kept.values(), table, today, season)
    for user in (1, 2):
        await server.set_days(user, {day: None for owner, day in kept if owner == user}, today)
    assert (await all_rows(server.database))["results"] == []


async def test_years_of_results_that_are_stored_twice_count_once(server):
    for _ in range(2):
        await server.set_days(1, dict.fromkeys(days_from(TODAY - 799 * DAY, TODAY + DAY), WIN), TODAY)
    assert await server.standings(STREAKS, TODAY) == {1: (1, 800, 800, 800)}


async def test_a_streak_waits_a_day_for_a_result(server):
    async def streak_on(day):
        return (await server.standings(STREAKS, day))[1][-1]

    await server.set_days(1, {TODAY - 3 * DAY: WIN, TODAY - 2 * DAY: WIN}, TODAY)
    assert [await streak_on(TODAY), await streak_on(TODAY + DAY)] == [2, 0]
    await server.set_days(1, {TODAY: WIN}, TODAY)  # before the recap that has yesterday's
    assert [await streak_on(TODAY), await streak_on(TODAY + DAY)] == [3, 1]
    await server.set_days(1, {TODAY - DAY: WIN}, TODAY)
    assert await streak_on(TODAY + DAY) == 4


async def test_clearing_one_ladder_leaves_the_others(server):
    await server.database.write(players.add_nameless(SERVER, 1))
    await server.add(Result(SERVER, 1, Ladder.DAILY, 1, TODAY, WIN.outcome))
    before = await all_rows(server.database)
    await server.set_days(1, {TODAY - ago * DAY: WIN for ago in range(-1, 70)}, TODAY)
    await server.clear(1, Ladder.NYT)
    assert await all_rows(server.database) == before


async def test_a_daily_record_has_the_best_streak_and_the_last_that_ended(server):
    chance, runs = random.Random(2), [[]]
    for today in days_from(TODAY, TODAY + 120 * DAY):
        [fate] = chance.choices(["won", "lost", "missed", "excused"], [12, 1, 1, 2])
        if fate in ("won", "lost"):
            await server.add(Result(SERVER, 1, Ladder.DAILY, 1, today, Outcome(fate == "won", 6, 6)))
        if fate == "won":
            runs[-1].append(today)
        elif fate == "excused":
            await server.database.write(*dailies.excuse(SERVER, [today]))
        else:
            runs.append([])
        record = await server.streaks.record_of(SERVER, 1, noon(today + DAY))
        assert record.streak == Streak(len(runs[-1]), max(map(len, runs)))
        ended = [len(run) for run in runs[:-1] if run]
        assert record.ended_streak == (ended[-1] if ended else 0)
