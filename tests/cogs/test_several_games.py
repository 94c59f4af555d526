"""Which game a word goes to, when a player has more than one."""

import pytest

from tests.world import MISSES, labels, lines, rows

DAILY = "Daily word · Thu 1 Jan"
PRIVATE_HINT = "That game is private, so the chat does not reach it. Use Guess or `/guess`."


async def played(world):
    """Each stored guess, with the mode of its game."""
    return await world.database.read("""
        SELECT p.mode, w.word FROM guesses w
        JOIN games g ON g.id = w.game_id JOIN puzzles p ON p.id = g.puzzle_id ORDER BY w.event_id
    """)


def bots_public_text(world):
    posts = [one for one in world.channel.history() if one.author.bot and not one.flags.ephemeral]
    return "\n".join(text for post in posts for text in (post.content, *labels(post)))


@pytest.mark.parametrize("dialog", ["give up", "form"])
async def test_a_dialog_that_is_cancelled_changes_nothing(world, dialog):
    alice = world.alice
    public = await alice.slash("wordle")
    await alice.slash("daily")
    if dialog == "form":
        assert (await alice.click(public, "Guess")).modal["title"] == "Wordle · Guess 1 of 6"
    else:
        question = await alice.click(public, "Give up")
        assert lines(question) == ["**Wordle**: give up? It counts as a loss."]
        await alice.click(question, "Keep playing")
    assert (await alice.guess("crane")).ephemeral
    assert await played(world) == [("daily", "CRANE")]


@pytest.mark.parametrize(("choice", "mode"), [("Wordle", "free"), (DAILY, "daily")])
async def test_with_a_daily_open_a_typed_word_is_asked_about_once(world, choice, mode):
    alice = world.alice
    await alice.slash("wordle")
    await alice.slash("daily")
    assert await alice.say("hello") is None
    question = await alice.say("birds")
    assert lines(question) == ["**alice**", "Which game is your last word for?", "-# No turn used."]
    assert labels(question) == ["Wordle", DAILY]
    assert await alice.say("crane") is None, "the question now stands for this word"
    assert "someone else's game" in (await world.bob.click(question, choice)).content
    assert (await played(world), "CRANE" in bots_public_text(world)) == ([], False)
    assert (await alice.click(question, choice)).ephemeral == (mode == "daily")
    assert await played(world) == [(mode, "CRANE")]
    assert ("CRANE" in bots_public_text(world)) == (mode == "free")
    assert "Which game" not in bots_public_text(world)


async def test_guess_after_a_private_game_shows_it_and_asks_in_private(world):
    alice = world.alice
    await alice.slash("wordle")
    await alice.play(1, "daily")
    again = await alice.guess("abide")
    assert (again.ephemeral, rows(again), alice.sequels) == (True, ["GGGGG"], [])
    assert lines(again)[-1] == "That game is over, so nothing was played."
    await world.restart()
    await alice.guess("crane")
    [question] = alice.sequels
    assert (question.ephemeral, lines(question)[:2]) == (
        True,
        ["**alice** · Wordle", "Play CRANE in this game?"],
    )
    assert await played(world) == [("daily", "ABIDE")]
    assert rows(await alice.click(question, "Guess CRANE")) == ["--Y-G"]
    assert (lines(question), "ABIDE" in bots_public_text(world)) == (["CRANE is played."], False)
    assert not (await alice.guess("birds")).ephemeral


@pytest.mark.parametrize(("command", "title"), [("daily", DAILY), ("race", "Race")])
async def test_a_word_typed_for_a_private_game_gets_one_hint(world, command, title):
    alice = world.alice
    await alice.slash(command)
    assert await alice.say("hello") is None
    hint = await alice.say("crane")
    assert lines(hint) == [f"**alice** · {title}", PRIVATE_HINT, "-# No turn used."]
    assert [await alice.say("birds"), await alice.say("birds", reply_to=hint)] == [None, None]
    assert await played(world) == []
    board = await alice.submit(await alice.click(hint, "Guess"), "lamps")
    assert (board.ephemeral, len(rows(board))) == (True, 1)
    assert await alice.say("cakes") is None
    assert not [word for word in ("CRANE", "BIRDS", "LAMPS", "CAKES") if word in bots_public_text(world)]


