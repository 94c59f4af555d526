"""Seeded histories, heard live in any order or imported, against a plain recount."""

import os
import random
from collections import defaultdict
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from unittest.mock import patch

import discord
import pytest

from db.tracking import exclusions, recaps, tracked
from engine.scope import Scope
from engine.tracking.activity import ACTIVITY_ID, DELETED_USER_ID
from engine.tracking.numbers import day_of
from engine.tracking.reports import standing
from tests.cogs.tracked import TODAY, Activity, opt_out, paste, recap_text, start_tracking
from tests.db.stored import all_rows
from tests.world import labels

PUZZLES = range(TODAY - 12, TODAY - 2)
NAMES = ["Ann", "Bo B", "Cy", "Sam", "Sam"]  # two share a name, so a recap's "@Sam" is nobody's


class Old(NamedTuple):
    """A message from the past."""

    puzzle: int
    hours: float  # since that puzzle's day began
    author_id: int
    text: str
    launcher: object = None


class Server:
    def __init__(self, world, mod):
        self.world, self.mod, self.activity = world, mod, Activity(world)
        self.scope = Scope.of_server(world.server.id)
        self.players = {world.join(f"user{number}", nick=name): name for number, name in enumerate(NAMES)}

    async def post(self, messages, *, live):
        """A message that is not live is only in the history."""
        for puzzle, hours, author_id, text, launcher in messages:
            moment = datetime.combine(day_of(puzzle), time(), UTC) + timedelta(hours=hours)
            with patch.object(
                self.activity.backend, "snowflake", lambda at=moment: discord.utils.time_snowflake(at)
            ):
                await self.activity.post(text, launcher, author_id, broadcast=live)

    async def run_import(self):
        await self.mod.slash("moderate import")

    async def undo(self, number=1):
        question = await self.mod.click(await self.mod.slash("moderate imports"), f"Undo {number}")
        await self.mod.click(question, "Undo")

    async def scores(self):
        rows = await self.world.database.read("SELECT user_id, day, won, guesses FROM results")
        return {(user_id, day): guesses if won else 7 for user_id, day, won, guesses in rows}

    def notices(self):
        return [
            Old(PUZZLES[0], number, ACTIVITY_ID, f"{name} is playing", player)
            for number, (player, name) in enumerate(self.players.items())
        ]

    def history(self, chance):
        """Returns each message with its claims, as (kind, player's id, puzzle, score)."""
        claims = {}
        for puzzle in PUZZLES:
            scores = {player: chance.randint(2, 7) for player in chance.sample(list(self.players), 4)}
            for player, true_score in scores.items():
                for _ in range(chance.choice([0, 0, 1, 1, 2])):
                    score, hours = true_score if chance.random() < 0.8 else 1, chance.uniform(-20, 60)
                    kind, message = "paste", Old(puzzle, hours, player.id, paste(score, puzzle))
                    if chance.random() < 0.3:
                        kind, message = (
                            "share",
                            Old(puzzle, hours, ACTIVITY_ID, message.text.splitlines()[0], player),
                        )
                    claims[message] = [(kind, player.id, puzzle, score)] if -14 <= hours < 48 else []
            listed = {one: chance.choice([f"<@{one.id}>", f"@{self.players[one]}"]) for one in scores}
            rows = [f"{'X' if score == 7 else score}/6: {listed[one]}" for one, score in scores.items()]
            recap = Old(puzzle, 24 + chance.uniform(2, 9), ACTIVITY_ID, recap_text(puzzle - 1600, *rows))
            claims[recap] = [
                ("recap", one.id, puzzle, scores[one]) for one in scores if listed[one] != "@Sam"
            ]
        return claims


def recount(claims, messages):
    """The worst of the first claim of each kind."""
    firsts = defaultdict(dict)
    for message in sorted(messages, key=lambda one: one.puzzle * 24 + one.hours):
        for kind, user_id, puzzle, score in claims[message]:
            firsts[user_id, str(day_of(puzzle))].setdefault(kind, score)
    return {game: max(scores.values()) for game, scores in firsts.items()}


@pytest.fixture
async def server(world):
    return Server(world, await start_tracking(world))


@pytest.mark.parametrize("seed", range(2))
async def test_results_are_the_same_in_whatever_order_and_however_often_they_are_read(server, seed):
    chance = random.Random(seed)
    claims = server.history(chance)
    await server.post([*server.notices(), *chance.sample(list(claims), len(claims))], live=True)
    assert await server.scores() == recount(claims, claims)
    before = await all_rows(server.world.database)
    await server.run_import()
    after = await all_rows(server.world.database)
    assert [after[table] == before[table] for table in ("results", "tracked_reports")] == [True, True]


