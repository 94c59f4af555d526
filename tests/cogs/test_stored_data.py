"""Erasing and exporting, checked against every table and column that the schema has.

A new table fails these tests until `fill` puts rows in it, or it is listed as holding none of the subject's.
"""

import json
import re
from types import SimpleNamespace

import pytest

from db.database import Statement
from db.games import dailies
from db.timers import timers
from engine.scope import Scope
from tests.cogs import ladders, test_imports, test_reminders, tracked
from tests.cogs.clocks import run_quietly_until
from tests.cogs.tracked import erase
from tests.db.stored import all_rows
from tests.world import World, labels

NAME, HINT, OPEN_ANSWER = "Unmistakable", "telltale", "SNELL"

NOBODYS = {"guildle_schema", "heartbeats"}
NEVER_A_SERVERS = NOBODYS | {"preferences"}
NEVER_A_PLAYERS = NOBODYS | {
    "servers",
    "packs",
    "recaps",
    "posts",
    "races",
    "coops",
    "seasons",
    "today_posts",
}
NEVER_A_PLAYERS |= {"pools", "imports", "import_cursors", "tracked_recaps", "tracked_marks"}
MARKS = {"played_marks", "entry_marks"}  # only someone who has been erased has these
EXCLUSIONS = {"tracked_bars", "tracked_names"}  # which keep an import from bringing them back


async def fill(world, subject):
    """Plays for 33 hours and a half, which leaves rows in every table and every kind of game open."""
    alice, bob, mod, erased = world.alice, world.bob, world.moderator(), world.join("erased")
    await mod.slash("settings recap", channel=world.channel)
    for feature in (tracked, test_imports, ladders):
        await feature.leave_rows(world, subject)
    await mod.add_pack("ours", b"husky")
    await subject.slash("preferences", style="shapes", chat=True)
    for player in (subject, subject.in_dm(), bob):
        await player.play(2, "daily")
    await world.stop()
    await world.wait(hours=33, minutes=20)  # which excuses two days
    await world.restart()
    await world.wait(minutes=10, seconds=1)  # for the recap

    for player in (subject, subject.in_dm()):
        await player.play(1, "daily")
        await player.play(2)
    await subject.slash("wordle", pack="ours", variant="evasive")
    await subject.click(await subject.slash("giveup"), "Give up")
    await subject.in_dm().slash("wordle", pack="campus")
    await subject.slash("wordle", pack="campus")
    await subject.say("crane")

    finished_race = await subject.slash("race")
    await bob.click(finished_race, "Join")
    for racer in (subject, bob):
        await racer.guess("abide")
    awaiting_race = await alice.slash("race", opponent=subject)
    await bob.click(awaiting_race, "Join")
    for racer in (alice, bob):
        await racer.guess("abide")
    open_race = await bob.slash("race")
    await subject.click(open_race, "Join")

    own_challenge, challenge = await subject.challenge("llama", HINT), await alice.challenge("otter")
    await erased.click(challenge, "Try it")
    await subject.click(challenge, "Try it")
    await subject.guess("otter")
    for player in (subject, bob):
        await player.slash("coop")
    await subject.say("birds")
    await bob.say("lamps")
    await test_reminders.leave_rows(world, subject)
    await erased.slash("daily")
    await erase(erased)
    await world.wait(seconds=5)  # for the posts to be drawn
    return SimpleNamespace(
        awaiting_race=awaiting_race, open_race=open_race, own_challenge=own_challenge, challenge=challenge
    )


@pytest.fixture
def carol(world):
    return world.join("carol", nick=NAME)


def rows_holding(tables, traces):
    """The rows, by table, that have one of the ids or texts anywhere in them."""
    pattern = re.compile("|".join(map(str, traces)))
    found = {table: [row for row in rows if pattern.search(str(row))] for table, rows in tables.items()}
    return {table: rows for table, rows in found.items() if rows}


def rows_about(tables, person):
    """Those with the person's id, those of their games, and the puzzles that only they can play."""
    games = {seat["game_id"] for seat in tables["seats"] if seat["user_id"] == person.id}
    puzzles = {game["puzzle_id"] for game in tables["games"] if game["id"] in games}

    def is_theirs(table, row):
        if {person.id, -person.id} & set(row.values()):
            return True
        if table == "puzzles":
            return row["id"] in puzzles and row["mode"] == "free"
        return "user_id" not in row and row.get("id" if table == "games" else "game_id") in games

    found = {table: [row for row in rows if is_theirs(table, row)] for table, rows in tables.items()}
    return {table: rows for table, rows in found.items() if rows}


