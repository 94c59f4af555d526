import logging

import discord
import pytest

from tests.cogs.reading import numbers
from tests.world import labels, lines, rows


@pytest.fixture
async def board(world):
    return await world.alice.slash("wordle")


async def test_a_guess_costs_one_request_and_the_old_board_another(world, board):
    before = len(world.env.http_requests)
    answer = await world.alice.say("||naïve||")
    assert "`NAIVE`" in answer.content
    assert answer.reference.message_id == world.alice.last_said.id
    assert [request.method for request in world.env.http_requests[before:]] == ["POST", "DELETE"]


async def test_ordinary_chat_is_never_answered_logged_or_stored(world, board, monkeypatch, caplog):
    alice, bob = world.alice, world.bob
    other = world.server.create_text_channel("general")
    robot = world.server.add_member(world.env.create_user("robot", bot=True))
    await bob.say("hi there")
    monkeypatch.setattr(world.database, "write", None)
    caplog.set_level(logging.INFO)
    before = len(world.env.http_requests)
    for text in [
        "lol",
        "thanks",
        "i am ok",
        "maybe?",
        "12345",
        "https://example.com",
        f"{bob.actor.mention} hello",
    ]:
        await alice.say(text)
    await alice.say("hello", reply_to=bob.last_said)
    await alice.say("hello", attachments=[("cat.png", b"picture")])
    await alice.at(other).say("hello")
    await bob.say("hello")
    await robot.send(world.channel, "hello")
    await world.server.create_webhook(world.channel).send("hello", username="alice")
    assert len(world.env.http_requests) == before
    assert not caplog.records


async def test_a_reply_to_someone_elses_board_is_talk(world, board):
    await world.bob.slash("wordle")
    assert await world.bob.say("crane", reply_to=board) is None
    assert await world.count("guesses") == 0


async def test_talk_after_the_game_is_left_alone(world, board):
    won = await world.alice.say("abide")
    assert await world.alice.say("great") is None
    assert await world.alice.say("crane") is None
    assert await world.alice.say("great", reply_to=won) is None
    assert labels(await world.alice.say("crane", reply_to=won)) == ["Play"]


async def test_editing_or_deleting_a_guess_changes_nothing(world, board):
    await world.alice.say("crane")
    await world.alice.actor.edit(world.alice.last_said, "abide")
    await world.alice.actor.delete(world.alice.last_said)
    assert rows(await world.alice.slash("wordle")) == ["--Y-G"]


async def test_guessing_keeps_a_game_awake_across_a_restart(world, board):
    for word in ("crane", "birds"):
        await world.wait(minutes=29)
        await world.restart()
        assert rows(await world.alice.say(word))


async def test_wordle_moves_the_game_also_into_a_thread(world, board):
    await world.alice.say("crane")
    await world.bot.get_channel(world.channel.id).create_thread(
        name="games", type=discord.ChannelType.public_thread
    )
    in_thread = world.alice.at(world.channel.threads[0])
    assert rows(await in_thread.slash("wordle")) == ["--Y-G"]
    assert await world.alice.say("birds") is None
    assert len(rows(await in_thread.say("birds"))) == 2


async def test_without_message_content(world):
    await world.restart(message_content=False)
    alice, dm = world.alice, world.alice.in_dm()
    assert "Message Content" in (await alice.slash("wordle")).content
    assert await alice.say("crane") is None
    assert len(rows(await alice.say(f"{world.mention} crane"))) == 1
    assert len(rows(await alice.guess("birds"))) == 2
    assert "Message Content" not in (await dm.slash("wordle")).content
    assert len(rows(await dm.say("crane"))) == 1


