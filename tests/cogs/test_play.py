import re
from dataclasses import replace

import discord
import pytest

from bot.ui.notices import GAME_OVER, NO_GAME, OUTDATED
from engine.packs import Pack
from tests.cogs.reading import endings, hard_modes, is_refusal, line_with, played, says
from tests.world import MISSES, labels, lines, rows


async def test_a_game_from_start_to_win(world):
    alice = world.alice
    start = await alice.slash("wordle")
    assert (rows(start), labels(start)) == ([], ["Guess", "Hard mode", "Give up"])
    name, title, row, turns_left, *letters = lines(await alice.say("crane"))
    assert (name, title, row) == ("**alice**", "-# Wordle", "⬜⬜🟨⬜🟩 `CRANE`")
    assert "5" in turns_left
    assert [line.split("`")[1] for line in letters] == ["_ _ _ _ E", "A", "BDFGHIJKLMOPQSTUVWXYZ"]
    won = await alice.guess("abide")
    assert rows(won) == ["--Y-G", "GGGGG"]
    assert "2" in line_with(won, "🎉")
    assert "to put up with" in won.content
    assert (labels(won), won.ephemeral) == (["Play again", "Review", "Share"], False)


async def test_a_loss_reveals_the_word_and_nothing_before_it_does(world):
    await world.alice.slash("wordle")
    await world.alice.guess(*MISSES[:5])
    assert "abide" not in repr(world.env.http_requests).lower()
    lost = await world.alice.guess(MISSES[5])
    assert "**ABIDE**" in lost.content
    assert "to put up with" in lost.content
    assert rows(await world.alice.guess("abide")) == rows(lost)
    assert await endings(world) == ["out of turns"]


async def test_the_form_edits_its_board_and_shows_the_clues(world):
    board = await world.alice.slash("wordle")
    edited = await world.alice.submit(await world.alice.click(board, "Guess"), "Crane ")
    assert (edited.id, rows(edited), len(world.channel.history())) == (board.id, ["--Y-G"], 1)
    form = await world.alice.click(board, "Guess")
    assert "CRANE" in form.modal["components"][0]["content"]
    refusal = await world.alice.submit(form, "xqzzy")
    assert (refusal.ephemeral, rows(board)) == (True, ["--Y-G"])


@pytest.mark.parametrize(
    ("word", "named"),
    [
        ("xqzzy", {"XQZZY"}),
        ("crane", {"CRANE"}),
        ("audio", {"5th", "E"}),
        ("those", {"A"}),
        ("cat", {"5", "3"}),
        ("@everyone", {"A", "Z"}),
    ],
)
async def test_a_refused_word_gives_its_reason_and_uses_no_turn(world, word, named):
    await world.alice.slash("wordle", hard=True)
    await world.alice.guess("crane")
    await world.restart()
    refusal = await world.alice.guess(word)
    reason = lines(refusal)[-1 if rows(refusal) else 1]
    assert named <= set(re.findall(r"\w+", reason))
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
    refusal = await alice.click(changed, "Normal mode")
    kept = await alice.slash("wordle", hard=False, pack="classic")
    assert (is_refusal(refusal), lines(kept)[-1]) == (True, refusal.content)
    assert re.search(r"(?s)hard mode.*campus.*CRANE", kept.content)
    assert await hard_modes(world) == [True]


async def test_packs(world):
    assert await world.alice.suggestions("wordle", "pack", "C") == ["classic", "campus"]
    assert "classic, campus, full" in (await world.alice.slash("wordle", pack="nope")).content
    assert await world.count("games") == 0


async def test_a_packs_words_count_in_its_games_only_and_a_new_file_breaks_none(world):
    campus = Pack("campus", {"SNELL": "a library", "RYDER": "a hall"})
    await world.restart(replace(world.words, packs=world.words.packs | {"campus": campus}))
    await world.bob.slash("wordle")
    await world.bob.guess("ryder")
    assert await played(world) == []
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
    assert says(await alice.slash("giveup"), NO_GAME)
    await alice.slash("wordle")
    question = await alice.slash("giveup")
    assert question.ephemeral
    await alice.click(question, "Keep playing")
    board = await alice.say("crane")
    assert rows(board) == ["--Y-G"]
    ending = await alice.click(await alice.click(board, "Give up"), "Give up")
    assert ("**ABIDE**" in ending.content, ending.flags.ephemeral) == (True, False)
    assert await endings(world) == ["gave up"]
    assert await world.database.read_column("SELECT won FROM results") == [False]


