import logging

import discord
import pytest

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


async def test_ordinary_chat_is_never_answered_logged_or_looked_up(world, board, monkeypatch, caplog):
    alice, bob = world.alice, world.bob
    other = world.server.create_text_channel("general")
    robot = world.server.add_member(world.env.create_user("robot", bot=True))
    await bob.say("hi there")
    monkeypatch.setattr(world.database, "read", None)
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
    assert lines(await world.alice.say("crane", reply_to=won)) == [
        "That game is over. `/wordle` shows your open game, or starts one."
    ]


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
    assert labels(await world.alice.say("birds")) == ["Guess BIRDS"]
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


async def bury(world):
    for line in ("so what", "is for", "lunch today", "do you think"):
        await world.bob.say(line)


async def words_played(world):
    return await world.database.read_column("SELECT word FROM guesses ORDER BY event_id")


@pytest.mark.parametrize("text", ["crane", "Crane.", "lıght", "SORRY"])
async def test_a_guess(world, board, text):
    assert len(rows(await world.alice.say(text))) == 1


@pytest.mark.parametrize("text", ["hello", "Sorry", "Right.", "night", "maybe", "great"])
async def test_small_talk_uses_no_turn_and_is_one_press_away(world, board, text):
    word = text.upper().rstrip(".")
    assert await world.alice.say(text) is None
    assert lines(board)[-1] == f"💬 {word} used no turn."
    assert labels(board) == [f"Guess {word}", "Guess", "Hard mode", "Give up"]
    assert await words_played(world) == []
    assert "someone else's game" in (await world.bob.click(board, f"Guess {word}")).content
    await world.restart()
    await world.alice.click(board, f"Guess {word}")
    assert (await words_played(world), len(rows(board))) == ([word], 1)
    assert (labels(board), "💬" in board.content) == (["Guess", "Give up"], False)


async def test_small_talk_is_treated_alike_whether_or_not_it_is_the_answer(world):
    world.picker.queued += ["SORRY", "CRANE"]
    shown = []
    for player in (world.alice, world.elsewhere(world.alice)):
        board = await player.slash("wordle", pack="full")
        shown.append((await player.say("sorry"), board.content, labels(board)))
    assert shown[0] == shown[1]


async def test_small_talk_under_a_buried_board_gets_one_offer_if_it_fits_the_clues(world, board):
    alice = world.alice
    board = await alice.say("crane")
    await bury(world)
    assert await alice.say("sorry") is None, "it does not end in E"
    assert labels(world.as_it_is_now(board))[0] == "Guess SORRY"
    offer = await alice.say("maybe")
    assert lines(offer) == ["**alice** · Wordle", "Play MAYBE in this game?", "-# No turn used."]
    await alice.say("oh well")
    assert await alice.say("maybe") is None
    assert rows(await alice.click(offer, "Guess MAYBE")) == ["--Y-G", "-Y-YG"]
    assert offer.id not in [message.id for message in world.channel.history()]


@pytest.mark.parametrize("way", ["reply", "mention", "twice", "dm"])
async def test_small_talk_that_is_meant_as_a_guess(world, board, way):
    alice = world.alice.in_dm() if way == "dm" else world.alice
    if way == "dm":
        await alice.slash("wordle")
    if way == "twice":
        await alice.say("sorry")
    options = {"reply_to": board} if way == "reply" else {}
    await alice.say(f"{world.mention} sorry" if way == "mention" else "sorry", **options)
    assert await words_played(world) == ["SORRY"]


async def test_small_talk_is_not_said_twice_in_a_row_across_other_talk_or_a_pause(world, board):
    for text in ("sorry", "my bad, really", "sorry", "hello", "sorry"):
        await world.alice.say(text)
    await world.wait(minutes=6)
    await world.alice.say("sorry")
    assert await words_played(world) == []