@pytest.mark.parametrize(
    ("denied", "named"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_where_it_cannot_answer_the_board_says_so_and_typing_costs_no_turn(world, denied, named):
    alice = world.alice.at(world.channel_denying_bot(**{denied: False}))
    assert named in (await alice.slash("wordle")).content
    assert await alice.say("crane") is None
    answer = await alice.guess("birds")
    assert len(rows(answer)) == 1
    assert named in answer.content


async def test_without_history_it_answers_without_quoting(world):
    alice = world.alice.at(world.channel_denying_bot(read_message_history=False))
    await alice.slash("wordle")
    answer = await alice.say("crane")
    assert (len(rows(answer)), answer.reference) == (1, None)


async def test_a_game_moves_only_to_where_its_board_is_shown(world, board):
    elsewhere = world.alice.at(world.server.create_text_channel("general"))
    await elsewhere.click(await elsewhere.slash("giveup"), "Keep playing")
    await elsewhere.guess("xqzzy")
    assert await elsewhere.say("birds") is None
    assert len(rows(await world.alice.say("crane"))) == 1


async def words_played(world):
    return await world.database.read_column("SELECT word FROM guesses ORDER BY event_id")


def is_shown(world, message):
    return message.id in [one.id for one in world.channel.history()]


@pytest.mark.parametrize("text", ["crane", "Crane.", "||crane||", "lıght", "SORRY"])
async def test_a_guess(world, board, text):
    assert len(rows(await world.alice.say(text))) == 1


@pytest.mark.parametrize("text", ["sorry", "Right.", "night", "three", "twice", "sixth"])
async def test_small_talk_is_offered_even_under_another_board(world, board, text):
    label = f"Guess {text.upper().rstrip('.')}"
    await world.bob.slash("wordle")
    offer = await world.alice.say(text)
    assert (labels(offer), offer.reference.message_id) == ([label], world.alice.last_said.id)
    assert (await world.bob.click(offer, label)).ephemeral
    assert (await words_played(world), is_shown(world, offer)) == ([], True)
    assert len(rows(await world.alice.click(offer, label))) == 1
    assert not is_shown(world, offer)


@pytest.mark.parametrize("answer", ["NIGHT", "LIGHT"])
async def test_small_talk_that_fits_every_clue_is_a_guess(world, answer):
    world.picker.queued.append(answer)
    await world.alice.slash("wordle", pack="full")
    await world.alice.say("might")
    assert labels(await world.alice.say("sorry")) == ["Guess SORRY"], "it goes against a clue"
    assert rows(await world.alice.say("night"))[-1] == ("GGGGG" if answer == "NIGHT" else "-GGGG")


async def test_an_offer_replaces_the_last_and_goes_after_a_minute(world, board):
    first, second = await world.alice.say("quick"), await world.alice.say("proud")
    await world.wait(seconds=55)
    assert (is_shown(world, first), is_shown(world, second), labels(second)) == (False, True, ["Guess PROUD"])
    await world.wait(seconds=10)
    assert not is_shown(world, second)


async def test_small_talk_said_twice_uses_no_turn(world, board):
    await world.alice.say("wrong")
    assert labels(await world.alice.say("wrong")) == ["Guess WRONG"]
    assert await words_played(world) == []


async def test_an_offer_from_before_a_restart_plays_nothing(world, board):
    offer = await world.alice.say("sorry")
    await world.restart()
    assert (await world.alice.click(offer, "Guess SORRY")).ephemeral
    assert await words_played(world) == []


@pytest.mark.parametrize("way", ["reply", "mention", "dm"])
async def test_small_talk_that_is_meant_as_a_guess_however_idle_the_board(world, board, way):
    alice = world.alice.in_dm() if way == "dm" else world.alice
    if way == "dm":
        await alice.slash("wordle")
    await world.wait(hours=25)
    options = {"reply_to": board} if way == "reply" else {}
    await alice.say(f"{world.mention} great" if way == "mention" else "great", **options)
    assert await words_played(world) == ["GREAT"]


@pytest.mark.parametrize("text", ["lmaoo", "hahah", "noooo", "LMAOO", "nice", "thanks", "so close"])
async def test_talk_that_is_no_guess_draws_nothing_even_as_a_reply(world, board, text):
    before = len(world.env.http_requests)
    await world.alice.say(text)
    await world.alice.say(text, reply_to=board)
    await world.alice.say(f"{world.mention} {text}")
    assert len(world.env.http_requests) == before


@pytest.mark.parametrize(("word", "reason"), [("crnae", "CRNAE"), ("audio", "5th")])
async def test_a_refused_word_gets_a_small_reply_every_time(world, word, reason):
    await world.alice.slash("wordle", hard=True)
    await world.alice.say("crane")
    first, second = await world.alice.say(word), await world.alice.say(word)
    assert reason in first.content
    assert (second.content, is_shown(world, first)) == (first.content, False)
    await world.wait(seconds=65)
    assert (is_shown(world, second), await words_played(world)) == (False, ["CRANE"])


async def test_a_word_played_again_brings_the_board_back(world, board):
    first = await world.alice.say("crane")
    again = await world.alice.say("crane")
    assert (rows(again), "CRANE" in lines(again)[-1], is_shown(world, first)) == (["--Y-G"], True, False)


async def test_a_reply_to_a_refusal_is_a_lone_word_only_for_its_own_player(world, board):
    bob = world.bob
    await bob.slash("wordle")
    refusal, stats = await bob.say("xqzzy"), await bob.slash("stats")
    assert await world.alice.say("crane", reply_to=refusal) is None
    assert await world.alice.say("crane", reply_to=stats) is None
    assert len(rows(await bob.say("crane", reply_to=refusal))) == 1


async def test_after_30_idle_minutes_only_a_likely_guess_is_offered(world, board):
    alice = world.alice
    await alice.say("crane")
    await world.wait(minutes=30)
    await world.restart()
    assert [await alice.say(text) for text in ("sorry", "crnae")] == [None, None]
    assert labels(await alice.say("aside")) == ["Guess ASIDE"]
    offer = await alice.say("birds")
    assert await words_played(world) == ["CRANE"]
    assert len(rows(await alice.click(offer, "Guess BIRDS"))) == 2
    assert len(rows(await alice.say("lamps"))) == 3


async def test_small_talk_that_fits_the_clues_of_an_idle_board_is_offered(world):
    world.picker.queued.append("LIGHT")
    await world.alice.slash("wordle", pack="full")
    await world.alice.say("might")
    await world.wait(minutes=30)
    assert labels(await world.alice.say("night")) == ["Guess NIGHT"]


async def test_after_an_idle_day_chat_is_left_alone(world, board):
    await world.wait(days=1)
    assert [await world.alice.say(text) for text in ("crane", "CRANE", "sorry")] == [None] * 3


@pytest.mark.parametrize("way", ["mention", "reply", "command", "guess"])
async def test_an_idle_game_takes_typed_words_again_after_a_move(world, board, way):
    alice = world.alice
    await world.wait(minutes=31)
    await {
        "mention": lambda: alice.say(f"{world.mention} crane"),
        "reply": lambda: alice.say("crane", reply_to=board),
        "command": lambda: alice.slash("wordle"),
        "guess": lambda: alice.guess("crane"),
    }[way]()
    await alice.say("birds")
    assert (await words_played(world))[-1:] == ["BIRDS"]


@pytest.mark.parametrize("text", ["help", "how do I play", "How does this work?"])
async def test_a_question_to_the_bot_gets_the_help(world, board, text):
    for answer in (await world.alice.say(f"{world.mention} {text}"), await world.alice.in_dm().say(text)):
        assert labels(answer) == ["Play", "Daily"]


@pytest.mark.parametrize("in_dm", [False, True])
@pytest.mark.parametrize("word", ["rules", "stats", "daily", "hello"])
async def test_a_word_that_asks_for_something_gets_the_help_and_a_button(world, word, in_dm):
    alice, label = world.alice.in_dm() if in_dm else world.alice, f"Guess {word.upper()}"
    await alice.slash("wordle")
    answer = await alice.say(word if in_dm else f"{world.mention} {word}")
    assert (labels(answer), await words_played(world)) == ([label, "Play", "Daily"], [])
    assert len(rows(await alice.click(answer, label))) == 1


async def test_a_help_word_in_capitals_is_a_guess(world, board):
    assert len(rows(await world.alice.say(f"{world.mention} RULES"))) == 1


async def test_a_mention_without_a_game_says_how_to_start(world):
    assert labels(await world.alice.say(f"{world.mention} crane")) == ["Play"]
    assert labels(await world.alice.say(f"{world.mention} hi")) == ["Play", "Daily"]
    assert labels(await world.alice.say(world.mention)) == ["Play", "Daily"]
    assert await world.alice.say(f"{world.mention} is a fine bot") is None


async def test_a_dm_explains_a_word_of_another_length_and_lets_talk_be_after_the_game(world):
    dm = world.alice.in_dm()
    await dm.slash("wordle")
    assert sorted(numbers(lines(await dm.say("cranes"))[0])) == [5, 6]
    assert rows(await dm.say("abide")) == ["GGGGG"]
    assert await dm.say("great") is None


async def test_typed_guesses_can_be_turned_off(world):
    alice = world.alice
    await alice.slash("preferences", chat=False)
    board = await alice.slash("wordle")
    assert [await alice.say(text) for text in ("crane", "SORRY", "sorry", "crnae")] == [None] * 4
    await alice.say("birds", reply_to=board)
    await alice.say(f"{world.mention} lamps")
    await alice.slash("preferences", chat=True)
    await alice.say("crane")
    assert await words_played(world) == ["BIRDS", "LAMPS", "CRANE"]


async def test_a_word_that_is_older_than_its_game_is_not_played_in_it(world):
    """As when Discord delivers a message late, or again after a restart."""
    await world.alice.say("crane")
    await world.alice.slash("wordle")
    await world.restart()
    late = await world.bot.get_channel(world.channel.id).fetch_message(world.alice.last_said.id)
    await world.as_the_bot(world.bot.cogs["Chat"].on_message(late))
    assert await words_played(world) == []
    assert len(rows(await world.alice.say("birds"))) == 1


async def test_a_commit_whose_answer_is_lost_leaves_no_stale_board(world, board, monkeypatch, caplog):
    write = world.database.write

    async def write_then_fail(*statements):
        await write(*statements)
        raise ConnectionResetError

    with monkeypatch.context() as patched:
        patched.setattr(world.database, "write", write_then_fail)
        assert not rows(await world.alice.say("crane"))
    caplog.clear()
    assert len(rows(await world.alice.say("birds"))) == 2


async def test_while_the_database_is_down_only_players_get_an_apology(world, board, monkeypatch, caplog):
    with monkeypatch.context() as patched:
        patched.setattr(world.database, "read", None)
        assert await world.bob.say("crane") is None
        assert await world.alice.say("crane") is not None
    caplog.clear()


async def test_a_bug_in_a_listener_costs_no_guess(world, board, caplog):
    @world.bot.listen()
    async def on_game_finished(board):
        raise ZeroDivisionError

    assert rows(await world.alice.say("abide")) == ["GGGGG"]
    assert await world.count("results") == 1
    assert [type(error) for error in world.env.errors] == [ZeroDivisionError]
    caplog.clear()


async def test_a_reply_to_a_board_that_was_deleted_still_plays(world, board):
    alice = world.alice
    old = await alice.say("crane")
    await alice.say("birds")
    assert not is_shown(world, old)
    # simcord's players cannot reply to a message that has gone, as one who began before it went does.
    reference = {"message_id": str(old.id), "channel_id": str(world.channel.id)}
    world.env.backend.create_message(world.channel.id, alice.id, "sorry", reference=reference)
    await world.env.settle()
    assert len(rows(world.channel.last_message)) == 3
