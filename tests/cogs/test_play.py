import re
from dataclasses import replace

import discord
import pytest

from engine.packs import Pack
from tests.world import MISSES, labels, lines, rows


async def test_a_game_from_start_to_win(world):
    alice = world.alice
    start = await alice.slash("wordle")
    assert (rows(start), labels(start)) == ([], ["Guess", "Hard mode", "Give up"])
    assert (await alice.say("crane")).content.splitlines() == [
        "**alice**",
        "-# Wordle",
        "⬜⬜🟨⬜🟩 `CRANE`",
        "5 guesses left",
        "Placed `_ _ _ _ E`",
        "Misplaced `A`",
        "Untried `BDFGHIJKLMOPQSTUVWXYZ`",
    ]
    won = await alice.guess("abide")
    assert rows(won) == ["--Y-G", "GGGGG"]
    assert "You won in 2" in won.content
    assert "to put up with" in won.content
    assert (labels(won), won.ephemeral) == (["Play again", "Review", "Share"], False)


async def test_a_loss_reveals_the_word_and_nothing_before_it_does(world):
    await world.alice.slash("wordle")
    await world.alice.guess(*MISSES[:5])
    assert "abide" not in repr(world.env.http_requests).lower()
    lost = await world.alice.guess(MISSES[5])
    assert "The word was **ABIDE**" in lost.content
    assert "to put up with" in lost.content
    assert lines(await world.alice.guess("abide"))[-1] == "That game is over, so nothing was played."


async def test_the_form_edits_its_board_and_shows_the_clues(world):
    board = await world.alice.slash("wordle")
    edited = await world.alice.submit(await world.alice.click(board, "Guess"), "Crane ")
    assert (edited.id, rows(edited), len(world.channel.history())) == (board.id, ["--Y-G"], 1)
    form = await world.alice.click(board, "Guess")
    assert "CRANE" in form.modal["components"][0]["content"]
    refusal = await world.alice.submit(form, "xqzzy")
    assert (refusal.ephemeral, rows(board)) == (True, ["--Y-G"])


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("xqzzy", "Not in the word list: XQZZY."),
        ("crane", "CRANE was already played."),
        ("audio", "the 5th letter must be E."),
        ("those", "it must contain A."),
        ("cat", "5 letters, and that has 3."),
        ("@everyone", "letters A to Z"),
    ],
)
async def test_a_refused_word_gives_its_reason_and_uses_no_turn(world, word, reason):
    await world.alice.slash("wordle", hard=True)
    await world.alice.guess("crane")
    await world.restart()
    refusal = await world.alice.guess(word)
    assert reason in refusal.content
    assert refusal.ephemeral
    assert len(rows(await world.alice.guess("shake"))) == 2


async def test_options_change_a_game_only_before_its_first_guess(world):
    alice = world.alice
    board = await alice.slash("wordle")
    assert "hard mode" in (await alice.click(board, "Hard mode")).content
    changed = await alice.slash("wordle", pack="Campus")
    assert re.search(r"hard mode\n.*campus · unranked", changed.content)
    await world.restart()
    await alice.say("crane")
    assert "fixed after the first guess" in (await alice.click(changed, "Normal mode")).content
    kept = await alice.slash("wordle", hard=False, pack="classic")
    assert re.search(r"(?s)hard mode.*campus.*CRANE.*fixed after the first guess", kept.content)
    assert await world.count("games") == 1


async def test_packs(world):
    assert await world.alice.suggestions("wordle", "pack", "C") == ["classic", "campus"]
    assert "classic, campus, full" in (await world.alice.slash("wordle", pack="nope")).content
    assert await world.count("games") == 0


async def test_a_packs_words_count_in_its_games_only_and_a_new_file_breaks_none(world):
    campus = Pack("campus", {"SNELL": "a library", "RYDER": "a hall"})
    await world.restart(replace(world.words, packs=world.words.packs | {"campus": campus}))
    await world.bob.slash("wordle")
    assert "Not in the word list" in (await world.bob.guess("ryder")).content
    await world.alice.slash("wordle", pack="campus")
    answer = world.alice.answer()
    assert len(rows(await world.alice.guess(*set(campus.definitions) - {answer}))) == 1
    await world.restart(replace(world.words, packs={"new": Pack("new", {"LIGHT": ""})}, default_pack="new"))
    won = await world.alice.guess(answer)
    assert campus.definitions[answer] in won.content
    await world.alice.click(won, "Play again")
    assert world.picker.candidates == ["LIGHT"]


async def test_giving_up_asks_first_and_counts_as_a_loss(world):
    alice = world.alice
    assert "no game" in (await alice.slash("giveup")).content
    await alice.slash("wordle")
    question = await alice.slash("giveup")
    assert question.ephemeral
    await alice.click(question, "Keep playing")
    board = await alice.say("crane")
    assert rows(board) == ["--Y-G"]
    ending = await alice.click(await alice.click(board, "Give up"), "Give up")
    assert "Gave up. The word was **ABIDE**." in lines(ending)
    assert not ending.flags.ephemeral
    assert "Played **1** · won **0%**" in (await alice.slash("stats")).content


