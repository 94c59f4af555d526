"""Which boards a channel is shown, and which stay. Requests are held so that guesses overlap."""

import asyncio
from functools import partial

import pytest

from bench.wire.player import Player
from tests.process.waiting import eventually

WORDS = ["birds", "lamps", "cakes", "hours", "vines"]


@pytest.fixture
def crowd(standin):
    channel = standin.add_channel()
    return [Player(standin, channel, f"player{number}", patience=15) for number in range(5)]


@pytest.fixture
def launch(standin):
    (standin.folder / "one.csv").write_text("abide")
    yield partial(standin.launch, GUILDLE_WORDS="one.csv", WIRE_HASTE="10")
    assert not standin.violations


def ids(*outputs):
    return [output.message["id"] for output in outputs]


async def guess_at_once(standin, crowd, words):
    """The first guess's answer is held until the bot has taken the others."""
    with standin.holding(crowd[0].channel):
        await crowd[0].type(words[0])
        await eventually(lambda: standin.held)
        for player, word in zip(crowd[1:], words[1:], strict=True):
            await player.type(word)
            await player.slash("giveup")  # it is answered after the guess, and changes nothing


async def test_in_a_crowd_a_win_gets_its_definition_and_buttons(standin, crowd):
    (standin.folder / "one.csv").write_text("word,definition\nabide,to put up with")
    await standin.launch(GUILDLE_WORDS="one.csv", WIRE_HASTE="10")
    for player in crowd:
        await player.slash("wordle")
    await guess_at_once(standin, crowd, ["birds", "lamps", "abide", "cakes", "hours"])
    *_, merged, whole = await crowd[0].until("to put up with")
    assert "🟩🟩🟩🟩🟩 `ABIDE` **player2**" in merged.text
    assert (whole.private, whole.has_tiles, whole.rows) == (False, True, ["GGGGG"])
    assert {"Play again", "Review"} <= set(whole.buttons)
    assert not standin.violations


async def test_a_game_keeps_one_board_and_a_finished_one_stays(standin, alice, launch):
    await launch()
    boards = [await alice.slash("wordle"), await alice.say("birds"), await alice.slash("guess", word="lamps")]
    finished = await alice.say("abide")
    boards.append(await alice.slash("wordle"))
    newest = await alice.say("birds")
    await eventually(lambda: set(ids(*boards)) <= set(standin.deleted))
    assert list(standin.messages) == ids(finished, newest)


async def test_a_merged_answer_stays_and_the_boards_before_it_go(standin, crowd, launch):
    await launch()
    boards = [await player.slash("wordle") for player in crowd]
    await guess_at_once(standin, crowd, WORDS)
    first, merged = await crowd[0].until("player4")
    assert (len(first.rows), len(merged.rows), merged.buttons) == (1, 4, ["My board"])
    assert set(ids(*boards[1:])) <= set(standin.messages), "a line does not replace a board"
    newest = [await player.slash("guess", word="frogs") for player in crowd]
    await eventually(lambda: set(ids(first, *boards)) <= set(standin.deleted))
    assert set(ids(merged, *newest)) <= set(standin.messages)
    assert sorted(standin.deleted) == sorted(ids(first, *boards))


async def test_under_a_burst_of_guesses_deletions_come_after_the_answers(standin, launch):
    """The first few are spare requests, since the bot cannot yet know that it is a burst."""
    players = [Player(standin, standin.add_channel(), patience=15) for _ in range(14)]
    await launch(GUILDLE_REQUESTS_PER_SECOND="30")  # so few that a loaded machine's pace is a burst too
    for player in players:
        await player.slash("wordle")
    guesses = len(players) * len(WORDS)
    for word in WORDS:
        boards = await asyncio.gather(*(player.say(word) for player in players))
    assert len(standin.deleted) < guesses * 0.6
    await eventually(lambda: len(standin.deleted) == guesses)
    assert sorted(standin.messages) == sorted(ids(*boards))


async def test_deletions_that_are_stuck_in_one_channel_hold_up_no_other(standin, alice, crowd, launch):
    await launch()
    with standin.holding(crowd[0].channel):
        stuck = [await player.slash("wordle") for player in crowd]
        for player in crowd:
            await player.slash("guess", word="birds")
        older = await alice.slash("wordle")
        await alice.say("birds")
        await eventually(lambda: standin.deleted == ids(older))
    await eventually(lambda: sorted(standin.deleted) == sorted(ids(older, *stuck)))


async def test_a_form_from_a_board_that_was_deleted_meanwhile_still_plays(standin, alice, launch):
    await launch()
    first = await alice.slash("wordle")
    form = await alice.click(first, "Guess")
    second = await alice.say("birds")
    await eventually(lambda: standin.deleted == ids(first))
    third = await alice.submit(form, "lamps")
    assert (third.kind, third.private, third.rows) == ("message", False, ["YY-G-", "-Y---"])
    await eventually(lambda: standin.deleted == ids(first, second))


async def test_a_form_from_a_board_that_a_moderator_deleted_still_plays(standin, alice, launch):
    await launch()
    first = await alice.slash("wordle")
    form = await alice.click(first, "Guess")
    del standin.messages[first.message["id"]]
    board = await alice.submit(form, "birds")
    assert (board.kind, board.private, board.rows) == ("message", False, ["YY-G-"])
