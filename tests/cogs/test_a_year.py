"""A seeded year of 30 players at both puzzles, checked against a plain recount of what they played."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import count, product
from operator import eq, gt, lt

import pytest

from cogs.recap.gathering import Gatherer
from db.database import Statement
from db.games import dailies, players
from db.results import days
from engine.days import DAY, days_from
from engine.milestones import Feat
from engine.outcome import Outcome
from engine.ranking import DAILY_PUZZLES, DayResult, Ladder, Order, Period, Result, Table
from tests.db.recount import SERVER, Server, day_streak, noon, recount, score

FIRST, LAST = date(2027, 1, 1), date(2027, 12, 31)
NEW_SEASON = date(2027, 7, 1)
EXCUSED = {date(2027, 3, 9), date(2027, 10, 2), date(2027, 10, 3)}
MILESTONE_DAYS = [date(2027, 1, 30), date(2027, 4, 10), date(2027, 4, 11)]  # for those who miss none
PLAYERS = range(1, 31)


def a_years_results():
    """Some play nearly every day, and some twice a week. Nobody can play here on an excused day."""
    chance, game_ids, results = random.Random(1), count(1), []
    keenness = {key: chance.choice([0.3, 0.7, 0.9, 0.995]) for key in product(PLAYERS, DAILY_PUZZLES)}
    for day, (user, ladder) in product(days_from(FIRST, LAST + DAY), keenness):
        if chance.random() < keenness[user, ladder] and (ladder is Ladder.NYT or day not in EXCUSED):
            [guesses] = chance.choices(range(1, 8), [0.3, 6, 24, 34, 23, 11, 1])
            outcome, season = Outcome(guesses < 7, min(guesses, 6), 6), 1 + (day >= NEW_SEASON)
            game_id = next(game_ids) if ladder is Ladder.DAILY else None
            results.append(Result(SERVER, user, ladder, season, day, outcome, True, user % 3 == 0, game_id))
    return results


def solved(day):
    sql = """
        INSERT INTO puzzles (id, scope, mode, language, length, variant, pack, answers, definitions, ranked,
                             day, solved, closes_at)
        VALUES (:id, 1, 'daily', 'en', 5, 'classic', '', 'CRANE', '', TRUE, :day, TRUE, 1)
    """
    return Statement(sql, {"id": day.toordinal(), "day": str(day)})


async def store(server, results):
    """The results of NYT Wordle come as an import would bring them, a player at a time."""
    here = [result for result in results if result.ladder is Ladder.DAILY]
    await server.database.write(
        *(players.add_nameless(SERVER, user) for user in PLAYERS),
        *dailies.excuse(SERVER, EXCUSED),
        *map(solved, {result.day for result in here if result.outcome.won}),
    )
    await server.begin_season(2, NEW_SEASON)
    await server.add(*here)
    for user in PLAYERS:
        own = [result for result in results if (result.user_id, result.ladder) == (user, Ladder.NYT)]
        await server.set_days(user, {one.day: DayResult(one.outcome, one.hard) for one in own}, LAST)


def places(ranked):
    return {one.user_id: one.rank for one in ranked.standings}


def first_places(results, table, today, last_place, least_games=1):
    counted = recount(results, table, today, least_games=least_games)
    return {user: rank for user, (rank, *_) in counted.items() if rank <= last_place}


@pytest.mark.slow
@pytest.mark.parametrize("main_game", DAILY_PUZZLES)
async def test_a_year_equals_a_recount(database, main_game):
    server, results = Server(database), a_years_results()
    await store(server, results)
    settings = replace(await server.settings.get(SERVER), ladder=main_game)
    gatherer = Gatherer(database, server.streaks, server.leaderboards)
    played = [result for result in results if result.ladder is main_game]
    by_player = {user: {one.day: one for one in played if one.user_id == user} for user in PLAYERS}
    won = {user: {day: one.outcome.won for day, one in own.items()} for user, own in by_player.items()}
    won_by_anyone = {one.day: True for one in played if one.outcome.won}
    is_excused = (EXCUSED if main_game is Ladder.DAILY else set()).__contains__

    told = Counter()
    for day in [*EXCUSED, *list(days_from(FIRST, LAST + DAY))[::10], *MILESTONE_DAYS]:  # their recaps
        recap = await gatherer.recap(settings, day, noon(day + DAY))
        sizes = [len(puzzle.finishers) for puzzle in recap.puzzles]
        assert sizes == sorted(sizes, reverse=True)
        scores = {user: score(own[day]) for user, own in by_player.items() if day in own}
        puzzle = next((puzzle for puzzle in recap.puzzles if puzzle.ladder is main_game), None)
        if not scores:
            assert puzzle is None
            continue
        assert {one.user_id: one.outcome.score for one in puzzle.finishers} == scores
        assert puzzle.best.outcome.score == min(scores.values())
        assert puzzle.average == sum(scores.values()) / len(scores)
        assert puzzle.streak == day_streak(won_by_anyone, is_excused, day)

        expected = {(Feat.HOLE_IN_ONE, 1, user) for user in scores if scores[user] == 1}
        for user in scores:
            if (streak := day_streak(won[user], is_excused, day)) in (30, 100, 365):
                expected.add((Feat.STREAK, streak, user))
            if sum(one <= day for one in won[user]) == 100:
                expected.add((Feat.GAMES, 100, user))
        reached = recap.milestones[main_game].items()
        assert {(*milestone, one.user_id) for milestone, group in reached for one in group} == expected, day
        told.update(feat for feat, *_ in expected)

        if day.weekday() == 6:
            week = Table.usual(main_game, Period.LAST_WEEK)
            assert places(recap.champions) == first_places(played, week, day + DAY, 1)
    assert min(told[feat] for feat in Feat) > 1, "the year should hold each kind of milestone"

    for third in [*(date(2027, month, 3) for month in range(2, 13)), date(2028, 1, 3)]:
        podium = await gatherer.winners(settings, Period.LAST_MONTH, third, places=3, least_games=10)
        assert places(podium) == first_places(played, Table.usual(main_game, Period.LAST_MONTH), third, 3, 10)

    for period, order, hard in product(Period, Order, (False, True)):
        if not (period.is_over and order is Order.STREAK):
            table = Table(period, order, main_game, hard)
            assert await server.standings(table, LAST) == recount(played, table, LAST, 2, EXCUSED), table

    for user in PLAYERS:
        record = await server.streaks.record_of(SERVER, user, noon(LAST), main_game)
        last_wins = [day for day in won[user] if not won[user].get(day + DAY)]
        best = max(day_streak(won[user], is_excused, day) for day in last_wins)
        assert (record.won, record.streak.best) == (won[user], best)
        rival = user % len(PLAYERS) + 1
        pairs = [
            (score(one), score(by_player[rival][day]))
            for day, one in by_player[user].items()
            if day in by_player[rival]
        ]
        counted = [sum(compare(*pair) for pair in pairs) for compare in (lt, gt, eq)]
        assert list(await days.head_to_head(database, SERVER, main_game, user, rival)) == counted
