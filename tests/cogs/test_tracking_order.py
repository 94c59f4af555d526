"""Seeded histories, read in any order and by any way, against a plain recount."""

import itertools
import os
import random
from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot import clock
from cogs.tracking.sightings import Person, sightings_in
from db.tracking import tracked, tracked_bars, tracked_recaps
from engine.scope import Scope
from engine.tracking.activity import ACTIVITY_ID
from engine.tracking.numbers import day_of
from tests.cogs.tracked import TODAY, paste, recap_text
from tests.db.stored import all_rows

PUZZLES = range(TODAY - 12, TODAY - 2)
# Two share a name, so a recap's "@Sam" is nobody's.
NAMES = {1: "Ann", 2: "Bo B", 3: "Cy", 4: "Sam", 5: "Sam"}
IMPORT = 77
_servers = itertools.count(1000)


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}"}


def message(puzzle, hours, author_id, content, **more):
    moment = datetime.combine(day_of(puzzle), datetime.min.time(), UTC) + timedelta(hours=hours)
    identity = {"id": str(discord.utils.time_snowflake(moment)), "channel_id": "9", "type": 0}
    return identity | {"author": user(author_id), "content": content, **more}


def launched(puzzle, hours, user_id, content):
    return message(puzzle, hours, ACTIVITY_ID, content, interaction_metadata={"user": user(user_id)})


def history(chance):
    """Its messages, and the score that should stand for each player and puzzle."""
    messages = [
        launched(chance.choice(PUZZLES), one, one, f"{name} is playing") for one, name in NAMES.items()
    ]
    claims = []

    def claim(posted, user_id, puzzle, score):
        claims.append((int(posted["id"]), user_id, puzzle, score))

    for puzzle in PUZZLES:
        scores = {user_id: chance.randint(2, 7) for user_id in chance.sample(list(NAMES), 4)}
        for user_id, true_score in scores.items():
            for _ in range(chance.choice([0, 0, 1, 1, 2])):
                score, hours = true_score if chance.random() < 0.8 else 1, chance.uniform(-10, 60)
                text = paste(score, puzzle)
                if chance.random() < 0.3:
                    messages.append(launched(puzzle, hours, user_id, text.splitlines()[0]))
                else:
                    messages.append(message(puzzle, hours, user_id, text))
                if hours < 48:
                    claim(messages[-1], user_id, puzzle, score)
        listed = {one: f"<@{one}>" if chance.random() < 0.5 else f"@{NAMES[one]}" for one in scores}
        rows = [f"{'X' if score == 7 else score}/6: {listed[one]}" for one, score in scores.items()]
        text = recap_text(puzzle - PUZZLES[0] + 3, *rows)
        messages.append(
            message(puzzle, 24 + chance.choice([-3, 2, 7, 7, 9, 9]) + chance.random(), ACTIVITY_ID, text)
        )
        for user_id, score in scores.items():
            if listed[user_id] != "@Sam":
                claim(messages[-1], user_id, puzzle, score)
    latest_first = sorted(claims, reverse=True)
    return messages, {
        (user_id, day_of(puzzle).isoformat()): score for _, user_id, puzzle, score in latest_first
    }


class Server:
    def __init__(self, world):
        self.database, self.intake = world.database, world.bot.cogs["Tracking"].intake
        self.scope = Scope.of_server(next(_servers))

    async def read(self, messages, import_id=None, page=1):
        for start in range(0, len(messages), page):
            sightings = sightings_in(messages[start : start + page])
            async with self.intake.taking(self.scope, sightings, clock.now(), import_id=import_id):
                pass

    async def scores(self):
        sql = "SELECT user_id, day, won, guesses FROM results WHERE scope = :scope"
        rows = await self.database.read(sql, scope=self.scope.owner_id)
        return {(user_id, day): guesses if won else 7 for user_id, day, won, guesses in rows}

    async def all_time(self):
        sql = """
            SELECT user_id, games, score FROM totals
            WHERE scope = :scope AND ladder = 'nyt' AND period = 'all' AND games > 0 ORDER BY user_id
        """
        return await self.database.read(sql, scope=self.scope.owner_id)


def totals_of(scores):
    own = {one: [score for (user_id, _), score in scores.items() if user_id == one] for one in NAMES}
    return [(user_id, len(played), sum(played)) for user_id, played in own.items() if played]


