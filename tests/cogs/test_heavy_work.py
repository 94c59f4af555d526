"""Exports and erasures: their batches, and their limits for each user."""

import json

import pytest

from db import personal
from db.games import own_games, puzzles
from engine.scope import Scope
from tests.cogs.tracked import erase
from tests.db.stored import all_rows
from tests.world import labels


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(personal, "_EXPORTED_AT_ONCE", 2)
    monkeypatch.setattr(own_games, "GAMES_ERASED_AT_ONCE", 2)
    monkeypatch.setattr(puzzles, "GAMES_ERASED_AT_ONCE", 2)


# Exports


async def test_an_export_of_many_batches_has_each_game_once_with_its_guesses(world, tiny_batches):
    for score in (1, 3, 2, 1, 2):
        await world.alice.play(score)
    await world.bob.play(2)
    text = world.download(await world.alice.slash("privacy export")).decode()
    export = json.loads(text)
    assert [" ".join(guess["word"] for guess in game["guesses"]) for game in export["games"]] == [
        "ABIDE",
        "BIRDS LAMPS ABIDE",
        "BIRDS ABIDE",
        "ABIDE",
        "BIRDS ABIDE",
    ]
    assert [result["game_id"] for result in export["results"]] == [
        game["game_id"] for game in export["games"]
    ]
    assert text == json.dumps(export, ensure_ascii=False, indent=1)


async def test_a_player_has_one_export_at_a_time(world):
    async with world.bot.cogs["Privacy"]._exports.turn(world.alice.id):
        assert not (await world.alice.slash("privacy export")).attachments
        assert (await world.bob.slash("privacy export")).attachments
    assert (await world.alice.slash("privacy export")).attachments


# Erasing


async def play_every_mode(world):
    """Alice's free games, and a daily, a challenge and a co-op with Bob. All are over and done with."""
    alice, bob = world.alice, world.bob
    for person in (alice, alice, bob, alice):
        await person.play(1)
    post = await world.join("carol").challenge("crane")
    for person in (alice, bob):
        await person.play(2, "daily")
        await person.click(post, labels(post)[0])
        await person.guess("crane")
    await alice.slash("coop")
    await alice.guess("birds")
    await bob.slash("coop")
    await bob.guess(alice.answer("coop"))
    await world.be_down_until("2026-01-05 12:00")
    await world.wait(minutes=1)


async def test_old_games_go_in_batches_that_spare_the_other_players(world, tiny_batches):
    await play_every_mode(world)
    before = await all_rows(world.database)
    await world.bot.games.erase_history(world.alice.id, int(world.env.now().timestamp()))
    after = await all_rows(world.database)
    assert after["seats"] == [seat for seat in before["seats"] if seat["user_id"] == world.bob.id]
    assert {game["id"] for game in after["games"]} == {seat["game_id"] for seat in after["seats"]}
    assert sorted(puzzle["mode"] for puzzle in after["puzzles"]) == ["challenge", "coop", "daily", "free"]
    assert [(row["word"], row["event_id"]) for row in after["guesses"] if row["user_id"] != world.bob.id] == [
        ("BIRDS", None)
    ]


async def test_an_erasure_that_is_cut_short_is_finished_after_a_restart(world, monkeypatch, caplog):
    monkeypatch.setattr("bot.state.timers.RETRY_SECONDS", 120)  # simcord would sit out a shorter wait
    for _ in range(3):
        await world.alice.play(1)

    async def fail(*_):
        raise OSError("cut short")

    world.bot.games.erase_player = fail
    await erase(world.alice)
    caplog.clear()
    assert (await world.count("games"), await world.count("timers")) == (0, 1)
    await world.restart()
    await world.wait(minutes=3)
    assert [await world.count(table) for table in ("players", "results", "timers")] == [0, 0, 0]


async def test_an_erasure_happens_once(world):
    await erase(world.alice)
    await world.alice.play(1)
    await world.restart()
    await world.wait(minutes=1)
    assert await world.count("games") == 1


async def test_a_server_is_erased_over_many_batches(world, tiny_batches):
    await play_every_mode(world)
    await world.join("dave").play(1, "daily")
    await world.elsewhere(world.alice).play(2)
    await world.bot.games.erase_server(Scope.of_server(world.server.id))
    counts = [await world.count(table) for table in ("puzzles", "games", "guesses", "players")]
    assert counts == [1, 1, 2, 1]
