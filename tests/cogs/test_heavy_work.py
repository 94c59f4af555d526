"""Exports, erasures, uploads and reviews: their batches, and their limits for each user."""

import json

import pytest

from cogs.packs import offer, uploads
from db import personal
from db.games import own_games, puzzles
from engine.scope import Scope
from engine.word_file import UPLOAD_ROOM
from tests.db.stored import all_rows
from tests.world import labels, lines, parts

STILL_EXPORTING = ["Your last export is still being made. Wait for it, then ask again."]
FORGOTTEN = ["I no longer have that file. Upload it again with `/packs add`."]


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(personal, "_EXPORTED_AT_ONCE", 2)
    monkeypatch.setattr(own_games, "GAMES_ERASED_AT_ONCE", 2)
    monkeypatch.setattr(puzzles, "GAMES_ERASED_AT_ONCE", 2)


async def erase(person):
    return await person.click(await person.slash("privacy erase"), "Erase")


def upload(mod, text, name="ours"):
    return mod.slash("packs add", name=name, file=("words.csv", text.encode()))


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
    async with world.bot.cogs["Privacy"].players.export(world.alice.id):
        assert lines(await world.alice.slash("privacy export")) == STILL_EXPORTING
        assert (await world.bob.slash("privacy export")).attachments
    assert (await world.alice.slash("privacy export")).attachments


async def test_a_small_export_does_not_wait_for_large_ones(world, monkeypatch):
    monkeypatch.setattr("cogs.privacy.players._GAMES_IN_A_SMALL_EXPORT", 1)
    privacy = world.bot.cogs["Privacy"].players
    for person in (world.alice, world.alice, world.bob):
        await person.play(1)
    async with privacy.export(world.alice.id), privacy.export(world.join("carol").id):
        assert len(json.loads(world.download(await world.bob.slash("privacy export")))["games"]) == 1


async def test_a_moderator_has_one_export_at_a_time(world):
    mod = world.moderator()
    async with world.bot.get_cog("Moderate")._exports.take(mod.id):
        assert lines(await mod.slash("moderate export")) == STILL_EXPORTING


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
    assert (await world.count("games"), await world.count("players")) == (0, 1)
    await world.restart()
    await world.wait(minutes=3)
    assert [await world.count(table) for table in ("players", "results", "timers")] == [0, 0, 0]


async def test_an_erasure_happens_once(world):
    await erase(world.alice)
    await world.alice.play(1)
    await world.restart()
    await world.wait(minutes=1)
    assert await world.count("games") == 1


async def test_a_second_press_of_erase_is_told_of_the_first(world):
    async with world.bot.cogs["Privacy"].players._erasing.of(world.alice.id):
        assert lines(await erase(world.alice)) == ["Your data is being erased already."]


async def test_a_server_is_erased_over_many_batches(world, tiny_batches):
    await play_every_mode(world)
    await world.join("dave").play(1, "daily")
    await world.elsewhere(world.alice).play(2)
    await world.bot.games.erase_server(Scope.of_server(world.server.id))
    counts = [await world.count(table) for table in ("puzzles", "games", "guesses", "players")]
    assert counts == [1, 1, 2, 1]


# Uploads


async def test_a_file_is_read_once(world, monkeypatch):
    mod = world.moderator()
    preview = await upload(mod, "husky\ncorgi")
    monkeypatch.setattr(offer, "read_word_file", None)
    assert lines(await mod.click(preview, "Keep"))[0].startswith("Added **ours**, with 2 words.")


async def test_a_file_with_too_many_rows_is_refused(world):
    assert lines(await upload(world.moderator(), "husky\n" * (UPLOAD_ROOM.rows + 1))) == [
        "The file has over 12,000 rows or 30,000 cells: remove some rows or columns."
    ]


async def test_a_moderator_has_one_file_read_at_a_time(world):
    mod = world.moderator()
    async with world.bot.cogs["PacksCommands"].uploads._turns.take(mod.id):
        assert lines(await upload(mod, "husky")) == [
            "I am still reading your last file. Wait for it, then try again."
        ]


async def test_a_moderators_many_uploads_crowd_out_only_their_own(world, monkeypatch):
    monkeypatch.setattr(uploads, "_WAITING_BYTES_PER_USER", 2500)
    patient, eager = world.moderator(), world.moderator()
    waiting = await upload(patient, "husky")
    oldest, older, _ = [await upload(eager, "corgi", name) for name in ("one", "two", "three")]
    assert lines(await eager.click(oldest, "Keep")) == FORGOTTEN
    await eager.click(older, "Keep")
    await patient.click(waiting, "Keep")
    assert sorted(lines(await patient.slash("packs list"))[:2]) == [
        "**ours** · 1 word · 5 letters · this server's",
        "**two** · 1 word · 5 letters · this server's",
    ]


# Reviews


def disabled(message):
    return [part.label for part in parts(message) if getattr(part, "disabled", False)]


async def test_a_reviews_share_is_disabled_once_it_is_used(world):
    review = await world.alice.click(await world.alice.play(2), "Review")
    assert (labels(review), disabled(review)) == (["Share"], [])
    text = lines(review)
    await world.alice.click(review, "Share")
    assert (lines(review), disabled(review)) == (text, ["Share"])
    assert disabled(await world.alice.slash("review")) == ["Share"]


async def test_a_member_at_their_limit_of_reviews_is_refused_and_keeps_their_share(world, monkeypatch):
    alice, turns = world.alice, world.bot.cogs["Coach"].coaching._turns
    review = await alice.click(await alice.play(2), "Review")
    monkeypatch.setattr(turns, "_per_user", 1)
    async with turns.take(alice.id):
        for refusal in (await alice.slash("review"), await alice.click(review, "Share")):
            assert lines(refusal) == [
                "The coach is still on your last reviews. Wait for them, then ask again."
            ]
    assert "**alice**" in lines(await alice.click(review, "Share"))
