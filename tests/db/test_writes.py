import asyncio
import sqlite3

import asyncpg
import pytest

from db.database import RepeatedEvent, Statement
from db.drivers.postgres import open_postgres
from db.shards import Shards


def insert(table, **row):
    return Statement(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def puzzle(event, day=None):
    rules = {"language": "en", "length": 5, "variant": "classic", "pack": "classic"}
    words = {"answers": "ABIDE", "definitions": ""}
    return insert("puzzles", id=event, scope=1, mode="daily", ranked=True, day=day, **rules, **words)


def game(event):
    return insert("games", id=event, puzzle_id=1, hard=False, season=1, started_at=0)


def guess(event, turn):
    return insert("guesses", game_id=1, turn=turn, word="CRANE", marks="--Y-G", event_id=event, played_at=0)


def beat(shard):
    return insert("heartbeats", shard=shard, beat_at=0)


async def beats(database):
    return await database.read_column("SELECT shard FROM heartbeats ORDER BY shard")


@pytest.fixture
async def played(database):
    await database.write(puzzle(1, "2026-01-01"), game(1), guess(2, turn=1), beat(0))
    return database


async def test_a_taken_event_id_is_a_repeated_event(played):
    for repeat in (puzzle(1), game(1), guess(2, turn=2)):
        for write in ([repeat], [beat(1), repeat]):
            with pytest.raises(RepeatedEvent):
                await played.write(*write)
    assert await beats(played) == [0]


async def test_any_other_taken_key_is_an_ordinary_error(played):
    for clash in (puzzle(3, "2026-01-01"), guess(3, turn=1), beat(0)):
        with pytest.raises((sqlite3.IntegrityError, asyncpg.UniqueViolationError)):
            await played.write(clash)
        assert not played.failing


@pytest.mark.parametrize(
    ("fault", "errors"),
    [
        (game(1), RepeatedEvent),
        (beat(0), (sqlite3.IntegrityError, asyncpg.UniqueViolationError)),
        (insert("nowhere", id=1), (sqlite3.OperationalError, asyncpg.UndefinedTableError)),
        (Statement("NONSENSE", {}), (sqlite3.OperationalError, asyncpg.PostgresSyntaxError)),
    ],
)
async def test_a_fault_undoes_its_own_write_and_no_other_in_its_batch(played, fault, errors):
    writes = [played.write(beat(1), beat(2)), played.write(beat(3), fault), played.write(beat(4))]
    first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(second, errors)
    assert (first, third, played.failing) == (None, None, False)
    assert await beats(played) == [0, 1, 2, 4]


async def test_a_process_hears_of_the_players_that_others_change_and_not_of_its_own(postgres_url):
    async with (
        open_postgres(postgres_url, Shards(2, (0,))) as first,
        open_postgres(postgres_url, Shards(2, (1,))) as second,
    ):
        heard = asyncio.Queue()
        first.on_player_changed = heard.put_nowait
        await first.write(*first.announce_player(11))
        await second.write(*second.announce_player(12))
        assert await asyncio.wait_for(heard.get(), 30) == 12
