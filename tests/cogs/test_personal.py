import json

import pytest

from tests.cogs.clocks import run_quietly_until
from tests.world import rows

TABLES = ("puzzles", "games", "seats", "guesses", "players", "results", "packs", "preferences")


async def everything(world):
    return repr([await world.database.read(f"SELECT * FROM {table}") for table in (*TABLES, "played_marks")])


@pytest.mark.parametrize(
    ("style", "drawn"),
    [
        ("high-contrast", "⬜⬜🟦⬜🟧 `CRANE`"),
        ("shapes", "⚪⚪🔶⚪✅ `CRANE`"),
        ("sentences", "Crane: C absent, R absent, A misplaced, N absent, E placed."),
    ],
)
async def test_a_style_follows_its_player_to_every_server_and_board(world, style, drawn):
    await world.alice.in_dm().slash("preferences", style=style)
    await world.restart()
    await world.bob.slash("daily")
    await world.bob.guess("crane", "abide")
    there = world.elsewhere(world.alice)
    await there.slash("wordle")
    board = await there.say("crane")
    won = await world.alice.play(1, "daily")
    assert drawn in board.content
    assert drawn in (await there.click(board, "Guess")).modal["components"][0]["content"]
    assert drawn in (await world.alice.click(won, "All boards")).content
    shared = await world.alice.click(won, "Share")
    assert "abide" not in shared.content.lower()
    for message in (won, shared, await world.alice.slash("stats"), await world.alice.slash("help")):
        assert not {"🟩", "🟨"} & set(message.content)


async def test_hard_mode_by_default(world):
    await world.alice.slash("preferences", hard=True)
    await world.alice.slash("preferences", style="shapes")
    for command in ("daily", "coop"):
        assert "hard mode" in (await world.alice.slash(command)).content
    assert "hard mode" not in (await world.alice.slash("wordle", hard=False)).content


async def test_the_export_holds_finished_answers_only(world):
    await world.alice.play(2)
    await world.alice.slash("wordle", pack="campus")
    await world.alice.guess("crane")
    await world.bob.play(3)
    export = await world.alice.slash("privacy export")
    data = json.loads(world.download(export))
    assert export.ephemeral
    assert [(one["server"], one["name"]) for one in data["names"]] == [(str(world.server.id), "alice")]
    assert [(game["answer"], [guess["word"] for guess in game["guesses"]]) for game in data["games"]] == [
        ("ABIDE", ["BIRDS", "ABIDE"]),
        (None, ["CRANE"]),
    ]


async def test_erasing_leaves_only_a_mark_until_the_day_closes(world, tmp_path):
    carol = world.join("carol", nick="Unmistakable")
    await world.bob.play(1, "daily")
    await carol.slash("preferences", style="shapes")
    for player in (carol, carol.in_dm(), world.elsewhere(carol)):
        await player.play(2, "daily")
        await player.play(2)
        await player.slash("wordle")
    await carol.click(await carol.slash("privacy erase"), "Cancel")
    assert "Unmistakable" in await everything(world)
    await carol.click(await carol.slash("privacy erase"), "Erase")
    assert await world.count("played_marks") == 3
    assert not [path for path in tmp_path.glob("test.db*") if b"Unmistakable" in path.read_bytes()]
    assert await carol.say("crane") is None
    assert "standard" in (await carol.slash("preferences")).content
    await world.wait(hours=25)
    assert str(carol.id) not in await everything(world)
    assert "bob" in (await world.bob.slash("leaderboard")).content


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_is_erased_30_days_after_it_removes_the_bot(world, while_down):
    there = world.elsewhere(world.bob)
    await there.slash("wordle")
    await world.moderator().add_pack("ours", b"husky")
    await world.alice.play(2, "daily")
    if while_down:
        await world.stop()
    await world.bot.get_guild(world.server.id).leave()
    await world.restart()
    await run_quietly_until(world, "2026-01-30 23:50")
    assert str(world.server.id) in await everything(world)
    await world.wait(hours=1)
    assert str(world.server.id) not in await everything(world)
    assert (await world.count("servers"), await world.count("guesses")) == (1, 0)
    assert rows(await there.guess("crane"))


async def test_a_server_that_is_back_or_only_unavailable_keeps_its_data(world):
    await world.alice.play(2)
    guild = world.bot.get_guild(world.server.id)
    world.bot.dispatch("guild_remove", guild)
    await world.env.settle()
    await world.be_down_until("2026-02-15 00:00")
    world.env.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await world.wait(hours=1)
    assert world.bot.get_guild(guild.id).unavailable
    assert await world.database.read("SELECT key FROM timers WHERE kind = 'departure'") == []
    assert await world.count("results") == 1