@pytest.mark.parametrize("seed", range(3))
async def test_the_earliest_stands_in_whatever_order_and_however_often_they_are_read(world, seed):
    chance = random.Random(seed)
    messages, expected = history(chance)
    newest_first = sorted(messages, key=lambda one: -int(one["id"]))
    repeated = chance.sample(messages + chance.sample(messages, 10), len(messages) + 10)
    for order, import_id, page in [(newest_first, IMPORT, 9), (repeated, None, 1), (repeated, IMPORT, 100)]:
        server = Server(world)
        await server.read(order, import_id, page)
        assert await server.scores() == expected
        assert await server.all_time() == totals_of(expected)
    before = await all_rows(world.database)
    await server.read(newest_first, IMPORT + 1, 20)
    assert {**await all_rows(world.database), "timers": []} == {**before, "timers": []}


@pytest.mark.parametrize("seed", range(3))
async def test_undoing_an_import_leaves_what_was_seen_live(world, seed):
    chance = random.Random(seed)
    messages, expected = history(chance)
    live = chance.sample(messages, len(messages) // 2)
    server, never_imported = Server(world), Server(world)
    await never_imported.read(live)
    await server.read(live[::2])
    await server.read(messages, IMPORT, 25)
    await server.read(live[1::2])
    assert await server.scores() == expected
    await server.intake.undo(server.scope, IMPORT, clock.now())
    left = await server.scores()
    assert left == await never_imported.scores() != expected
    assert await server.all_time() == totals_of(left)


async def test_an_import_owns_what_it_added_and_not_what_it_displaced(world):
    server, puzzle = Server(world), PUZZLES[0]
    await server.read([message(puzzle, 9, 1, paste(2, puzzle))])
    old = [message(puzzle, 8, 1, paste(5, puzzle)), message(puzzle, 7, 2, paste(3, puzzle))]
    await server.read(old, IMPORT)
    day = day_of(puzzle)
    assert await server.scores() == {(1, str(day)): 5, (2, str(day)): 3}
    assert await server.intake.added_by(server.scope, IMPORT, clock.now()) == (1, 1, day, day, 0, 0)
    assert await server.intake.undo(server.scope, IMPORT, clock.now()) == 1
    assert await server.scores() == {(1, str(day)): 2}
    assert await world.database.read_column("SELECT user_id FROM players") == [1]


async def test_a_long_streak_moves_whole_when_its_date_turns_out_to_be_another(world):
    """Recaps at noon look like yesterday's, until pastes show that the group is a day ahead."""
    server, puzzles = Server(world), range(TODAY - 140, TODAY - 2)
    await server.read(
        [message(one, 12, ACTIVITY_ID, recap_text(one, f"{2 + one % 5}/6: <@1>")) for one in puzzles],
        IMPORT,
        100,
    )
    assert await server.scores() == {(1, str(day_of(one - 1))): 2 + one % 5 for one in puzzles}
    await server.read([message(one, 5, 1, paste(2 + one % 5, one)) for one in puzzles[:4]], IMPORT, 100)
    await server.intake.added_by(server.scope, IMPORT, clock.now())
    assert await server.scores() == {(1, str(day_of(one))): 2 + one % 5 for one in puzzles}


async def test_opting_out_in_another_process_while_a_page_is_being_stored(world):
    server, puzzle = Server(world), PUZZLES[0]
    sightings = sightings_in([message(puzzle, one, one, paste(3, puzzle)) for one in (1, 2)])
    async with server.intake.taking(server.scope, sightings, clock.now(), import_id=IMPORT):
        await world.database.write(tracked_bars.opt_out(1))
    assert await server.scores() == {(2, str(day_of(puzzle))): 3}
    assert await world.database.read_column("SELECT user_id FROM tracked_reports") == [2]


async def test_an_import_can_follow_the_undoing_of_one_that_shared_its_recap_with_another(world):
    """The second import adds a line to the first's recap, since its player has opted in meanwhile."""
    server, puzzle = Server(world), PUZZLES[0]
    recap = [message(puzzle, 24 + 13, ACTIVITY_ID, recap_text(5, "3/6: <@1>", "4/6: <@2>"))]
    await world.database.write(tracked_bars.opt_out(2))
    await server.read(recap, IMPORT)
    await world.database.write(*tracked_bars.opt_in(2))
    await server.read(recap, IMPORT + 1)
    assert await server.intake.undo(server.scope, IMPORT, clock.now()) == 1
    await server.read(recap, IMPORT + 2)
    day = str(day_of(puzzle))
    assert await server.scores() == {(1, day): 3, (2, day): 4}
    for import_id in IMPORT + 1, IMPORT + 2:
        assert await server.intake.undo(server.scope, import_id, clock.now()) == 1
    assert (await server.scores(), await world.count("tracked_recaps")) == ({}, 0)


async def test_deleted_accounts_are_not_taken_for_one_player(world):
    """Their results may have been counted already, under the ids that they had."""
    server, puzzle, deleted = Server(world), PUZZLES[0], 456226577798135808
    text = recap_text(5, f"3/6: <@{deleted}> <@1>", "4/6: @Cy")
    old = [
        message(puzzle, 8, deleted, paste(2, puzzle)),
        launched(puzzle, 9, deleted, "Cy was playing"),
        launched(puzzle + 1, 9, deleted, f"Wordle {puzzle + 1} 4/6"),
        message(puzzle, 24 + 7, ACTIVITY_ID, text, mentions=[user(deleted)]),
    ]
    async with server.intake.taking(server.scope, sightings_in(old), clock.now(), import_id=IMPORT) as tally:
        assert tally.skipped == {"deleted": 2}
    assert await server.scores() == {(1, str(day_of(puzzle))): 3}
    assert await world.count("tracked_names") == 0


@pytest.mark.parametrize("names", [("Ann", "Annie"), ("Annie", "Ann")])
async def test_two_names_in_one_recap_are_not_both_one_players(world, names):
    """Neither is sure to be theirs, whichever they were seen with first."""
    server, puzzle = Server(world), PUZZLES[0]
    recap = message(puzzle, 24 + 7, ACTIVITY_ID, recap_text(5, "2/6: @Ann", "6/6: @Annie"))
    notices = [launched(puzzle, hours, 1, f"{name} was playing") for hours, name in enumerate(names)]
    await server.read([recap, *notices])
    assert await server.scores() == {}
    assert await world.database.read_column("SELECT user_id FROM tracked_reports") == [0, 0]


class Walk(Server):
    """Does to one history all that players, moderators and time can, at random."""

    def __init__(self, world, chance):
        super().__init__(world)
        self.tracking, self.chance, self.now = world.bot.cogs["Tracking"], chance, clock.now()
        self.messages, self.imports, self.opted_out = history(chance)[0], [], set()
        self.import_ids = itertools.count(IMPORT)

    async def see(self, count, import_id=None):
        sightings = sightings_in(self.chance.sample(self.messages, count))
        async with self.intake.taking(self.scope, sightings, self.now, import_id=import_id):
            pass

    async def see_live(self):
        await self.see(4)

    async def run_import(self):
        self.imports.append(next(self.import_ids))
        await self.see(len(self.messages) // 2, self.imports[-1])

    async def undo(self):
        if self.imports:
            import_id = self.imports.pop(self.chance.randrange(len(self.imports)))
            await self.intake.undo(self.scope, import_id, self.now)

    async def opt_out_or_in(self):
        user_id, consent = self.chance.choice(list(NAMES)), self.tracking.consent
        self.opted_out ^= {user_id}
        await (consent.opt_out if user_id in self.opted_out else consent.opt_in)(user_id)

    async def assign(self):
        if names := await self.tracking.assigning.names(self.scope):
            player = self.chance.choice([None, *(Person(one, name, True) for one, name in NAMES.items())])
            await self.tracking.assigning.assign(self.scope, self.chance.choice(names), player, self.now)

    async def wait(self):
        self.now += 20 * 24 * 3600
        await tracked.expire(self.database, self.now)

    async def check(self):
        reports = await tracked.on_puzzles(self.database, self.scope, 0, TODAY)
        scores = await self.scores()
        assert scores == {
            (user_id, str(day_of(puzzle))): report.score
            for (user_id, puzzle), report in tracked.standing(reports).items()
        }
        assert await self.all_time() == totals_of(scores)
        assert {report.import_id for report in reports} <= {None, *self.imports}
        assert not {report.user_id for report in reports} & self.opted_out
        places = [(report.posted, report.user_id) for report in reports if report.user_id]
        assert len(places) == len(set(places))
        recaps = await tracked_recaps.of_scope(self.database, self.scope)
        lines = {(one.posted, one.puzzle, one.dated) for one in reports if one.source == "recap"}
        assert lines <= {(recap.message_id, recap.puzzle, recap.dated) for recap in recaps}


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_WALKS", "3"))))
async def test_reports_recaps_and_the_ladder_agree_whatever_is_done(world, seed):
    walk = Walk(world, random.Random(seed))
    steps = [walk.see_live, walk.run_import, walk.undo, walk.opt_out_or_in, walk.assign, walk.wait]
    for step in walk.chance.choices(steps, [3, 3, 2, 2, 2, 1], k=25):
        await step()
        await walk.check()