@pytest.mark.parametrize("text", ["lmaoo", "hahah", "noooo", "LMAOO", "nice", "thanks"])
async def test_laughter_draws_nothing_even_as_a_reply(world, board, text):
    before = len(world.env.http_requests)
    await world.alice.say(text)
    await world.alice.say(text, reply_to=board)
    await world.alice.say(f"{world.mention} {text}")
    assert len(world.env.http_requests) == before


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("crnae", "Not in the word list: CRNAE."),
        ("audio", "Hard mode: the 5th letter must be E."),
        ("crane", "CRANE was already played."),
    ],
)
async def test_a_refused_word_is_explained_on_a_board_that_is_in_sight(world, word, reason):
    await world.alice.slash("wordle", hard=True)
    board = await world.alice.say("crane")
    assert await world.alice.say(word) is None
    assert lines(world.as_it_is_now(board))[-2:] == [f"⚠️ {reason}", "-# No turn used."]
    assert await words_played(world) == ["CRANE"]


@pytest.mark.parametrize("board_is", ["buried", "deleted", "from before a restart"])
async def test_otherwise_in_a_short_reply_that_is_tidied_away(world, board, board_is):
    await {"buried": lambda: bury(world), "deleted": board.message.delete}.get(board_is, world.restart)()
    refusal = await world.alice.say("crnae")
    assert lines(refusal) == ["**alice** · Wordle", "Not in the word list: CRNAE.", "-# No turn used."]
    await world.wait(seconds=45)
    assert world.channel.last_message.content == "crnae"


async def test_a_word_played_again_under_a_buried_board_brings_the_board_back(world, board):
    await world.alice.say("crane")
    await bury(world)
    again = await world.alice.say("crane")
    assert (rows(again), lines(again)[-2]) == (["--Y-G"], "⚠️ CRANE was already played.")


async def test_a_reply_to_a_refusal_is_a_guess_only_for_its_own_player(world, board):
    namesake = world.join("other", nick="alice")
    await namesake.slash("wordle")
    await bury(world)
    refusal, stats = await namesake.say("xqzzy"), await namesake.slash("stats")
    before = len(world.env.http_requests)
    await world.alice.say("sorry", reply_to=refusal)
    await world.alice.say("crane", reply_to=stats)
    assert len(world.env.http_requests) == before
    assert len(rows(await namesake.say("sorry", reply_to=refusal))) == 1


async def test_after_30_idle_minutes_a_word_is_offered_once(world, board):
    alice = world.alice
    await world.wait(minutes=30)
    assert [await alice.say(text) for text in ("hello", "xqzzy")] == [None, None]
    await world.restart()
    offer = await alice.say("crane")
    assert lines(offer) == ["**alice** · Wordle", "Play CRANE in this game?", "-# No turn used."]
    await world.restart()
    assert await alice.say("birds") is None
    assert await words_played(world) == []
    assert rows(await alice.click(offer, "Guess CRANE")) == ["--Y-G"]
    assert len(rows(await alice.say("birds"))) == 2


@pytest.mark.parametrize("way", ["mention", "bare mention", "reply", "command", "guess"])
async def test_an_idle_game_takes_typed_words_again_after_a_move(world, board, way):
    alice = world.alice
    await world.wait(minutes=31)
    await {
        "mention": lambda: alice.say(f"{world.mention} crane"),
        "bare mention": lambda: alice.say(world.mention),
        "reply": lambda: alice.say("crane", reply_to=board),
        "command": lambda: alice.slash("wordle"),
        "guess": lambda: alice.guess("crane"),
    }[way]()
    await alice.say("birds")
    assert (await words_played(world))[-1:] == ["BIRDS"]


@pytest.mark.parametrize("text", ["help", "how do I play", "How does this work?"])
async def test_a_question_to_the_bot_gets_the_help(world, board, text):
    for answer in (await world.alice.say(f"{world.mention} {text}"), await world.alice.in_dm().say(text)):
        assert lines(answer)[0] == "**Find the word in 6 guesses**"


