"""Asking for other lengths and variants: by command, by Play again and from a finished board's menu."""

from dataclasses import replace

import discord
import pytest

from bot.games.options import LENGTHS_ON_OFFER
from engine.packs import Pack
from engine.variants import VARIANTS
from tests.cogs.reading import (
    choose,
    is_refusal,
    line_with,
    menu_values,
    menus,
    numbers,
    server_streak,
    streaks,
)
from tests.world import labels, lines

ANSWERS = ["ABIDE", "NORTH", "HUSKY", "SMILE", "PLANET", "GARDEN", "MOTH"]


@pytest.fixture
def words(words):
    packs = {
        "classic": Pack("classic", dict.fromkeys(ANSWERS, "")),
        "animals": Pack("animals", dict.fromkeys(["CAT", "OTTER", "GIRAFFE", "PENGUIN"], "")),
        "trees": Pack("trees", dict.fromkeys(["OAK", "REDWOOD"], "")),
    }
    return replace(words, packs=packs)


async def games(world):
    """Each game's mode, length, variant and hard mode, oldest first."""
    sql = "SELECT mode, length, variant, hard FROM games g JOIN puzzles p ON p.id = puzzle_id ORDER BY g.id"
    return [tuple(row) for row in await world.database.read(sql)]


async def give_up(person):
    return await person.click(await person.slash("giveup"), "Give up")


def has_note(board, usual):
    """Whether it is the usual board with one more line."""
    return lines(board)[:-1] == lines(usual)


def explains_hard_mode(board):
    return "hard mode" in lines(board)[-1].lower()


@pytest.mark.parametrize("command", ["wordle", "coop", "race"])
async def test_the_choices_name_every_game_with_its_true_turns(world, command):
    options = {option.name: option for option in world.bot.tree.get_command(command).parameters}
    assert [choice.value for choice in options["length"].choices] == list(LENGTHS_ON_OFFER)
    assert [(choice.value, numbers(choice.name)[-1]) for choice in options["variant"].choices] == [
        (name, variant.turns) for name, variant in VARIANTS.items()
    ]


async def test_options_change_an_open_game_until_its_first_guess(world):
    alice = world.alice
    await alice.slash("wordle", length=6)
    await alice.slash("wordle", variant="double")
    await alice.slash("wordle")
    assert await games(world) == [("free", 6, "double", False)]
    await alice.slash("wordle", length=4, variant="classic", hard=True)
    begun = await alice.say("lamp")
    assert has_note(await alice.slash("wordle", length=6), begun)
    assert has_note(await alice.slash("wordle", variant="quad"), begun)
    assert lines(await alice.slash("wordle", length=4, variant="classic", hard=True)) == lines(begun)
    assert await games(world) == [("free", 4, "classic", True)]


async def test_a_game_that_the_pack_cannot_give_leaves_the_open_one_as_it_was(world):
    await world.alice.slash("wordle", length=6)
    refusal = await world.alice.slash("wordle", variant="quad")
    assert (is_refusal(refusal), "classic" in refusal.content) == (True, True)
    assert await games(world) == [("free", 6, "classic", False)]


async def test_play_again_keeps_the_options_and_wordle_alone_does_not(world):
    await world.alice.slash("wordle", length=6, variant="double")
    over = await give_up(world.alice)
    await world.restart()
    await world.alice.click(over, "Play again")
    await give_up(world.alice)
    await world.alice.slash("wordle")
    assert await games(world) == [*[("free", 6, "double", False)] * 2, ("free", 5, "classic", False)]


@pytest.mark.parametrize(
    ("options", "left"), [({}, ["CAT", "OTTER", "PENGUIN"]), ({"length": 7}, ["PENGUIN"])]
)
async def test_play_again_on_a_mixed_pack_keeps_only_a_length_that_was_chosen(world, options, left):
    world.picker.queued.append("GIRAFFE")
    await world.alice.slash("wordle", pack="animals", **options)
    await world.alice.click(await world.alice.guess("giraffe"), "Play again")
    assert world.picker.candidates == left


async def test_a_coop_takes_options_until_its_first_guess_and_plays_them_again(world):
    alice, bob = world.alice, world.bob
    await alice.slash("coop", variant="double")
    await bob.slash("coop", length=6)
    first, second = world.picker.picked[-2:]
    begun = await alice.say(first)
    assert has_note(await bob.slash("coop", length=4), begun)
    await alice.click(await bob.say(second), "Play again")
    assert await games(world) == [("coop", 6, "double", False)] * 2


async def test_a_coop_whose_options_changed_still_times_out(world):
    await world.alice.slash("coop")
    await world.alice.slash("coop", length=6)
    await world.wait(minutes=30)
    assert await world.database.read_column("SELECT ending FROM games") == ["out of time"]


async def test_a_released_play_again_button_starts_a_coop(world):
    view = discord.ui.View().add_item(discord.ui.Button(label="Play again", custom_id="coop:1"))
    view.stop()
    await world.bot.get_channel(world.channel.id).send("An old board", view=view)
    await world.alice.click(world.channel.history()[-1], "Play again")
    assert await games(world) == [("coop", 5, "classic", True)]