def events_of(world, person):
    backend = world.env.backend
    typed = [message for channel in backend.messages.values() for message in channel.values()]
    return {message.id for message in typed if message.author_id == person.id} | {
        interaction.id for interaction in backend.interactions.values() if interaction.user_id == person.id
    }


def as_now(world, post):
    return next(message for message in world.channel.history() if message.id == post.id)


# Erasing a player


async def test_an_erased_player_leaves_only_marks_and_those_until_their_words_close(world, carol, tmp_path):
    elsewhere = world.elsewhere(carol)
    await elsewhere.play(3)
    posts = await fill(world, carol)
    # Erasing sets off the timers of her games, which then go by themselves. This one has no game.
    await world.database.write(timers.schedule("daily", 1, Scope.of_person(carol.id), 2**40))
    before = await all_rows(world.database)
    assert rows_about(before, carol).keys() == before.keys() - NEVER_A_PLAYERS - MARKS
    naming = (posts.open_race, posts.own_challenge, posts.challenge)
    assert [NAME in as_now(world, post).content for post in naming] == [True] * 3
    assert labels(as_now(world, posts.awaiting_race)) == ["Join", "My board"]

    await erase(carol)
    # A puzzle keeps the id of the interaction that made it. Those that others play are not hers to erase.
    shared = {row["id"] for row in before["puzzles"] if row["scope"] > 0 and row["mode"] != "free"}
    traces = {carol.id, NAME, HINT, carol.in_dm().channel.id, *events_of(world, carol) - shared}
    after = await all_rows(world.database)
    left = rows_holding(after, traces)
    assert left.keys() == MARKS | EXCLUSIONS
    assert {(mark["scope"], mark["day"]) for mark in left["played_marks"]} == {
        (world.server.id, "2026-01-02"),
        (-carol.id, "2026-01-02"),
    }
    open_posts = {posts.open_race.id, posts.own_challenge.id, posts.challenge.id}
    assert {mark["puzzle_id"] for mark in left["entry_marks"]} == {
        post["puzzle_id"] for post in before["posts"] if post["message_id"] in open_posts
    }
    files = b"".join(path.read_bytes() for path in tmp_path.glob("test.db*"))
    assert [text for text in (NAME, HINT) if text.encode() in files] == []

    for table, rows in rows_holding(before, [world.bob.id]).items():
        assert [row for row in rows if row not in after[table]] == []
    assert [(row["word"], row["event_id"]) for row in after["guesses"] if not row["user_id"]] == [
        ("BIRDS", None)
    ]

    await world.wait(seconds=5)
    shown = "\n".join(as_now(world, post).content for post in naming)
    assert [text for text in (NAME, HINT) if text in shown] == []
    assert labels(as_now(world, posts.awaiting_race)) == ["Rematch", "All boards"]

    await run_quietly_until(world, "2026-01-03 10:00")
    await world.wait(seconds=1)
    assert rows_holding(await all_rows(world.database), traces).keys() == EXCLUSIONS


# Erasing a server


def ids_of_server(tables, world):
    puzzles = {row["id"] for row in tables["puzzles"] if row["scope"] == world.server.id}
    games = {row["id"] for row in tables["games"] if row["puzzle_id"] in puzzles}
    return {world.server.id, world.channel.id, *puzzles, *games}


async def test_a_server_leaves_no_trace_after_30_days_and_the_rest_is_untouched(world, carol):
    await fill(world, carol)
    await world.wait(minutes=3)
    stored = await all_rows(world.database)
    traces = ids_of_server(stored, world)
    assert rows_holding(stored, traces).keys() == stored.keys() - NEVER_A_SERVERS
    await world.bot.get_guild(world.server.id).leave()

    await run_quietly_until(world, "2026-02-01 09:20")  # the outage in `fill` puts the erasure off
    other = World(world.env, world.database, world.words)
    await world.env.settle()
    await fill(other, other.join("dave"))
    await world.wait_until("2026-02-02 18:52")
    before = await all_rows(world.database)
    departed = rows_holding(before, traces)
    # Its co-op has timed out by now, its marks' words have closed, and its Today posts are forgotten.
    assert departed.keys() == before.keys() - NEVER_A_SERVERS - MARKS - {"coops", "today_posts"}
    assert rows_holding(before, ids_of_server(before, other)).keys() == before.keys() - NEVER_A_SERVERS

    await world.wait(minutes=2)
    assert await all_rows(world.database) == {
        table: [row for row in rows if row not in departed.get(table, [])] for table, rows in before.items()
    }


