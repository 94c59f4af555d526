"""The bot is an ordinary discord.py bot: its stock idioms work."""

import sys

import pytest

from tests.world import rows

STOCK = "tests.cogs.stock_extension"


@pytest.fixture(autouse=True)
def same_modules_afterwards():
    """Reloading replaces a feature's modules, which other tests have imported."""
    before = dict(sys.modules)
    yield
    sys.modules.update(before)


def command_names(bot):
    return sorted(command.qualified_name for command in bot.tree.walk_commands())


async def test_a_listener_and_a_plain_view(world):
    await world.as_the_bot(world.bot.load_extension(STOCK))
    pong = await world.alice.say("ping me")
    assert [(await world.bob.click(pong, "Count")).content for _ in range(2)] == ["pressed 1", "pressed 2"]
    await world.as_the_bot(world.bot.unload_extension(STOCK))
    assert await world.alice.say("ping me") is None


async def test_every_feature_can_be_reloaded_in_the_middle_of_a_game(world):
    bot, alice = world.bot, world.alice
    board, names = await alice.slash("wordle"), command_names(bot)
    for extension in list(bot.extensions):
        await world.as_the_bot(bot.reload_extension(extension))
    assert command_names(bot) == names
    await alice.submit(await alice.click(board, "Guess"), "crane")
    assert len(rows(await alice.say("birds"))) == 2
    assert alice.sequels == []


async def test_an_unloaded_feature_leaves_nothing_behind(world):
    bot = world.bot
    for extension in list(bot.extensions):
        await world.as_the_bot(bot.unload_extension(extension))
    assert (command_names(bot), bot.games.modes, bot.buttons._routes) == ([], {}, {})
    assert (bot.timers._queues, bot.settings._listeners) == ({}, [])
    assert not bot.tree.get_commands()
    assert not [event for event in ("on_message", "on_game_finished") if bot.extra_events[event]]


async def test_an_unloaded_mode_keeps_no_other_game_from_being_played(world):
    await world.alice.slash("daily")
    await world.alice.slash("wordle")
    await world.as_the_bot(world.bot.unload_extension("cogs.daily"))
    assert len(rows(await world.alice.say("birds"))) == 1


async def test_a_guess_whose_board_cannot_be_drawn_says_that_it_counted(world, monkeypatch, caplog):
    await world.alice.slash("wordle")
    with monkeypatch.context() as patched:
        patched.setattr(world.bot.games.modes["free"], "draw", None)
        notice = await world.alice.say("birds")
    caplog.clear()
    assert len(rows(await world.alice.click(notice, "My board"))) == 1