async def test_a_boards_buttons_do_nothing_for_another_member(world):
    alice, bob = world.alice, world.bob
    await bob.slash("wordle", private=True)
    board = await alice.slash("wordle", pack="campus")
    answers = [await bob.click(board, label) for label in labels(board)]
    won = await alice.guess("snell")
    answers += [await bob.click(won, label) for label in labels(won)]
    assert {(answer.ephemeral, *labels(answer)) for answer in answers} == {(True, "Play")}
    assert (await endings(world), await hard_modes(world)) == ([None, "won"], [False, False])


async def test_an_old_boards_buttons_leave_the_next_game_alone(world):
    world.keep_old_boards()
    alice = world.alice
    old = await alice.slash("wordle", hard=True, pack="campus")
    form, question = await alice.click(old, "Guess"), await alice.slash("giveup")
    won = await alice.guess("snell")
    assert re.search(r"hard mode\n.*campus", (await alice.click(won, "Play again")).content)
    assert rows(await alice.submit(form, "crane")) == ["GGGGG"]
    assert says(await alice.click(question, "Give up"), GAME_OVER)
    assert "Guess" in labels(await alice.click(won, "Play again"))
    assert (await endings(world), await played(world)) == (["won", None], [("free", "SNELL")])


async def test_games_buttons_and_open_forms_survive_a_restart(world):
    alice = world.alice
    board = await alice.slash("wordle")
    form = await alice.click(board, "Guess")
    await world.restart()
    assert len(rows(await alice.submit(form, "crane"))) == 1
    await world.restart()
    assert len(rows(await alice.say("birds"))) == 2
    assert "3 of 6" in (await alice.click(board, "Guess")).modal["components"][0]["content"]


async def test_each_server_and_the_dm_have_their_own_game(world):
    for alice in (world.alice, world.elsewhere(world.alice), world.alice.in_dm()):
        await alice.slash("wordle")
        assert len(rows(await alice.say("crane"))) == 1


async def test_names_stay_text_and_nobody_is_pinged(world):
    joker = world.join("joker", nick="<@1>**@everyone||").at(world.channel_denying_bot(attach_files=False))
    world.env.http_requests.clear()
    await joker.slash("wordle")
    for shown in (await joker.say("abide"), await joker.slash("leaderboard"), await joker.slash("stats")):
        assert "**\\<@\u200b1\\>\\*\\*@\u200beveryone\\|\\|**" in shown.content
    bodies = [entry.json.get("data", entry.json) for entry in world.env.http_requests if entry.json]
    sent = [body["allowed_mentions"] for body in bodies if body.get("content")]
    assert (len(sent) >= 4, [one for one in sent if one != {"parse": []}]) == (True, [])


@pytest.mark.parametrize("way", ["chat", "command", "form"])
async def test_a_failed_write_gets_an_apology_and_uses_no_turn(world, monkeypatch, caplog, way):
    async def broken(*_):
        raise OSError("disk on fire")

    alice = world.alice
    form = await alice.click(await alice.slash("wordle"), "Guess")
    guess = {"chat": alice.say, "command": alice.guess, "form": lambda word: alice.submit(form, word)}[way]
    with monkeypatch.context() as patch:
        patch.setattr(world.database, "write", broken)
        apology = await guess("crane")
    assert (rows(apology), "disk on fire" in apology.content) == ([], False)
    assert "Traceback" in caplog.text
    assert "disk on fire" in caplog.text
    caplog.clear()
    assert len(rows(await alice.say("birds"))) == 1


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
    await world.alice.click(await world.alice.play(1, command, hard=hard), "Play again")
    assert await hard_modes(world) == [hard, hard]


async def test_a_name_follows_a_rename_at_the_next_interaction(world):
    await world.alice.play(1)
    for nick, shown in (("Ally", "Ally"), ("\u3164", "alice")):
        world.env.backend.edit_member(world.server.id, world.alice.id, {"nick": nick})
        await world.alice.slash("help")
        assert f"**{shown}**" in (await world.bob.slash("leaderboard")).content
    assert await world.database.read_column("SELECT name FROM players") == ["alice"], "bob has never played"


@pytest.mark.parametrize(
    "custom_id", ["guess", "guess:abc", "guess:1:2", "page:1:1:all:luck:all", "imports:2", "lastname:1"]
)
async def test_a_button_from_another_version_says_so(world, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    message = await world.bot.get_channel(world.channel.id).send("old", view=view)
    assert says(await world.alice.click(message, "Old"), OUTDATED)
