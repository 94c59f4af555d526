"""Which game a word goes to, when a player has more than one."""

import pytest

from tests.cogs.reading import choose, custom_ids, hard_modes, numbers, played
from tests.world import MISSES, labels, lines, rows

DAILY = "Daily word · Thu 1 Jan"


def bots_public_text(world):
    posts = [one for one in world.channel.history() if one.author.bot and not one.flags.ephemeral]
    return "\n".join(text for post in posts for text in (post.content, *labels(post), *custom_ids(post)))


@pytest.mark.parametrize("dialog", ["give up", "form"])
async def test_a_dialog_that_is_cancelled_changes_nothing(world, dialog):
    alice = world.alice
    public = await alice.slash("wordle")
    await alice.slash("daily")
    if dialog == "form":
        assert "Wordle" in (await alice.click(public, "Guess")).modal["title"]
    else:
        question = await alice.click(public, "Give up")
        assert "Wordle" in question.content
        await alice.click(question, "Keep playing")
    assert (await alice.guess("crane")).ephemeral
    assert await played(world) == [("daily", "CRANE")]


async def test_a_reply_is_played_on_its_board(world):
    alice = world.alice
    own, coop = await alice.slash("wordle"), await alice.slash("coop")
    await alice.slash("daily")
    await alice.say("crane", reply_to=own)
    await alice.say("birds", reply_to=coop)
    assert await played(world) == [("free", "CRANE"), ("coop", "BIRDS")]


async def test_after_leaving_a_coop_guess_reaches_the_open_game(world):
    alice = world.alice
    await alice.slash("wordle")
    await alice.click(await alice.slash("coop"), "Leave")
    await alice.guess("crane")
    assert await played(world) == [("free", "CRANE")]


async def test_a_crewmates_guesses_keep_a_coop_awake_for_a_quiet_member(world):
    alice, bob = world.alice, world.bob
    await alice.slash("coop")
    await bob.slash("coop")
    for word in MISSES[:2]:
        await world.wait(minutes=16)
        await bob.say(word)
    assert len(rows(await alice.say("crane"))) == 3


async def test_a_newcomer_to_a_coop_is_offered_join(world):
    alice, bob = world.alice, world.bob
    await alice.slash("coop")
    board = await alice.say("birds")
    assert await bob.say("crane") is None
    offer = await bob.guess("crane")
    assert (offer.ephemeral, labels(offer)) == (True, ["Join"])
    await bob.click(offer, "Join")
    assert "alice, bob" in world.as_it_is_now(board).content
    assert len(rows(await bob.say("crane"))) == 2


async def test_race_goes_back_to_the_race_that_is_under_way(world):
    alice = world.alice
    await alice.slash("race")
    await alice.guess("birds")
    await alice.slash("wordle")
    board = await alice.slash("race")
    assert (board.ephemeral, lines(board)[1], len(rows(board))) == (True, "-# Race", 1)
    await alice.guess("lamps")
    assert (await world.count("races"), await played(world)) == (1, [("race", "BIRDS"), ("race", "LAMPS")])


@pytest.mark.parametrize("restart", [False, True])
async def test_a_form_from_an_older_board_leaves_none_stale(world, restart):
    world.keep_old_boards()
    alice = world.alice
    first = await alice.slash("wordle")
    await alice.say("crane")
    if restart:
        await world.restart()
    await alice.submit(await alice.click(first, "Guess"), "birds")
    assert rows(world.channel.last_message) == ["--Y-G", "YY-G-"]


async def test_in_a_dm_a_word_goes_to_the_latest_game(world):
    dm = world.alice.in_dm()
    await dm.slash("wordle")
    await dm.slash("daily")
    await dm.say("crane")
    await dm.slash("wordle")
    await dm.say("birds")
    assert await played(world) == [("daily", "CRANE"), ("free", "BIRDS")]


async def test_after_a_daily_a_typed_word_reaches_the_open_game(world):
    await world.alice.slash("wordle")
    await world.alice.play(1, "daily")
    await world.alice.say("crane")
    assert await played(world) == [("daily", "ABIDE"), ("free", "CRANE")]


async def test_the_latest_game_after_leaving_a_coop_survives_a_restart(world):
    alice = world.alice
    await alice.slash("wordle")
    await alice.slash("daily")
    await alice.click(await alice.slash("coop"), "Leave")
    await alice.guess("abide")
    await world.restart()
    assert (await alice.guess("abide")).ephemeral
    assert await played(world) == [("daily", "ABIDE")]


async def test_a_mention_is_a_guess_even_in_reply_to_someone_elses_board(world):
    await world.alice.slash("wordle")
    await world.alice.say(f"{world.mention} crane", reply_to=await world.bob.slash("wordle"))
    assert await world.database.read("SELECT user_id, word FROM guesses") == [(world.alice.id, "CRANE")]


