import random
import sqlite3
from contextlib import closing
from datetime import date
from itertools import product

import pytest

from db.columns import scope_from
from db.drivers import migrate
from db.games import dailies, players
from engine.days import DAY, days_from
from engine.outcome import Outcome
from engine.ranking import Ladder, Order, Period, Result, Table, ladder_named
from tests.db.recount import SERVER, Server, recount
from tests.db.stored import DRIVERS, SCHEMAS, file_rows, open_saved

TODAY, PLAYERS = date(2027, 1, 14), range(1, 31)
EXCUSED = {date(2027, 1, 1), date(2027, 1, 9), date(2027, 1, 10), date(2027, 1, 13)}
OUTCOMES = [Outcome(True, 3, 6), *[Outcome(True, 4, 6)] * 5, Outcome(False, 6, 6), Outcome(False, 1, 6)]
PLAYED_HERE = (Ladder.ALL, Ladder.DAILY, Ladder.FREE)


def history():
    """Three weeks over a new year, in the order that the results came.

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
                    arrivals.append(result)
        arrivals += yesterdays
    return arrivals


async def server_with(database, results):
    await database.write(*(players.add_nameless(SERVER, user) for user in PLAYERS))
    await database.write(*dailies.excuse(SERVER, EXCUSED))
    await (server := Server(database)).add(*results)
    return server


async def test_ranks_equal_a_recount(database):
    server = await server_with(database, results := history())
    # On the later days, streaks end with nothing written.
    views = [*product([TODAY], Period), (TODAY + DAY, Period.WEEK), (TODAY + 2 * DAY, Period.ALL)]
    for (today, period), order, ladder, hard in product(views, Order, PLAYED_HERE, (False, True)):
        if not (period.is_over and order is Order.STREAK):
            table = Table(period, order, ladder, hard)
            expected = recount(results, table, today, excused=EXCUSED)
            assert len({rank for rank, *_ in expected.values()}) < len(expected), (
                "the sample should hold ties"
            )
            assert await server.standings(table, today) == expected, (today, table)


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
    server = await server_with(
        database, [Result(SERVER, 1, Ladder.DAILY, 1, day, OUTCOMES[0]) for day in days]
    )
    shown = await server.standings(Table(Period.ALL, Order.STREAK, Ladder.DAILY), date(2027, 1, today))
    assert shown[1][-1] == streak


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("sample", ["v2.sqlite", "v3.sqlite"])
async def test_leaderboards_equal_those_that_a_release_stored(tmp_path, driver, sample):
    stored = [row for row in file_rows(SCHEMAS / sample)["totals"] if row["scope"] > 0]
    assert len(stored) > 20
    async with open_saved(SCHEMAS / sample, driver, tmp_path) as database:
        for row in stored:
            server, day = Server(database, scope_from(row["scope"])), date.fromisoformat(row["start"])
            ladder, hard = (
                ladder_named(row["ladder"].removeprefix("hard ")),
                row["ladder"].startswith("hard "),
            )
            table = Table(Period(row["period"]), Order.POINTS, ladder, hard)
            shown = await server.standings(table, TODAY if day == date.min else day, row["season"])
            assert shown[row["user_id"]][1:] == (row["games"], row["wins"], row["points"]), row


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
    results = [result._replace(season=1 + (result.day >= new_season)) for result in history()]
    save_as_schema_2(tmp_path / "old.db", results)
    async with open_saved(tmp_path / "old.db", driver, tmp_path) as database:
        assert await database.read("SELECT scope, season, first_day FROM seasons") == [
            (1, 2, str(new_season))
        ]
        for period, ladder in product(Period, PLAYED_HERE):
            table = Table(period, Order.RATING, ladder, hard=True)
            shown = await Server(database).standings(table, TODAY)
            assert shown == recount(results, table, TODAY, 2, EXCUSED) != {}, table
