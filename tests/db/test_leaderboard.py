import asyncio
import random
import sqlite3
from contextlib import closing
from datetime import date
from itertools import product

import pytest

from db.drivers import migrate
from db.games import dailies, players
from engine.days import DAY, days_from
from engine.outcome import Outcome
from engine.ranking import Ladder, Order, Period, Result, Table
from tests.db.books import PAR, SERVER, Books, recount
from tests.db.stored import DRIVERS, open_saved

TODAY, PLAYERS = date(2027, 1, 14), range(1, 31)
EXCUSED = {date(2027, 1, 1), date(2027, 1, 9), date(2027, 1, 10), date(2027, 1, 13)}
OUTCOMES = [Outcome(True, 3, 6), *[Outcome(True, 4, 6)] * 5, Outcome(False, 6, 6), Outcome(False, 1, 6)]
PLAYED_HERE = (Ladder.ALL, Ladder.DAILY, Ladder.FREE)


def history():
    """Three weeks over a new year, as each result and the day on which it came.

    Some dailies end just after midnight, after the next day's.
    """
    chance, arrivals, late = random.Random(1), [], []
    for today in days_from(TODAY - 20 * DAY, TODAY + DAY):
        yesterdays, late = late, []
        for user, ladder in product(PLAYERS, (Ladder.DAILY, Ladder.FREE)):
            if chance.random() < (0.65 if ladder is Ladder.DAILY else 0.3):
                ranked, hard = ladder is Ladder.DAILY or chance.random() < 0.9, chance.random() < 0.8
                result = Result(SERVER, user, ladder, 1, today, chance.choice(OUTCOMES), ranked, hard)
                if ladder is Ladder.DAILY and chance.random() < 0.2:
                    late.append(result)
                else:
                    arrivals.append((result, today))
        arrivals += [(result, today) for result in yesterdays]
    return arrivals


async def books_with(database, arrivals):
    books = Books(database)
    names = [players.save(SERVER, user, players.Player("name", None)) for user in PLAYERS]
    await database.write(*names, *dailies.excuse(SERVER, EXCUSED))

    async def record_results_of(user):
        for result, today in arrivals:
            if result.user_id == user:
                await books.record(result, today)

    await asyncio.gather(*map(record_results_of, PLAYERS))
    return books


def ranks_of(figures, order):
    keys = {
        user: {Order.RATING: totals.rating(PAR), Order.POINTS: -totals.points, Order.STREAK: -streak}[order]
        for user, (totals, streak) in figures.items()
    }
    return {user: 1 + sum(other < key for other in keys.values()) for user, key in keys.items()}


async def every_page(board):
    first, shown = await board.page(1)
    for number in range(2, first.last + 1):
        shown += (await board.page(number))[1]
    return shown


async def test_pages_and_ranks_equal_a_recount(database):
    books, results = await books_with(database, history()), [result for result, _ in history()]
    # On the later days, streaks end with nothing written.
    views = [*product([TODAY], Period), (TODAY + DAY, Period.WEEK), (TODAY + 2 * DAY, Period.ALL)]
    for (today, period), order, ladder, hard in product(views, Order, PLAYED_HERE, (False, True)):
        table = Table(period, order, ladder, hard)
        figures = recount(results, table, today, excused=EXCUSED)
        ranks = ranks_of(figures, order)
        assert len(set(ranks.values())) < len(ranks), "the sample should hold ties"
        assert len(ranks) > 10 or period is Period.TODAY, "and a second page"

        shown = await every_page(board := await books.leaderboard(table, today))
        assert {one.user_id: (one.totals, one.streak) for one in shown} == figures, (today, table)
        assert {one.user_id: one.rank for one in shown} == ranks, (today, table)
        assert [one.rank for one in shown] == sorted(ranks.values())
        assert [await board.standing(one.user_id) for one in shown[::8]] == shown[::8]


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
    days = [date(2027, 1, day) for day in days_played]
    arrivals = [
        (Result(SERVER, 1, Ladder.DAILY, 1, day, OUTCOMES[0]), max(days[:position]))
        for position, day in enumerate(days, 1)
    ]
    books = await books_with(database, arrivals)
    board = await books.leaderboard(Table(Period.ALL, Order.STREAK, Ladder.DAILY), date(2027, 1, today))
    assert (await board.standing(1)).streak == streak


async def test_a_daily_played_by_a_clock_that_was_ahead_is_no_part_of_a_streak(database):
    days = [TODAY - 2 * DAY, TODAY + 60 * DAY, TODAY]
    books = await books_with(
        database, [(Result(SERVER, 1, Ladder.DAILY, 1, day, OUTCOMES[0]), day) for day in days]
    )
    board = await books.leaderboard(Table(Period.ALL, Order.STREAK, Ladder.DAILY), TODAY)
    assert (await board.standing(1)).streak == 2  # the 13th is excused


def save_as_schema_2(path, results):
    """With the weeks' totals, from which the migration takes their Mondays."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("PRAGMA synchronous = OFF;" + "".join(migrate.scripts_after(0)[:2]))
        connection.execute("INSERT INTO servers (id, season) VALUES (1, 2), (2, 1)")
        connection.executemany("INSERT INTO players VALUES (1, ?, 'name', NULL)", zip(PLAYERS))
        connection.executemany("INSERT INTO excused_days VALUES (1, ?)", zip(map(str, EXCUSED)))
        for position, (_, user, ladder, season, day, outcome, ranked, hard, _) in enumerate(results):
            connection.execute(
                "INSERT INTO results VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                (user, position, ladder.value, season, str(day), *outcome, ranked, hard),
            )
            connection.execute(
                "INSERT OR IGNORE INTO totals VALUES (1, ?, ?, 'week', ?, ?, 1, 1, 1, 1, 1, NULL)",
                (season, ladder.value, str(Period.WEEK.start(day)), user),
            )


@pytest.mark.parametrize("driver", DRIVERS)
async def test_results_from_before_hard_ladders_are_on_them_and_date_their_seasons(tmp_path, driver):
    new_season = date(2026, 12, 30)
    results = [result._replace(season=1 + (result.day >= new_season)) for result, _ in history()]
    save_as_schema_2(tmp_path / "old.db", results)
    async with open_saved(tmp_path / "old.db", driver, tmp_path) as database:
        assert await database.read("SELECT * FROM seasons") == [(1, 2, str(new_season))]
        for period, ladder in product(Period, PLAYED_HERE):
            table = Table(period, Order.RATING, ladder, hard=True)
            shown = await every_page(await Books(database).leaderboard(table, TODAY, season=2))
            figures = {one.user_id: (one.totals, one.streak) for one in shown}
            assert figures == recount(results, table, TODAY, 2, EXCUSED) != {}, table