@pytest.mark.parametrize(("choice", "mode"), [("Wordle", "free"), (DAILY, "daily")])
async def test_with_a_daily_open_a_typed_word_is_offered_to_both_and_not_shown(world, choice, mode):
    alice = world.alice
    await alice.slash("wordle")
    await alice.slash("daily")
    offer = await alice.say("crane")
    assert (labels(offer), await played(world)) == ([DAILY, "Wordle"], [])
    assert "CRANE" not in bots_public_text(world).upper()
    assert (await alice.click(offer, choice)).ephemeral == (mode == "daily")
    assert await played(world) == [(mode, "CRANE")]
    assert ("CRANE" in bots_public_text(world)) == (mode == "free")
    assert offer.id not in [message.id for message in world.channel.history()]


async def test_a_crewmate_cannot_press_an_offer(world):
    alice, bob = world.alice, world.bob
    await bob.click(await alice.slash("coop"), "Join")
    await alice.slash("daily")
    offer = await alice.say("crane")
    assert (await bob.click(offer, "Co-op")).ephemeral
    assert (await played(world), "CRANE" in bots_public_text(world).upper()) == ([], False)


async def test_a_public_button_that_holds_a_word_plays_nothing(world):
    """A released version left such questions in channels, for any crewmate to press."""
    await world.bob.slash("coop")
    [game_id] = await world.database.read_column("SELECT id FROM games")
    button = {"type": 2, "style": 1, "label": "Co-op", "custom_id": f"word:{game_id}:CRANE"}
    backend = world.env.backend
    backend.create_message(
        world.channel.id, backend.bot_user.id, "?", components=[{"type": 1, "components": [button]}]
    )
    assert (await world.bob.click(world.channel.last_message, "Co-op")).ephemeral
    assert await played(world) == []


@pytest.mark.parametrize("mention", [False, True])
@pytest.mark.parametrize(
    ("command", "options", "title"),
    [("daily", {}, DAILY), ("race", {}, "Race"), ("wordle", {"private": True}, "Private Wordle")],
)
async def test_a_word_typed_for_a_private_game_is_offered_and_answered_in_private(
    world, command, options, title, mention
):
    alice = world.alice
    await alice.slash(command, **options)
    offer = await alice.say(f"{world.mention} crane" if mention else "crane")
    assert (labels(offer), await played(world)) == ([title], [])
    board = await alice.click(offer, title)
    assert (board.ephemeral, len(rows(board))) == (True, 1)
    assert "CRANE" not in bots_public_text(world).upper()


async def test_a_private_game_in_another_channel_holds_a_word_back(world):
    await world.alice.slash("wordle")
    await world.alice.at(world.server.create_text_channel("other")).slash("daily")
    assert labels(await world.alice.say("crane")) == [DAILY, "Wordle"]
    assert len(rows(await world.alice.say(f"{world.mention} crane"))) == 1


async def test_guess_asks_before_it_makes_a_word_public_during_a_race(world):
    alice = world.alice
    await alice.slash("race")
    await alice.slash("wordle")
    await alice.say("birds")
    question = await alice.guess("crane")
    assert (question.ephemeral, labels(question)) == (True, ["Wordle", "Race"])
    await alice.click(question, "Race")
    assert (await played(world))[-1] == ("race", "CRANE")
    assert "CRANE" not in bots_public_text(world)


async def test_guess_asks_after_joining_a_coop_with_a_daily_open(world):
    alice = world.alice
    await alice.slash("daily")
    await alice.click(await world.bob.slash("coop"), "Join")
    question = await alice.guess("crane")
    assert (question.ephemeral, labels(question), await played(world)) == (True, ["Co-op", DAILY], [])
    assert rows(await alice.click(question, "Co-op")) == ["--Y-G"]


async def test_guess_goes_to_the_latest_game_whatever_its_length(world):
    await world.alice.slash("wordle", length=6)
    await world.alice.slash("daily")
    refusal = await world.alice.guess("planet")
    assert (refusal.ephemeral, DAILY in refusal.content, await played(world)) == (True, True, [])
    assert sorted(numbers(lines(refusal)[1])) == [5, 6]


async def test_guess_after_a_won_daily_shows_it_with_a_button_for_the_open_game(world):
    alice = world.alice
    await alice.slash("wordle")
    await alice.play(1, "daily")
    await world.restart()
    again = await alice.guess("abide")
    assert (again.ephemeral, rows(again), labels(again), alice.sequels) == (True, ["GGGGG"], ["Wordle"], [])
    assert await played(world) == [("daily", "ABIDE")]
    assert rows(await alice.click(await alice.guess("crane"), "Wordle")) == ["--Y-G"]
    assert "ABIDE" not in bots_public_text(world)


