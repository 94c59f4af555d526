"""tests/cases/schemas holds a played-in database of each released schema, which must never change."""

import asyncio
import random
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from db.database import UnusableDatabase
from db.drivers import migrate
from db.drivers.postgres import open_postgres
from db.drivers.sqlite import open_sqlite
from db.drivers.sqlite_file import backups_folder
from db.drivers.transfer import transfer
from db.games import games
from db.shards import Shards
from engine.scoring import score
from tests.db.stored import DRIVERS, SCHEMAS, all_rows, file_rows, open_saved

SAMPLES = sorted(path.name for path in SCHEMAS.glob("*.sqlite"))
NEVER_DROPPED = {"players", "puzzles", "games", "seats", "guesses", "results"}


def counts(tables):
    return {table: len(rows) for table, rows in tables.items() if table != migrate.VERSION_TABLE}


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("sample", SAMPLES)
async def test_every_released_schema_opens_whole(tmp_path, sample, driver):
    before = counts(file_rows(SCHEMAS / sample))
    assert all(before.values()), "the sample should use every table"
    async with open_saved(SCHEMAS / sample, driver, tmp_path) as database:
        tables = await all_rows(database)
        boards = [await games.load(database, game["id"]) for game in tables["games"]]
    after = counts(tables)
    # A challenge's host who had never played is a player from schema 2 on.
    assert after["players"] >= before.pop("players")
    assert after.keys() >= NEVER_DROPPED
    kept = before.keys() & after.keys()
    assert {table: after[table] for table in kept} == {table: before[table] for table in kept}
    assert {board.puzzle.mode for board in boards} == {"free", "daily", "coop", "race", "challenge"}
    assert sum(len(board.game.guesses) for board in boards) == before["guesses"]


@pytest.mark.parametrize("sample", SAMPLES)
async def test_postgres_gets_the_same_rows_as_sqlite_by_migrating_or_by_copying(
    tmp_path, postgres_url, sample
):
    path, steps = Path(shutil.copy(SCHEMAS / sample, tmp_path)), []

    @contextmanager
    def progress(total):
        yield steps.append
        assert sum(steps) == total

    await transfer(path, postgres_url, progress)
    async with open_postgres(postgres_url) as copied:
        assert await all_rows(copied) == file_rows(path)
    async with open_saved(SCHEMAS / sample, "postgres", tmp_path) as migrated:
        assert await all_rows(migrated) == file_rows(path)


@pytest.mark.parametrize("sample", SAMPLES)
async def test_an_upgraded_database_has_the_schema_of_a_new_one(tmp_path, sample):
    definitions = "SELECT sql FROM sqlite_master"
    async with open_sqlite(tmp_path / "new.db") as new:
        expected = set(await new.read(definitions))
    async with open_saved(SCHEMAS / sample, "sqlite", tmp_path) as upgraded:
        assert set(await upgraded.read(definitions)) == expected


async def test_schema_2_tells_how_each_game_ended(tmp_path):
    async with open_saved(SCHEMAS / "v1-in-play.sqlite", "sqlite", tmp_path) as database:
        endings = await database.read(
            """
            SELECT name, mode, ending, guesses, counted FROM games g
            JOIN puzzles p ON p.id = puzzle_id
            JOIN seats s ON s.game_id = g.id
            JOIN players player ON player.scope = s.scope AND player.user_id = s.user_id
            WHERE ending <> 'won' OR NOT counted ORDER BY g.id
            """
        )
    assert endings == [
        ("dave", "daily", "won", 1, False),  # a moderator removed his results
        ("dave", "free", "won", 1, False),
        ("bob", "daily", "out of turns", 6, True),
        ("carol", "daily", "out of time", 1, True),
        ("alice", "free", "out of turns", 6, True),
        ("bob", "free", "gave up", 1, True),
        ("alice", "race", "out of time", 1, True),
        ("carol", "challenge", "out of time", 0, True),
        ("bob", "coop", "out of time", 1, True),
        ("bob", "daily", "out of time", 1, False),  # the bot was down that day
        ("dave", "daily", "won", 3, False),
    ]


@contextmanager
def schema_1(path):
    """An empty database of the first schema. It gives a function that runs SQL there."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {migrate.scripts_after(0)[0]}")
        yield connection.execute


def add_old_game(run, game, answer):
    run(
        "INSERT INTO puzzles VALUES (?, 1, 'free', '', ?, '', TRUE, NULL, FALSE, NULL, NULL, FALSE)",
        (game, answer),
    )
    run("INSERT INTO games VALUES (?, ?, FALSE, FALSE, NULL, 0, 0, 7, NULL)", (game, game))


@pytest.mark.parametrize("driver", DRIVERS)
async def test_schema_2_marks_old_guesses_as_the_engine_does(tmp_path, driver):
    """Words of few letters, so that nearly all repeat one. G and Y are marks as well as letters."""
    chance, expected = random.Random(1), {}
    with schema_1(tmp_path / "old.db") as run:
        for game in range(1000):
            letters = "EGYAB"[: chance.randint(2, 5)]
            answer, *words = ("".join(chance.choices(letters, k=5)) for _ in range(7))
            add_old_game(run, game, answer)
            for turn, word in enumerate(words, 1):
                run("INSERT INTO guesses VALUES (?, ?, ?, NULL, NULL, 0)", (game, turn, word))
                expected[game, turn] = score(word, answer)
    assert len(set(expected.values())) > 220, "the sample should hold most of the 238 possible rows"
    async with open_saved(tmp_path / "old.db", driver, tmp_path) as database:
        marked = await database.read("SELECT game_id, turn, marks FROM guesses")
    assert {(game, turn): marks for game, turn, marks in marked} == expected


@pytest.mark.parametrize("second_half", ["", "NONSENSE;"])
async def test_a_migration_is_backed_up_first_and_all_or_nothing(tmp_path, monkeypatch, second_half):
    path = Path(shutil.copy(SCHEMAS / "v3.sqlite", tmp_path))
    async with open_sqlite(path):  # brings it up to date
        pass
    shutil.rmtree(backups_folder(path), ignore_errors=True)
    before = file_rows(path)
    (script := tmp_path / "next.sql").write_text(f"CREATE TABLE newer (id INTEGER); {second_half}")
    monkeypatch.setattr(migrate, "MIGRATIONS", [*migrate.MIGRATIONS, script])
    try:
        async with open_sqlite(path):
            pass
    except UnusableDatabase:
        assert second_half
    [backup] = backups_folder(path).iterdir()
    assert file_rows(backup) == before
    assert ("newer" in file_rows(path)) == (not second_half)


async def test_processes_that_start_together_migrate_once(postgres_url):
    async def start(shard):
        async with open_postgres(postgres_url, Shards(6, (shard,))) as database:
            return await database.read(f"SELECT version FROM {migrate.VERSION_TABLE} ORDER BY version")

    versions = [(version,) for version, _ in enumerate(migrate.MIGRATIONS, 1)]
    assert await asyncio.gather(*map(start, range(6))) == [versions] * 6
