"""The tiles are uploaded once, and play never waits for them."""

import signal

import pytest

from bench.wire.emojis import UploadLimit, tile_names
from bench.wire.portal import Portal
from tests.process.waiting import eventually

UPLOADS = "POST applications/_/emojis"
ROWS = ["🟨🟨⬜🟩⬜ `BIRDS`", "⬜🟨⬜⬜⬜ `LAMPS`"]


@pytest.fixture
async def standin():
    async with Portal(tiles=False) as discord:
        (discord.folder / "one.csv").write_text("abide")
        yield discord
        assert not discord.violations


@pytest.fixture
def launch(standin):
    return lambda: standin.launch(GUILDLE_WORDS="one.csv")


async def until_uploaded(standin):
    await eventually(lambda: "The letter tiles are uploaded" in standin.log.read_text())


async def test_a_game_has_squares_while_the_upload_is_held_up_and_then_tiles(standin, alice, launch):
    with standin.emojis.holding(after=20):
        await launch()
        await eventually(lambda: standin.emojis.is_holding)
        await alice.slash("wordle")
        plain = await alice.say("birds")
    await until_uploaded(standin)
    form = await alice.click(plain, "Guess")
    edited, posted = await alice.submit(form, "lamps"), await alice.say("cakes")
    assert [(board.has_tiles, board.is_card) for board in (plain, edited, posted)] == [
        (False, False),
        (True, True),
        (True, True),
    ]
    assert (edited.kind, edited.message["id"]) == ("edit", plain.message["id"])
    assert ROWS[0] in plain.text.splitlines()
    assert [line for line in edited.text.splitlines() if line in ROWS] == ROWS


async def test_a_restart_uploads_nothing(standin, alice, launch):
    bot = await launch()
    await until_uploaded(standin)
    uploaded = dict(standin.emojis.by_name)
    await standin.stop(bot)

    bot = await launch()
    await alice.slash("wordle")
    assert (await alice.say("birds")).has_tiles
    await standin.stop(bot)
    assert (standin.emojis.by_name, standin.requests[UPLOADS]) == (uploaded, len(uploaded))


async def test_a_kill_in_mid_upload_is_mended(standin, alice, launch):
    with standin.emojis.holding(after=20):
        bot = await launch()
        await eventually(lambda: standin.emojis.is_holding)
        await standin.stop(bot, signal.SIGKILL)
    await launch()
    await until_uploaded(standin)
    assert sorted(standin.emojis.by_name) == sorted(tile_names())
    assert standin.requests[UPLOADS] == len(tile_names()), "none was uploaded twice"
    assert (await alice.slash("wordle")).has_tiles


async def test_tiles_that_are_refused_leave_plain_boards(standin, alice, launch):
    standin.emojis.refuses = True
    await launch()
    await eventually(lambda: "Boards have plain squares for now" in standin.log.read_text())
    await alice.slash("wordle")
    board = await alice.say("birds")
    assert (board.rows, board.has_tiles, board.is_card) == (["YY-G-"], False, False)
    assert standin.requests[UPLOADS] == 1


async def test_a_long_rate_limit_window_is_waited_out(standin):
    standin.upload_limit = UploadLimit(50, haste=20)
    await standin.launch(WIRE_HASTE="20")
    await until_uploaded(standin)
    assert (standin.requests[UPLOADS], sorted(standin.emojis.by_name)) == (163, sorted(tile_names()))
    assert "plain squares" not in standin.log.read_text()


@pytest.mark.parametrize("old_design", [[], ["guildle_design_0123abcd", "b_placed"]])
async def test_no_emoji_of_the_apps_own_is_deleted(standin, launch, old_design):
    names = ("heart_empty", "bet_placed", "a_placed")
    own = {name: await standin.emojis.add(name) for name in names}
    old = [await standin.emojis.add(name) for name in old_design]
    await launch()
    await until_uploaded(standin)
    assert {name: standin.emojis.by_name.get(name) for name in names} == own
    assert not [emoji for emoji in old if emoji in standin.emojis.by_name.values()]