async def test_buttons_serve_only_their_own_game_and_player(world):
    world.keep_old_boards()
    alice, bob = world.alice, world.bob
    old = await alice.slash("wordle", hard=True, pack="campus")
    await bob.slash("wordle")
    for label in labels(old):
        assert "someone else's game" in (await bob.click(old, label)).content
    form, question = await alice.click(old, "Guess"), await alice.slash("giveup")
    won = await alice.guess("snell")
    assert "someone else's game" in (await bob.click(won, "Play again")).content
    assert re.search(r"hard mode\n.*campus", (await alice.click(won, "Play again")).content)
    assert "That game is over" in (await alice.submit(form, "crane")).content
    assert "That game is over" in (await alice.click(question, "Give up")).content
    assert "6 guesses left" in (await alice.click(won, "Play again")).content
    assert await world.count("games") == 3


async def test_games_buttons_and_open_forms_survive_a_restart(world):
    alice = world.alice
    board = await alice.slash("wordle")
    form = await alice.click(board, "Guess")
    await world.restart()
    assert len(rows(await alice.submit(form, "crane"))) == 1
    await world.restart()
    assert len(rows(await alice.say("birds"))) == 2
    assert "Guess 3 of 6" in (await alice.click(board, "Guess")).modal["title"]


async def test_each_server_and_the_dm_have_their_own_game(world):
    for alice in (world.alice, world.elsewhere(world.alice), world.alice.in_dm()):
        await alice.slash("wordle")
        assert len(rows(await alice.say("crane"))) == 1


async def test_names_stay_text_and_nobody_is_pinged(world):
    joker = world.join("joker", nick="<@1>**@everyone||")
    await joker.slash("wordle")
    await joker.say("abide")
    for shown in (world.channel.last_message, await joker.slash("leaderboard"), await joker.slash("stats")):
        assert "**\\<@\u200b1\\>\\*\\*@\u200beveryone\\|\\|**" in shown.content
    bodies = [entry.json for entry in world.env.http_requests if entry.method == "POST"]
    sent = [body.get("data", body) for body in bodies[-4:]]
    assert [body["allowed_mentions"] for body in sent] == [{"parse": []}] * 4


@pytest.mark.parametrize("way", ["chat", "command", "form"])
async def test_a_failed_write_gets_an_apology_and_uses_no_turn(world, monkeypatch, caplog, way):
    async def broken(*_):
        raise OSError("disk on fire")

    alice = world.alice
    form = await alice.click(await alice.slash("wordle"), "Guess")
    guess = {"chat": alice.say, "command": alice.guess, "form": lambda word: alice.submit(form, word)}[way]
    with monkeypatch.context() as patch:
        patch.setattr(world.database, "write", broken)
        assert "Sorry" in (await guess("crane")).content
    assert "Traceback" in caplog.text
    assert "disk on fire" in caplog.text
    caplog.clear()
    assert len(rows(await alice.say("birds"))) == 1


async def test_help_teaches_with_an_example_and_starts_a_game(world):
    lesson = await world.alice.slash("help")
    assert rows(lesson) == ["GY-Y-"]
    assert len(lines(lesson)) <= 18
    assert lines(lesson)[-4:] == [
        "-# `/wordle length:` plays 4 to 8 letters, `variant:` double, quad or evasive, "
        "and `language:` other languages.",
        '-# Small talk such as "sorry" uses no turn. To guess it, type it in capitals.',
        "-# `/preferences` has other colours and a daily reminder, and `chat:false` turns typed guesses off.",
        "-# `/leaderboard game:nyt` ranks pasted Wordle results.",
    ]
    assert "6 guesses left" in (await world.alice.click(lesson, "Play")).content


async def test_recent_answers_do_not_come_back_in_any_server(world):
    few = Pack("few", dict.fromkeys(["CRANE", "ABIDE", "LIGHT", "NORTH", "HUSKY", "SMILE"], ""))
    await world.restart(replace(world.words, packs=world.words.packs | {"few": few}))
    for alice in [world.alice, world.elsewhere(world.alice)] * 3:
        await alice.play(1, pack="few")
    assert sorted(world.picker.picked) == sorted(few.definitions)


async def test_giving_up_in_a_dm_cannot_force_a_ranked_answer(world, shipped):
    await world.restart(
        replace(world.words, packs={"classic": replace(shipped.packs["northeastern"], name="classic")})
    )
    dm = world.alice.in_dm()
    for _ in range(19):
        await dm.slash("wordle")
        await dm.click(await dm.slash("giveup"), "Give up")
    await world.alice.slash("wordle")
    assert len(world.picker.candidates) == 10


@pytest.mark.parametrize("command", ["wordle", "coop"])
@pytest.mark.parametrize("hard", [False, True])
async def test_play_again_keeps_the_games_own_mode_whatever_the_preference(world, command, hard):
    await world.alice.slash("preferences", hard=not hard)
    again = await world.alice.click(await world.alice.play(1, command, hard=hard), "Play again")
    assert lines(again)[0].endswith("hard mode") == hard


async def test_a_name_follows_a_rename_at_the_next_interaction(world):
    await world.alice.play(1)
    for nick, shown in (("Ally", "Ally"), ("\u3164", "alice")):
        world.env.backend.edit_member(world.server.id, world.alice.id, {"nick": nick})
        await world.alice.slash("help")
        assert lines(await world.bob.slash("leaderboard"))[2] == f"`#1` **{shown}** · 4.18"
    assert await world.database.read_column("SELECT name FROM players") == ["alice"], "bob has never played"


@pytest.mark.parametrize("custom_id", ["guess", "guess:abc", "guess:1:2", "page:1:1:all:luck:all"])
async def test_a_button_from_another_version_says_so(world, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    message = await world.bot.get_channel(world.channel.id).send("old", view=view)
    assert lines(await world.alice.click(message, "Old")) == [
        "That comes from another version of this bot. `/help` shows what it does now."
    ]
