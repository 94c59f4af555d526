"""Asking for other lengths and variants: by command, by Play again and from a finished board's menu."""

from dataclasses import replace

import discord
import pytest

from bot.games.options import LENGTHS_ON_OFFER
from engine.packs import Pack
from engine.variants import VARIANTS
from tests.world import labels, lines, parts

FIXED = "Options are fixed after the first guess. Finish or `/giveup` first."
NO_HARD_MODE = "-# Hard mode is only for games with one word."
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


def menus(message):
    return [part for part in parts(message) if isinstance(part, discord.SelectMenu)]


def offers(message):
    [menu] = menus(message)
    return [option.label for option in menu.options]


async def choose(person, message, value):
    [menu] = menus(message)
    return (await person.actor.select(message, [value], custom_id=menu.custom_id)).response


@pytest.mark.parametrize("command", ["wordle", "coop", "race"])
async def test_the_choices_name_every_game_with_its_true_turns(world, command):
    options = {option.name: option for option in world.bot.tree.get_command(command).parameters}
    assert [choice.value for choice in options["length"].choices] == list(LENGTHS_ON_OFFER)
    assert [(choice.value, choice.name.split(", ")[-1]) for choice in options["variant"].choices] == [
        (name, f"{variant.turns} guesses") for name, variant in VARIANTS.items()
    ]


async def test_options_change_an_open_game_until_its_first_guess(world):
    alice = world.alice
    await alice.slash("wordle", length=6)
    await alice.slash("wordle", variant="double")
    await alice.slash("wordle")
    assert await games(world) == [("free", 6, "double", False)]
    await alice.slash("wordle", length=4, variant="classic", hard=True)
    await alice.say("lamp")
    assert lines(await alice.slash("wordle", length=6))[-1] == FIXED
    assert lines(await alice.slash("wordle", variant="quad"))[-1] == FIXED
    assert FIXED not in lines(await alice.slash("wordle", length=4, variant="classic", hard=True))
    assert await games(world) == [("free", 4, "classic", True)]


async def test_a_game_that_the_pack_cannot_give_leaves_the_open_one_as_it_was(world):
    await world.alice.slash("wordle", length=6)
    assert (await world.alice.slash("wordle", variant="quad")).content == (
        "This game needs 4 words of one length, and the pack classic has too few to play. "
        "Its words have 4 to 6 letters."
    )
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
    await alice.say(first)
    assert lines(await bob.slash("coop", length=4))[-1] == (
        "Options are fixed after the first guess. Finish this game first."
    )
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
    assert offers(over) == [
        *("4 letters", "6 letters", "7 letters", "8 letters"),
        *("Double: two words at once", "Quad: four words at once", "Evasive: the word dodges you"),
    ]
    await world.restart()
    await choose(world.bob, over, "quad")
    await choose(world.alice, over, "6")
    assert (await games(world))[1:] == [("free", 5, "quad", False), ("free", 6, "classic", False)]
    assert offers(await give_up(world.alice))[:3] == ["4 letters", "5 letters", "7 letters"]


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
    assert lines(board)[-1] == NO_HARD_MODE
    assert "Hard mode" not in labels(board)
    await world.alice.guess("birds")
    assert lines(await world.alice.slash(command, hard=True))[-1] == NO_HARD_MODE
    assert await games(world) == [({"wordle": "free"}.get(command, command), 5, "double", False)]


async def test_a_servers_hard_mode_gives_way_with_a_note(world):
    await world.moderator().slash("settings hard", required=True)
    assert lines(await world.alice.slash("wordle", variant="quad"))[-1] == NO_HARD_MODE
    assert NO_HARD_MODE not in lines(await world.alice.guess("birds"))
    post = await world.alice.slash("race", variant="double")
    assert lines(world.alice.sequels[0])[-1] == NO_HARD_MODE
    assert lines(await world.bob.click(post, "Join"))[-1] == NO_HARD_MODE


async def test_a_preference_for_hard_mode_comes_back_with_one_word(world):
    await world.alice.slash("preferences", hard=True)
    classic = await world.alice.slash("wordle", private=True)
    assert lines(await world.alice.slash("wordle", variant="double"))[-1] == NO_HARD_MODE
    await world.alice.click(classic, "Normal mode")
    await world.alice.slash("wordle", variant="evasive")
    assert await games(world) == [("free", 5, "evasive", True)]


async def test_a_dm_takes_the_options(world):
    alice = world.alice.in_dm()
    await alice.slash("wordle", length=4)
    assert "Play again" in labels(await alice.say("moth"))


# The daily's length


async def settings_lines(moderator):
    shown = lines(await moderator.slash("settings show"))
    return [line for line in shown if line.startswith(("Daily word", "-# You chose"))]


async def win_daily(person):
    await person.slash("daily")
    return await person.guess(person.answer("daily"))


async def test_the_dailys_length_changes_from_the_next_puzzle_and_breaks_no_streak(world):
    moderator = world.moderator()
    assert await settings_lines(moderator) == ["Daily word: **5 letters**"]
    await win_daily(world.alice)
    assert lines(await moderator.slash("settings daily", length=6)) == [
        "Daily word: **6 letters**",
        "It applies from the next daily that nobody has opened. Streaks carry on.",
    ]
    await world.bob.slash("daily")
    await world.wait(hours=24)
    await world.restart()
    assert await settings_lines(moderator) == ["Daily word: **6 letters**"]
    assert lines(await win_daily(world.alice))[-3:-1] == [
        "🔥 Daily streak **2** · best **2**",
        "-# Server streak 2 · best 2",
    ]
    await world.alice.slash("wordle")
    assert [game[:2] for game in await games(world)] == [
        ("daily", 5),
        ("daily", 5),
        ("daily", 6),
        ("free", 5),
    ]
    assert lines(await moderator.slash("settings daily"))[0] == "Daily word: **5 letters**"


async def test_a_length_that_the_pack_lacks_is_refused_or_waits_for_it(world):
    moderator = world.moderator()
    assert (await moderator.slash("settings daily", length=7)).content == (
        "The pack classic has no 7-letter words. Its words have 4 to 6 letters."
    )
    await moderator.slash("settings daily", length=6)
    waiting = [
        "Daily word: **3 to 7 letters**",
        "-# You chose 6 letters, but the default pack has no such words.",
    ]
    assert lines(await moderator.slash("settings pack", name="trees"))[-2:] == waiting
    assert await settings_lines(moderator) == waiting
    await world.alice.slash("daily")
    assert world.picker.candidates == ["OAK", "REDWOOD"]
    await moderator.slash("settings pack", name="classic")
    assert await settings_lines(moderator) == ["Daily word: **6 letters**"]