@pytest.mark.parametrize("seed", range(2))
async def test_an_import_adds_what_was_missed_and_its_undo_leaves_what_was_heard(server, seed):
    chance = random.Random(seed)
    claims = server.history(chance)
    live = chance.sample(list(claims), len(claims) // 2)
    await server.post([*server.notices(), *live], live=True)
    await server.post([message for message in claims if message not in live], live=False)
    await server.run_import()
    assert await server.scores() == recount(claims, claims)
    await server.undo()
    assert await server.scores() == recount(claims, live) != recount(claims, claims)


async def test_what_tracking_reads_after_an_import_outlasts_its_undo(world, server):
    world.env.backend.create_message(world.channel.id, world.bob.id, paste(4), broadcast=False)
    await server.run_import()
    await world.wait(hours=1)
    await server.undo()
    assert await server.scores() == {(world.bob.id, str(day_of(TODAY))): 4}


@pytest.mark.slow
async def test_a_long_streak_moves_whole_when_its_date_turns_out_to_be_another(world, server):
    """Recaps at noon look like yesterday's, until pastes show that the group is a day ahead."""
    alice, puzzles = world.alice.id, range(TODAY - 50, TODAY - 2)
    streak = [Old(one, 12, ACTIVITY_ID, recap_text(one, f"{2 + one % 5}/6: <@{alice}>")) for one in puzzles]
    await server.post(streak, live=False)
    await server.run_import()
    assert await server.scores() == {(alice, str(day_of(one - 1))): 2 + one % 5 for one in puzzles}
    await server.post([Old(one, 5, alice, paste(2 + one % 5, one)) for one in puzzles[:4]], live=False)
    await server.run_import()
    assert await server.scores() == {(alice, str(day_of(one))): 2 + one % 5 for one in puzzles}


async def test_opting_out_in_another_process_while_a_page_is_being_stored(world, server, monkeypatch):
    pasters, set_days = (world.alice, world.bob), world.bot.results.set_days
    await server.post(
        [Old(TODAY - 3, hour, one.id, paste(3, TODAY - 3)) for hour, one in enumerate(pasters)], live=False
    )

    async def opt_out_first(*arguments):
        await world.database.write(exclusions.opt_out(world.alice.id, int(world.env.now().timestamp())))
        await set_days(*arguments)

    monkeypatch.setattr(world.bot.results, "set_days", opt_out_first)
    await server.run_import()
    assert await server.scores() == {(world.bob.id, str(day_of(TODAY - 3))): 3}
    assert await world.database.read_column("SELECT user_id FROM tracked_reports") == [world.bob.id]


async def test_deleted_accounts_are_not_taken_for_one_player(world, server):
    """Their results may have been counted already, under the ids that they had."""
    with patch.object(world.env.backend, "snowflake", return_value=DELETED_USER_ID):
        deleted = world.join("Deleted User")
    puzzle = PUZZLES[0]
    old = [
        Old(puzzle, 8, deleted.id, paste(2, puzzle)),
        Old(puzzle, 9, ACTIVITY_ID, "Di was playing", deleted),
        Old(puzzle, 10, ACTIVITY_ID, f"Wordle {puzzle} 4/6", deleted),
        Old(puzzle, 31, ACTIVITY_ID, recap_text(5, f"3/6: <@{deleted.id}> <@{world.bob.id}>", "4/6: @Di")),
    ]
    await server.post(old, live=False)
    await server.run_import()
    assert await server.scores() == {(world.bob.id, str(day_of(puzzle))): 3}


@pytest.mark.parametrize("live", [True, False])
async def test_two_names_in_one_recap_are_not_both_one_players(world, server, live):
    puzzle = PUZZLES[0]
    notices = [
        Old(puzzle, len(name), ACTIVITY_ID, f"{name} was playing", world.bob) for name in ("Di", "Diana")
    ]
    await server.post(
        [*notices, Old(puzzle, 31, ACTIVITY_ID, recap_text(5, "2/6: @Di", "6/6: @Diana"))], live=live
    )
    await server.run_import()
    assert await world.database.read_column("SELECT user_id FROM tracked_reports") == [0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_WALKS", "3"))))
async def test_reports_recaps_and_results_agree_whatever_is_done(world, server, seed):
    chance, database, opted_out = random.Random(seed), world.database, set()
    unposted = [*server.notices(), *server.history(chance)]
    chance.shuffle(unposted)

    async def post():
        await server.post(unposted[:8], live=chance.random() < 0.5)
        del unposted[:8]

    async def undo():
        if imports := min(await world.count("imports"), 5):
            await server.undo(chance.randint(1, imports))

    async def opt_out_or_in():
        player = chance.choice(list(server.players)[:2])
        if player.id in opted_out:
            await player.click(await player.slash("privacy tracking"), "Opt in")
        else:
            await opt_out(player)
        opted_out.symmetric_difference_update({player.id})

    async def assign():
        name = chance.choice(NAMES)
        screen = await server.mod.slash("moderate names", name=name)
        if "Unmatch" in labels(screen) and chance.random() < 0.5:
            await server.mod.click(screen, "Unmatch")
        else:
            await server.mod.slash("moderate names", name=name, player=chance.choice(list(server.players)))

    for step in chance.choices([post, server.run_import, undo, opt_out_or_in, assign], [5, 3, 2, 1, 3], k=25):
        await step()
        reports = await tracked.on_puzzles(database, server.scope, 0, TODAY)
        results = standing(reports).items()
        assert await server.scores() == {
            (user, str(day_of(puzzle))): one.score for (user, puzzle), one in results
        }
        assert {one.import_id for one in reports} <= {
            None,
            *await database.read_column("SELECT id FROM imports"),
        }
        assert not {report.user_id for report in reports} & opted_out
        places = [(report.posted, report.user_id) for report in reports if report.user_id]
        assert len(places) == len(set(places))
        filed = {
            (one.message_id, one.puzzle, one.dated) for one in await recaps.of_scope(database, server.scope)
        }
        assert {(one.posted, one.puzzle, one.dated) for one in reports if one.source == "recap"} <= filed