async def test_a_rematch_keeps_the_races_options(world):
    alice, bob = world.alice, world.bob
    await bob.click(await alice.slash("race", length=6, variant="double"), "Join")
    for racer in (alice, bob):
        await racer.guess("planet", "garden")
    await world.wait(minutes=11)
    await bob.click(world.channel.history()[-1], "Rematch")
    assert await games(world) == [("race", 6, "double", False)] * 3


async def test_a_finished_board_offers_the_other_games_to_anyone(world):
    assert menus(await world.alice.slash("wordle")) == []
    over = await world.alice.guess(world.alice.answer())
    assert menu_values(over) == ["4", "6", "7", "8", "double", "quad", "evasive"]
    await world.restart()
    await choose(world.bob, over, "quad")
    await choose(world.alice, over, "6")
    assert (await games(world))[1:] == [("free", 5, "quad", False), ("free", 6, "classic", False)]
    assert menu_values(await give_up(world.alice))[:3] == ["4", "5", "7"]


async def test_the_offer_keeps_a_game_private_or_shared(world):
    await world.alice.slash("wordle", private=True)
    assert (await choose(world.alice, await world.alice.guess(world.alice.answer()), "4")).ephemeral
    await world.bob.slash("coop")
    await choose(world.bob, await world.bob.guess(world.bob.answer("coop")), "evasive")
    assert (await games(world))[-1] == ("coop", 5, "evasive", False)


async def test_dailies_races_and_challenges_offer_no_other_game(world):
    alice = world.alice
    await alice.slash("daily")
    boards = [await alice.guess(alice.answer("daily"))]
    await alice.slash("race")
    boards.append(await alice.guess(alice.answer("race")))
    post = await world.bob.challenge("crane")
    await alice.click(post, labels(post)[0])
    boards.append(await alice.guess("crane"))
    assert [("Share" in labels(board), menus(board)) for board in boards] == [(True, [])] * 3


@pytest.mark.parametrize("command", ["wordle", "coop"])
async def test_hard_mode_with_several_words_says_why_not(world, command):
    board = await world.alice.slash(command, variant="double", hard=True)
    assert explains_hard_mode(board)
    assert "Hard mode" not in labels(board)
    await world.alice.guess("birds")
    assert explains_hard_mode(await world.alice.slash(command, hard=True))
    assert await games(world) == [({"wordle": "free"}.get(command, command), 5, "double", False)]


async def test_a_servers_hard_mode_gives_way_with_a_note(world):
    await world.moderator().slash("settings hard", required=True)
    assert explains_hard_mode(await world.alice.slash("wordle", variant="quad"))
    assert not explains_hard_mode(await world.alice.guess("birds"))
    post = await world.alice.slash("race", variant="double")
    assert explains_hard_mode(world.alice.sequels[0])
    assert explains_hard_mode(await world.bob.click(post, "Join"))


async def test_a_preference_for_hard_mode_comes_back_with_one_word(world):
    await world.alice.slash("preferences", hard=True)
    classic = await world.alice.slash("wordle", private=True)
    assert explains_hard_mode(await world.alice.slash("wordle", variant="double"))
    await world.alice.click(classic, "Normal mode")
    await world.alice.slash("wordle", variant="evasive")
    assert await games(world) == [("free", 5, "evasive", True)]


async def test_a_dm_takes_the_options(world):
    alice = world.alice.in_dm()
    await alice.slash("wordle", length=4)
    assert "Play again" in labels(await alice.say("moth"))


# The daily's length


async def daily_length(moderator):
    """The numbers that the settings show for the daily word."""
    return numbers(line_with(await moderator.slash("settings show"), "Daily word"))


async def win_daily(person):
    await person.slash("daily")
    return await person.guess(person.answer("daily"))


async def test_the_dailys_length_changes_from_the_next_puzzle_and_breaks_no_streak(world):
    moderator = world.moderator()
    assert await daily_length(moderator) == [5]
    await win_daily(world.alice)
    await moderator.slash("settings daily", length=6)
    await world.bob.slash("daily")
    await world.wait(hours=24)
    await world.restart()
    assert await daily_length(moderator) == [6]
    won = await win_daily(world.alice)
    assert (streaks(won), server_streak(won)) == ((2, 2), 2)
    await world.alice.slash("wordle")
    assert [game[:2] for game in await games(world)] == [
        ("daily", 5),
        ("daily", 5),
        ("daily", 6),
        ("free", 5),
    ]
    await moderator.slash("settings daily")
    assert await daily_length(moderator) == [5]


async def test_a_length_that_the_pack_lacks_is_refused_or_waits_for_it(world):
    moderator = world.moderator()
    assert sorted(numbers((await moderator.slash("settings daily", length=7)).content)) == [4, 6, 7]
    await moderator.slash("settings daily", length=6)
    *_, lengths, chosen = lines(await moderator.slash("settings pack", name="trees"))
    assert (numbers(lengths), numbers(chosen)) == ([3, 7], [6])
    assert await daily_length(moderator) == [3, 7]
    await world.alice.slash("daily")
    assert world.picker.candidates == ["OAK", "REDWOOD"]
    await moderator.slash("settings pack", name="classic")
    assert await daily_length(moderator) == [6]