async def test_a_reply_is_played_on_its_board(world):
    alice = world.alice
    own, coop = await alice.slash("wordle"), await alice.slash("coop")
    await alice.slash("daily")
    await alice.say("crane", reply_to=own)
    await alice.say("birds", reply_to=coop)
    assert await played(world) == [("free", "CRANE"), ("coop", "BIRDS")]


@pytest.mark.parametrize("way", ["typed", "command"])
async def test_a_word_under_the_newest_board_of_the_other_game_is_asked_about(world, way):
    alice, bob = world.alice, world.bob
    await alice.click(await bob.slash("coop"), "Join")
    await alice.slash("wordle")
    await bob.say("birds")
    question = await (alice.say if way == "typed" else alice.guess)("crane")
    assert (lines(question)[1], labels(question)) == ("Which game is CRANE for?", ["Wordle", "Co-op"])
    await alice.click(question, "Co-op")
    await alice.say("lamps")
    assert await played(world) == [("coop", "BIRDS"), ("coop", "CRANE"), ("coop", "LAMPS")]


async def test_a_word_for_a_coop_that_has_just_ended_costs_no_ranked_turn(world):
    alice, bob = world.alice, world.bob
    await alice.slash("wordle")
    await alice.click(await bob.slash("coop"), "Join")
    await bob.say("abide")
    assert labels(await alice.say("crane")) == ["Guess CRANE"]
    assert rows(await alice.guess("crane")) == ["GGGGG"]
    assert await played(world) == [("coop", "ABIDE")]


@pytest.mark.parametrize("way", ["say", "guess"])
async def test_each_channel_has_its_own_game(world, way):
    here, there = world.alice, world.alice.at(world.server.create_text_channel("other"))
    await there.slash("wordle")
    await here.slash("coop")
    await getattr(there, way)("crane")
    await here.say("birds")
    await getattr(there, way)("lamps")
    assert await played(world) == [("free", "CRANE"), ("coop", "BIRDS"), ("free", "LAMPS")]


async def test_after_leaving_a_coop_guess_reaches_the_open_game(world):
    alice = world.alice
    await alice.slash("wordle")
    await alice.click(await alice.slash("coop"), "Leave")
    await alice.guess("crane")
    assert await played(world) == [("free", "CRANE")]


async def test_a_coops_idle_time_is_its_boards(world):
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
    assert lines(board)[-1] == "-# Type a word here. New? Press Join."
    assert await bob.say("crane") is None
    offer = await bob.guess("crane")
    assert (offer.ephemeral, lines(offer)) == (True, ["To guess in this channel's co-op, press Join."])
    await bob.click(offer, "Join")
    assert lines(world.as_it_is_now(board))[1] == "-# Playing: alice, bob"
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


@pytest.mark.parametrize("way", ["say", "guess"])
async def test_a_winning_word_whose_answer_was_lost_brings_the_finished_board(world, way):
    alice = world.alice
    await alice.slash("coop")
    await alice.slash("wordle")
    await (await alice.say("abide")).delete()
    assert "🎉 Unbelievable! You won in 1." in lines(await getattr(alice, way)("abide"))
    assert await played(world) == [("free", "ABIDE")]


async def test_guess_asks_after_a_pause_if_there_are_several_games(world):
    alice = world.alice
    await alice.slash("daily")
    await alice.slash("wordle")
    await world.wait(minutes=30)
    question = await alice.guess("crane")
    assert (question.ephemeral, labels(question), await played(world)) == (True, ["Wordle", DAILY], [])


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