async def test_guess_brings_the_finished_board_when_a_winning_answer_was_lost(world):
    await world.bob.slash("coop")
    await world.alice.slash("wordle")
    await (await world.alice.say("abide")).delete()
    again = await world.alice.guess("abide")
    assert (again.ephemeral, rows(again), await played(world)) == (True, ["GGGGG"], [("free", "ABIDE")])


async def test_a_typed_word_goes_to_the_latest_of_two_public_games(world):
    alice, bob = world.alice, world.bob
    coop = await bob.slash("coop")
    await alice.slash("wordle")
    await alice.click(coop, "Join")
    await alice.say("crane")
    await alice.slash("wordle")
    await bob.say("birds")
    await alice.say("lamps")
    assert await played(world) == [("coop", "CRANE"), ("coop", "BIRDS"), ("free", "LAMPS")]


async def test_each_channel_has_its_own_game(world):
    here, there = world.alice, world.alice.at(world.server.create_text_channel("other"))
    await there.slash("wordle")
    assert await here.say("vines") is None
    await here.slash("coop")
    await there.say("crane")
    await here.say("birds")
    assert await played(world) == [("free", "CRANE"), ("coop", "BIRDS")]
    assert labels(await there.guess("lamps")) == ["Wordle"], "the co-op cannot be played there"


async def test_giving_up_leaves_the_latest_game_as_it_is(world):
    alice = world.alice
    public = await alice.slash("wordle")
    await alice.slash("daily")
    await alice.click(await alice.click(public, "Give up"), "Give up")
    await alice.guess("crane")
    assert await played(world) == [("daily", "CRANE")]


async def test_an_offer_has_a_button_for_each_game(world):
    alice, bob = world.alice, world.bob
    for command in ("wordle", "daily", "coop"):
        await alice.slash(command)
    for word in ("mango", "tiger"):
        await alice.click(await bob.challenge(word), "Try it")
    offer = await alice.say("mango")
    assert labels(offer) == ["Challenge by bob", "Challenge by bob (2)", "Co-op", DAILY, "Wordle"]
    assert rows(await alice.click(offer, "Challenge by bob (2)")) == ["GGGGG"]


async def test_a_word_in_reply_to_a_post_says_how_to_play(world):
    alice = world.alice
    await alice.slash("wordle")
    post = await world.bob.challenge("mango")
    assert await alice.say("great", reply_to=post) is None
    assert (await alice.say("crane", reply_to=post)).reference.message_id == alice.last_said.id
    assert await played(world) == []


async def test_a_newcomers_word_in_reply_to_a_coop_is_offered_join(world):
    coop = await world.bob.slash("coop")
    assert labels(await world.alice.say("crane", reply_to=coop)) == ["Join"]


@pytest.mark.parametrize("talk", ["impossible", "crnae", "so close"])
async def test_a_reply_that_uses_no_turn_leaves_the_latest_game_as_it_is(world, talk):
    alice = world.alice
    board = await alice.slash("wordle")
    await alice.slash("daily")
    await alice.say(talk, reply_to=board)
    await alice.guess("abide")
    assert await played(world) == [("daily", "ABIDE")]


async def test_an_old_private_boards_menu_leaves_an_open_public_game_alone(world):
    alice = world.alice
    old = await alice.play(1, private=True)
    await alice.slash("wordle", private=False)
    shown = await choose(alice, old, "6")
    assert not shown.ephemeral
    open_games = "SELECT private, length FROM games g JOIN puzzles p ON p.id = puzzle_id WHERE ending IS NULL"
    assert await world.database.read(open_games) == [(False, 5)]


async def test_an_old_coops_menu_leaves_the_open_coop_alone(world):
    old = await world.alice.play(1, "coop")
    await world.bob.slash("coop")
    await choose(world.alice, old, "6")
    assert await world.database.read_column("SELECT length FROM puzzles") == [5, 5]


@pytest.mark.parametrize("hard", [True, False])
async def test_play_again_follows_a_preference_that_is_newer_than_the_game(world, hard):
    alice = world.alice
    await alice.slash("preferences", hard=hard)
    finished = await alice.play(1, hard=not hard)
    await alice.click(finished, "Play again")
    finished = await alice.guess("abide")
    await alice.slash("preferences", hard=hard)
    await alice.click(finished, "Play again")
    assert await hard_modes(world) == [not hard, not hard, hard]


async def test_chat_does_not_reach_a_game_whose_only_word_list_was_removed(world):
    alice, mod = world.alice, world.moderator()
    await mod.add_pack("polski", "kotek\nżółty".encode(), language="other", guesses=("more.txt", b"kotka"))
    await alice.slash("wordle", pack="polski")
    await mod.click(await mod.slash("packs remove", name="polski"), "Remove")
    assert await alice.say("kkkkk") is None
    assert "/guess" in (await alice.say("kotka")).content
    assert await played(world) == []
    assert "/guess" in lines(await alice.guess("kkkkk"))[-1]
    assert await played(world) == [("free", "KKKKK")]