async def test_a_mention_without_a_game_says_how_to_start(world):
    answer = await world.alice.say(f"{world.mention} crane")
    assert (lines(answer), labels(answer)) == (
        ["You have no game here. Start one with `/wordle` or `/daily`."],
        ["Play"],
    )
    assert labels(await world.alice.say(f"{world.mention} hi")) == ["Play", "Daily"]
    assert await world.alice.say(f"{world.mention} is a fine bot") is None


async def test_a_dm_listens_for_as_long_as_its_game_is_open(world):
    dm = world.alice.in_dm()
    await dm.slash("wordle")
    await world.wait(hours=2)
    assert lines(await dm.say("cranes"))[1] == "A guess has 5 letters, and that has 6."
    assert rows(await dm.say("abide")) == ["GGGGG"]
    assert await dm.say("great") is None


async def test_typed_guesses_can_be_turned_off(world):
    alice = world.alice
    assert "Typed guesses: **off**" in lines(await alice.slash("preferences", chat=False))
    board = await alice.slash("wordle")
    assert lines(board)[-1] == "-# Use Guess or `/guess`."
    before = len(world.env.http_requests)
    for text in ("crane", "SORRY", "crnae"):
        await alice.say(text)
    assert len(world.env.http_requests) == before
    await alice.say("birds", reply_to=board)
    await alice.slash("preferences", chat=True)
    await alice.say("crane")
    assert await words_played(world) == ["BIRDS", "CRANE"]


async def test_an_offer_that_is_in_sight_follows_the_latest_word_and_takes_a_reply(world, board):
    await world.wait(hours=1)
    offer = await world.alice.say("crane")
    await world.wait(hours=1)
    assert await world.alice.say("birds") is None
    assert lines(world.as_it_is_now(offer))[1] == "Play BIRDS in this game?"
    await world.alice.say("lamps", reply_to=offer)
    assert await words_played(world) == ["LAMPS"]


@pytest.mark.parametrize("why", ["capitals", "twice", "later"])
async def test_a_buried_offer_comes_again_in_its_own_place_if_it_is_wanted(world, board, why):
    await world.wait(hours=1)
    await world.alice.say("crane")
    await bury(world)
    assert await world.alice.say("birds") is None
    if why == "later":
        await world.wait(minutes=30)
    again = await world.alice.say({"capitals": "LAMPS", "twice": "birds", "later": "lamps"}[why])
    assert labels(again) == ["Guess BIRDS" if why == "twice" else "Guess LAMPS"]
    assert world.public_text().count("in this game?") == 1


@pytest.mark.parametrize("text", ["Sarah", "kevin", "daily", "stats", "there"])
async def test_names_and_the_bots_own_words_are_small_talk(world, board, text):
    assert await world.alice.say(text) is None
    assert (await words_played(world), "⚠️" in board.content) == ([], False)


@pytest.mark.parametrize("state", ["finished", "idle"])
async def test_chat_costs_no_query_once_a_game_is_over_or_idle(world, board, monkeypatch, state):
    await (world.alice.say("abide") if state == "finished" else world.wait(minutes=30))
    monkeypatch.setattr(world.database, "read", None)
    assert [await world.alice.say(text) for text in ("lol", "thanks", "hello", "xqzzy")] == [None] * 4


async def test_a_strangers_word_costs_no_query_and_a_players_is_heard_after_a_restart(
    world, board, monkeypatch
):
    await world.wait(hours=1)
    await world.restart()
    await world.wait(minutes=1)
    with monkeypatch.context() as patched:
        patched.setattr(world.database, "read", None)
        assert await world.bob.say("crane") is None
    assert lines(await world.alice.say("crane"))[1] == "Play CRANE in this game?"


async def test_a_restart_knows_the_newest_board(world, board):
    world.keep_old_boards()
    newest = await world.alice.say("crane")
    await world.wait(minutes=1)
    await world.restart()
    await world.alice.submit(await world.alice.click(board, "Guess"), "birds")
    assert (world.channel.last_message.id, len(rows(world.channel.last_message))) == (newest.id, 2)
