import random
from datetime import date
from itertools import product

import pytest

from bot import clock
from bot.state import streaks
from cogs.rankings import records
from db.database import Statement
from db.games import dailies, players
from db.results import results, summaries
from db.results.totals import stored_run
from engine.days import DAY, days_from
from engine.outcome import Outcome
from engine.ranking import DayResult, Ladder, Order, Period, Result, Table
from engine.runs import Run
from engine.stats import EndedStreak, Record, Streak
from tests.db.books import SERVER, Books, day_streak, noon, recount
from tests.db.stored import all_rows

TODAY = date(2027, 1, 28)  # a Thursday, so a week on is another week and month
WIN, LOSS = DayResult(Outcome(True, 3, 6)), DayResult(Outcome(False, 6, 6))
STREAKS = Table(Period.ALL, Order.STREAK, Ladder.NYT)


@pytest.fixture
def books(database):
    return Books(database)


def any_result(chance):
    outcome = Outcome(True, chance.randint(1, 6), 6) if chance.random() < 0.95 else LOSS.outcome
    return DayResult(outcome, hard=chance.random() < 0.8)


@pytest.mark.parametrize("seed", range(4))
async def test_any_changes_in_any_order_leave_what_a_recount_gives(books, monkeypatch, seed):
    monkeypatch.setattr(streaks, "_FIRST_DAYS_READ", 2)
    chance, today, kept, first_days = random.Random(seed), TODAY, {}, [date.min]
    await books.database.write(*dailies.excuse(SERVER, [TODAY - DAY, TODAY + 2 * DAY]))
    for step in range(40):
        today += DAY * (chance.random() < 0.2)
        if step in (15, 30):
            monkeypatch.setattr(clock, "now", lambda today=today: noon(today))
            first_days.append(today)
            await books.begin_season(len(first_days))
        user, reach = chance.randint(1, 2), chance.choice([3, 10, 40])
        days = chance.sample(list(days_from(today - reach * DAY, today + 2 * DAY)), chance.randint(1, reach))
        news = {day: any_result(chance) if chance.random() < 0.9 else None for day in days}
        await books.set_days(user, news, today)
        for day, new in news.items():
            old = kept.pop((user, day), None)
            season = old.season if old else sum(first <= day for first in first_days)
            if new:
                kept[user, day] = Result(SERVER, user, Ladder.NYT, season, day, new.outcome, hard=new.hard)

        stored = await results.between(books.database, SERVER, user, Ladder.NYT, date.min, date.max)
        assert stored == {day: result for (owner, day), result in kept.items() if owner == user}
        later = today + chance.randint(0, 3) * DAY  # with nothing written meanwhile
        for period, hard in product(Period, (False, True)):
            table, season = Table(period, Order.POINTS, Ladder.NYT, hard), len(first_days)
            assert await books.figures(table, later, season) == recount(kept.values(), table, later, season)
        if won := {day: result.outcome.won for day, result in stored.items()}:
            record = await records.tracked_record(books.database, SERVER, user, later)
            assert record.streak.current == day_streak(won, (later - DAY).__le__, later)

    for season in (1, 2):
        shown = await books.figures(STREAKS, today, season)
        counted = recount(kept.values(), STREAKS, today, season)
        assert {user: totals for user, (totals, _) in shown.items()} == {
            user: totals for user, (totals, _) in counted.items()
        }
    assert await books.figures(Table(), today, 3) == {}
    for user in (1, 2):
        await books.set_days(user, {day: None for owner, day in kept if owner == user}, today)
    tables = await all_rows(books.database)
    assert (tables["results"], tables["totals"]) == ([], [])


@pytest.mark.parametrize("newest_first", [True, False])
async def test_years_of_results_a_page_at_a_time(books, newest_first):
    days = sorted(days_from(TODAY - 799 * DAY, TODAY + DAY), reverse=newest_first)
    for start in range(0, len(days), 100):
        await books.set_days(1, dict.fromkeys(days[start : start + 100], WIN), TODAY)
    [(totals, streak)] = (await books.figures(STREAKS, TODAY)).values()
    assert (totals.games, totals.points, streak) == (800, 3200, 800)
    assert (await books.set_days(1, dict.fromkeys(days, WIN), TODAY)).statements == []


@pytest.mark.parametrize("newest_first", [True, False])
@pytest.mark.parametrize("awaited", [[], [TODAY - DAY]], ids=["whole", "yesterday awaited"])
async def test_a_long_run_is_not_read_again_for_each_page(books, monkeypatch, newest_first, awaited):
    read_days, rows_read = results.latest_days_played, []

    async def counting(*arguments, **options):
        rows_read.extend(rows := await read_days(*arguments, **options))
        return rows

    monkeypatch.setattr(results, "latest_days_played", counting)
    days = sorted(set(days_from(TODAY - 799 * DAY, TODAY + DAY)) - set(awaited), reverse=newest_first)
    for start in range(0, len(days), 40):
        await books.set_days(1, dict.fromkeys(days[start : start + 40], WIN), TODAY)
    assert (await books.figures(STREAKS, TODAY))[1][1] == len(days)
    assert len(rows_read) <= len(days)