async def test_erasing_a_server_does_not_count_on_its_marks_having_been_dropped(database):
    mark = "INSERT INTO played_marks VALUES (:scope, '2026-01-01', 7, 0)"
    await database.write(*(Statement(mark, {"scope": scope}) for scope in (1, 2)))
    await database.write(*dailies.erase_scope(Scope.of_server(1)))
    assert await database.read_column("SELECT scope FROM played_marks") == [2]


# Exporting a player

# The export's section for a table, where it is not named after it.
SECTIONS = {
    "players": "names",
    "played_marks": "daily_marks",
    "puzzles": "games",
    "seats": "games",
    "timers": "games",
    "tracked_bars": "tracking_marks",
}
# Likewise for a column.
RENAMED = {
    "scope": "server",
    "server_id": "server",
    "user_id": "user",
    "host_id": "user",
    "chosen_by": "chosen_by_id",
    "tracked_reports.posted": "message_id",
    "tracked_bars.scope": "server_id",
    "games.id": "game_id",
    "games.guesses": "guess_count",
    "puzzles.id": "puzzle_id",
    "puzzles.answers": "answer",
    "timers.key": "puzzle_id",
    "timers.kind": "mode",
    "timers.due_at": "closes_at",
}
LEFT_OUT = {
    "puzzles.definitions",  # the dictionary's
    "puzzles.spellings",  # with the next, the pack's
    "puzzles.any_letters",
    "puzzles.pool_id",  # with the next, the pack's words
    "puzzles.blocked",
    "puzzles.solved",  # that one of its games was won
    "timers.version",  # how often the bot has set it
}


async def export_of(world, person):
    return json.loads(world.download(await person.slash("privacy export")))


def records_of(export, table):
    """The export's objects for a table, with what their place in the file says of them."""
    games = export["games"]
    nested = {
        "preferences": [export["preferences"]],
        "games": [game | {"guess_count": len(game["guesses"])} for game in games],
        "guesses": [guess | {"game_id": game["game_id"]} for game in games for guess in game["guesses"]],
    }
    records = (export | nested).get(SECTIONS.get(table, table), [])
    return [record | {"user": export["user"]} for record in records]


def as_exported(table, row, person):
    record = {}
    for column, value in row.items():
        is_unset = value is None or (table == "tracked_bars" and value == 0)
        if not is_unset and f"{table}.{column}" not in LEFT_OUT:
            name = RENAMED.get(f"{table}.{column}") or RENAMED.get(column, column)
            is_id = name in ("server", "user", "digest") or name.endswith("_id")
            record[name] = "personal" if value == -person.id else str(value) if is_id else value
    return record


def missing_from(export, stored, person):
    """The rows for which no record in the export has every value, under its own name."""
    missing = []
    for table, rows in stored.items():
        records = records_of(export, table)
        for row in rows:
            wanted = as_exported(table, row, person)
            if wanted.get("answer") == OPEN_ANSWER:
                del wanted["answer"]
            if not any(wanted.items() <= record.items() for record in records):
                missing.append((table, wanted))
    return missing


async def test_the_export_holds_all_that_is_stored_about_a_player_but_no_open_answer(world, carol):
    await fill(world, carol)
    export, tables = await export_of(world, carol), await all_rows(world.database)
    stored = rows_about(tables, carol)
    assert stored.keys() == tables.keys() - NEVER_A_PLAYERS - MARKS

    open_games = sorted((game["mode"], game["answer"]) for game in export["games"] if game["playing"])
    assert open_games == [("coop", None), ("free", None), ("free", None), ("race", None)]
    secrets = (OPEN_ANSWER, "a library", "LAMPS", "bob", str(world.bob.id), "alice", str(world.alice.id))
    assert [secret for secret in secrets if secret in json.dumps(export)] == []

    stored["timers"] = [row for row in stored["timers"] if row["kind"] != "reminder"]  # her reminder's hour

    await erase(carol)
    marks = rows_about(await all_rows(world.database), carol)
    assert marks.keys() == MARKS | EXCLUSIONS
    assert missing_from(await export_of(world, carol), marks, carol) == []
    assert missing_from(export, stored, carol) == []
