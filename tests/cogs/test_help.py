"""The help, and the one line of it that an open board has."""

import pytest

from tests.cogs.reading import choose, menu_values
from tests.world import labels, lines, rows, text_of


async def test_the_help_is_a_short_lesson_and_its_topics_name_every_command(world):
    mod = world.moderator()
    lesson = await mod.slash("help")
    assert (len(lines(lesson)) <= 8, labels(lesson)) == (True, ["Play", "Daily", "Set up"])
    topics = [text_of(await choose(mod, lesson, topic)) for topic in menu_values(lesson)]
    names = {command.name for command in await world.bot.tree.fetch_commands() if command.description}
    assert {name for name in names if f"`/{name}" not in "".join(topics)} == {"help"}


async def test_a_topic_chosen_from_a_public_help_is_shown_in_private(world):
    public = await world.alice.say(f"{world.mention} help")
    assert "moderators" not in menu_values(public)
    assert (await choose(world.bob, public, "scores")).ephemeral
    assert text_of(world.as_it_is_now(public)) == text_of(public)


async def test_it_teaches_with_an_example_and_starts_a_game(world):
    lesson = await world.alice.slash("help")
    assert rows(lesson) == ["GY-Y-"]
    assert "Guess" in labels(await world.alice.click(lesson, "Play"))


async def test_it_tells_a_player_who_has_turned_chat_off_another_way_to_guess(world):
    usual = text_of(await world.alice.slash("help"))
    await world.alice.slash("preferences", chat=False)
    for shown in (await world.alice.slash("help"), await world.alice.say(f"{world.mention} help")):
        assert ("Guess" in text_of(shown), text_of(shown) == usual) == (True, False)


@pytest.mark.parametrize(
    ("command", "options"), [("daily", {}), ("wordle", {"variant": "quad"}), ("wordle", {})]
)
async def test_a_new_board_has_one_line_of_help_and_a_begun_one_none(world, command, options):
    mod = world.moderator()
    await mod.slash("settings recap", channel=world.channel)
    await mod.slash("settings pack", name="full")

    def small_print(board):
        return [line for line in lines(board)[2:] if line.startswith("-#")]

    assert len(small_print(await mod.slash(command, **options))) == 1
    assert small_print(await mod.guess("birds")) == []


async def test_only_a_first_daily_says_where_its_squares_will_show(world):
    await world.moderator().slash("settings recap", channel=world.channel)
    assert f"<#{world.channel.id}>" in text_of(await world.alice.slash("daily"))
    await world.alice.guess("abide")
    await world.wait(days=1)
    assert f"<#{world.channel.id}>" not in text_of(await world.alice.slash("daily"))