@pytest.mark.parametrize("seed", range(4))
async def test_a_run_that_is_carried_on_from_the_stored_one_is_the_whole_one(books, monkeypatch, seed):
    monkeypatch.setattr(streaks, "_FIRST_DAYS_READ", 2)
    chance, today, kept = random.Random(seed), TODAY, {}
    for _ in range(80):
        today += DAY * chance.choices([0, 1, 3], [16, 3, 1])[0]
        newest = today + (2 - chance.choice([0, 1, 2, 3, 4, chance.randrange(20)])) * DAY
        days = [newest - ago * DAY for ago in range(chance.choice([1, 1, 2, 12]))]
        news = {day: chance.choices([WIN, LOSS, None], [30, 1, 2])[0] for day in days}
        changes = await books.set_days(1, news, today)
        kept = {day: result for day, result in (kept | news).items() if result}
        if changes.statements:
            whole = Run.of({day: result.outcome.won for day, result in kept.items()}, (), today - DAY)
            assert await stored_run(books.database, SERVER, 1, 1, Ladder.NYT.value) == whole


async def test_a_streak_waits_a_day_for_a_result(books):
    async def streak_on(day):
        return (await books.figures(STREAKS, day))[1][1]

    await books.set_days(1, {TODAY - 3 * DAY: WIN, TODAY - 2 * DAY: WIN}, TODAY)
    assert [await streak_on(TODAY), await streak_on(TODAY + DAY)] == [2, 0]
    await books.set_days(1, {TODAY: WIN}, TODAY)  # before the recap that has yesterday's
    assert [await streak_on(TODAY), await streak_on(TODAY + DAY)] == [3, 1]
    await books.set_days(1, {TODAY - DAY: WIN}, TODAY)
    assert await streak_on(TODAY + DAY) == 4


async def test_clearing_one_ladder_leaves_the_others(books):
    await books.database.write(players.add_nameless(SERVER, 1))
    await books.record(Result(SERVER, 1, Ladder.DAILY, 1, TODAY, WIN.outcome, hard=True), TODAY)
    before = await all_rows(books.database)
    await books.set_days(1, {TODAY - ago * DAY: WIN._replace(hard=True) for ago in range(-1, 70)}, TODAY)
    await books.clear(1, Ladder.NYT)
    assert await all_rows(books.database) == before


async def test_a_solo_record_that_is_carried_on_from_its_summary_is_the_whole_one(books, monkeypatch):
    monkeypatch.setattr(records, "RESULTS_AT_ONCE", 7)
    chance, outcomes = random.Random(1), []
    for game_id in range(1, 61):
        outcomes.append(Outcome(chance.random() < 0.7, chance.randint(1, 6), 6))
        result = Result(SERVER, 1, Ladder.FREE, 1, TODAY, outcomes[-1], game_id % 5 > 0, game_id=game_id)
        await books.record(result, TODAY)
        await books.set_days(1, {TODAY - chance.randint(0, 5) * DAY: chance.choice([WIN, None])}, TODAY)
        if chance.random() < 0.3:
            assert await records.solo_record(books.database, SERVER, 1) == Record().after(
                outcomes, game_id // 5
            )
    so_far = await summaries.record(books.database, SERVER, 1)
    assert so_far.record.totals.games > 40

    await books.clear(1)
    await books.database.write(
        summaries.save_record(SERVER, 1, so_far, 40)
    )  # as one that was under way would
    assert await records.solo_record(books.database, SERVER, 1) == Record()


def solved(day):
    sql = """
        INSERT INTO puzzles (id, scope, mode, language, length, variant, pack, answers, definitions, ranked,
                             day, solved, closes_at)
        VALUES (:id, 1, 'daily', 'en', 5, 'classic', '', 'CRANE', '', TRUE, :day, TRUE, 1)
    """
    return Statement(sql, {"id": day.toordinal(), "day": str(day)})


async def test_daily_streaks_that_are_carried_on_from_their_summaries_are_the_whole_ones(books, monkeypatch):
    monkeypatch.setattr(streaks, "_RECENT_DAYS", 3)
    monkeypatch.setattr(streaks, "_DAYS_SUMMED_AT_ONCE", 2)
    chance, runs = random.Random(2), [[]]
    for today in days_from(TODAY, TODAY + 120 * DAY):
        fate = chance.choices(["won", "lost", "missed", "excused"], [12, 1, 1, 2])[0]
        if fate in ("won", "lost"):
            await books.record(Result(SERVER, 1, Ladder.DAILY, 1, today, Outcome(fate == "won", 6, 6)), today)
        if fate == "won":
            await books.database.write(solved(today))
            runs[-1].append(today)
        elif fate == "excused":
            await books.database.write(*dailies.excuse(SERVER, [today]))
        else:
            runs.append([])
        record = await books.streaks.record_of(SERVER, 1, noon(today + DAY))
        assert record.streak == record.server_streak == Streak(len(runs[-1]), max(map(len, runs)))
        ended = [EndedStreak(len(run), run[-1]) for run in runs[:-1] if run]
        assert record.ended_streak == (ended[-1] if ended else None)
        assert len(record.won) <= 5
    assert await books.database.read_column("SELECT user_id FROM summaries ORDER BY 1") == [0, 1]