async def test_a_question_has_a_button_for_each_game(world):
    alice = world.alice
    for command in ("wordle", "daily", "coop", "race"):
        await alice.slash(command)
    assert labels(await alice.say("crane")) == ["Co-op", "Wordle", "Race", DAILY]


async def test_challenges_are_told_apart(world):
    alice, bob = world.alice, world.bob
    posts = [
        await bob.challenge("mango"),
        await bob.challenge("tiger"),
        await world.join("c_d").challenge("lemon", "sour"),
    ]
    boards = [await alice.click(post, "Try it") for post in posts]
    assert (lines(boards[2])[1], lines(boards[2])[-1]) == ("-# Challenge by c\\_d", "Hint: sour")
    await world.wait(minutes=30)
    question = await alice.guess("mango")
    assert labels(question) == ["Challenge by c_d", "Challenge by bob", "Challenge by bob (2)"]
    assert rows(await alice.click(question, "Challenge by bob (2)")) == ["GGGGG"]


async def test_a_word_in_reply_to_a_post_says_how_to_play(world):
    alice = world.alice
    await alice.slash("wordle")
    post = await world.bob.challenge("mango")
    assert await alice.say("great", reply_to=post) is None
    assert lines(await alice.say("crane", reply_to=post)) == [
        "That game is played in private. Press its first button to get your board."
    ]
    assert await alice.say("birds", reply_to=post) is None
    await alice.click(post, "Try it")
    assert lines(await alice.say("crane", reply_to=post))[:2] == [
        "**alice** · Challenge by bob",
        PRIVATE_HINT,
    ]
    assert await played(world) == []


@pytest.mark.parametrize("talk", ["impossible", "cranes", "so close"])
async def test_talk_in_reply_to_a_board_does_not_turn_guess_away_from_the_daily(world, talk):
    alice = world.alice
    board = await alice.slash("wordle")
    await alice.slash("daily")
    await alice.say(talk, reply_to=board)
    assert ("⚠️" in board.content) == (talk == "cranes")
    await alice.guess("abide")
    assert await played(world) == [("daily", "ABIDE")]


async def test_the_latest_game_after_leaving_a_coop_survives_a_restart(world):
    alice = world.alice
    await alice.slash("wordle")
    await alice.slash("daily")
    await alice.click(await alice.slash("coop"), "Leave")
    await alice.guess("abide")
    await world.restart()
    assert (await alice.guess("abide")).ephemeral
    assert await played(world) == [("daily", "ABIDE")]


async def test_a_word_under_a_board_that_has_moved_away_is_asked_about(world):
    here, there = world.alice, world.alice.at(world.server.create_text_channel("other"))
    await here.slash("wordle")
    await there.guess("birds")
    await here.click(await here.say("crane"), "Guess CRANE")
    await here.say("lamps")
    assert [word for _, word in await played(world)] == ["BIRDS", "CRANE", "LAMPS"]


async def test_a_reply_to_a_finished_board_is_offered_to_the_open_game(world):
    alice = world.alice
    old = await alice.play(1)
    await alice.slash("wordle")
    assert labels(await alice.say("crane", reply_to=old)) == ["Guess CRANE"]


async def test_a_mention_is_a_guess_even_in_reply_to_someone_elses_board(world):
    await world.alice.slash("wordle")
    await world.alice.say(f"{world.mention} crane", reply_to=await world.bob.slash("wordle"))
    assert await world.database.read("SELECT user_id, word FROM guesses") == [(world.alice.id, "CRANE")]


async def test_a_crewmates_newer_board_still_casts_doubt_after_a_crash(world):
    alice, bob = world.alice, world.bob
    await alice.slash("coop")
    await bob.slash("coop")
    await alice.slash("wordle")
    await world.wait(minutes=1)
    await bob.say("crane")
    await world.restart()
    assert labels(await alice.say("birds")) == ["Wordle", "Co-op"]
