"""Boards in letter tiles, and the emojis that they are made of."""

import re

import pytest

from bot.delivery.tile_uploads import emoji_name
from bot.ui.pictures.design import Look, Tile
from bot.ui.pictures.tiles import draw_tile
from tests.world import MISSES, labels, lines, rows, text_of

EMPTY_ROW = "[.....]"


@pytest.fixture
def with_tiles():
    return True


def uploads(world):
    return [
        one.json["name"] for one in world.env.http_requests if one.method == "POST" and "emojis" in one.path
    ]


def tile_lines(message):
    return [line.strip() for line in lines(message) if line.strip().startswith("[")]


async def emojis(world):
    return {emoji.name: emoji for emoji in await world.bot.fetch_application_emojis()}


async def test_a_board_has_its_rows_its_empty_turns_and_a_keyboard(world):
    await world.alice.slash("wordle")
    await world.alice.say("lamps")
    assert tile_lines(await world.alice.say("crane")) == [
        "[LAMPS -Y---]",
        "[CRANE --Y-G]",
        *[EMPTY_ROW] * 4,
        "[QWERTYUIOP ??G-?????-]",
        "[ASDFGHJKL Y-??????-]",
        "[ZXCVBNM ??-??--]",
    ]


async def test_a_finished_board_has_neither_empty_turns_nor_a_keyboard(world):
    assert tile_lines(await world.alice.play(2)) == ["[BIRDS YY-G-]", "[ABIDE GGGGG]"]


@pytest.mark.parametrize(
    ("button", "looks"),
    [
        ("standard", {"absent", "misplaced", "placed"}),
        ("high-contrast", {"absent", "misplaced_blue", "placed_orange"}),
        ("squares", set()),
    ],
)
async def test_a_style_is_chosen_from_its_sample(world, button, looks):
    alice = world.alice
    await alice.click(await alice.slash("preferences"), button)
    await alice.slash("wordle")
    row = text_of(await alice.say("crane")).splitlines()[2]
    assert set(re.findall(r"<:[a-z]_(\w+):", row)) == looks
    assert looks or row == "⬜⬜🟨⬜🟩 `CRANE`"


async def test_a_board_in_tiles_still_plays_after_a_change_to_plain_squares_and_back(world):
    alice = world.alice
    board = await alice.slash("wordle")
    await alice.slash("preferences", style="squares")
    await alice.submit(await alice.click(board, "Guess"), "crane")
    assert "⬜⬜🟨⬜🟩 `CRANE`" in lines(board)
    await alice.slash("preferences", style="standard")
    await alice.submit(await alice.click(board, "Guess"), "birds")
    assert lines(board)[2:4] == ["[CRANE --Y-G]", "[BIRDS YY-G-]"]


async def test_a_deleted_tile_is_uploaded_again_within_the_hour(world):
    before = len(uploads(world))
    await (await emojis(world))["c_absent"].delete()
    await world.wait(hours=1)
    assert uploads(world)[before:] == ["c_absent"]
    await world.alice.slash("wordle")
    assert str((await emojis(world))["c_absent"]) in text_of(await world.alice.say("crane"))


async def test_a_changed_design_replaces_the_tiles_and_leaves_other_emojis(world, monkeypatch):
    old = await emojis(world)
    image = draw_tile(Tile("", Look.EMPTY))
    logo = await world.bot.create_application_emoji(name="heart_empty", image=image)
    monkeypatch.setattr("bot.delivery.tile_uploads.design_fingerprint", lambda: "0123abcd")
    await world.restart()
    new = await emojis(world)
    assert (new.pop("heart_empty").id, len(new)) == (logo.id, len(old))
    assert not {emoji.id for emoji in new.values()} & {emoji.id for emoji in old.values()}


async def test_a_restart_has_every_alphabet_that_is_uploaded_before_it_is_wanted(world):
    await world.bob.slash("wordle", language="es")
    await world.wait(seconds=1)
    assert "n_with_tilde_placed" in uploads(world)
    await world.restart()
    board = await world.alice.slash("wordle", language="es")
    assert str((await emojis(world))["n_with_tilde_untried"]) in text_of(board)


@pytest.mark.parametrize(
    ("letter", "name"),
    [("A", "a_placed"), ("", "square_placed"), ("Ñ", "n_with_tilde_placed"), ("Ω", "omega_placed")],
)
def test_a_tile_has_a_name_that_can_be_read_aloud(letter, name):
    assert emoji_name(Tile(letter, Look.PLACED)) == name


async def test_the_fullest_boards_keep_their_tiles(world):
    crew = [world.join(f"player{number}", nick="*" * 31 + str(number)) for number in range(6)]
    board = await crew[0].slash("coop")
    for player, word in zip(crew[:5], MISSES, strict=False):
        await player.slash("coop")
        board = await player.say(word)
    assert (len(rows(board)), lines(board)[-3].strip()[:8]) == (5, "[ZXCVBNM")
    lost = await crew[4].say(MISSES[5])
    review = await crew[4].click(lost, "Review")
    assert rows(review)[:6] == rows(lost)
    assert ("[BIRDS YY-G-]" in lines(review), labels(review)) == (True, ["Details", "Share"])
