"""Discord's limits on a channel and on the whole bot. The order of answers is checked, never their time."""

import asyncio

import pytest

from bench.overload import Load, under
from bench.wire.player import Player
from bench.wire.standin import Standin
from tests.process.waiting import eventually

POSTS = "POST channels/_/messages"


@pytest.fixture
async def standin():
    async with Standin(rate_limit=True) as discord:
        (discord.folder / "one.csv").write_text("abide")
        yield discord
        assert not discord.violations


async def test_more_guesses_than_requests_are_all_answered_within_the_limit():
    """A loaded machine may hold requests back and let them go together, so a few 429s are no fault."""
    figures = await under(Load(rate=150, channels=70, players=2, seconds=2))
    assert figures["Unanswered"] == 0
    assert figures["429s"] <= 5


async def test_channels_take_turns_and_tidying_comes_last(standin):
    busy = standin.add_channel()
    crowd = [Player(standin, busy, f"player{number}", patience=20) for number in range(6)]
    loners = [Player(standin, standin.add_channel(), patience=20) for _ in range(4)]
    await standin.launch(GUILDLE_WORDS="one.csv", GUILDLE_REQUESTS_PER_SECOND="4")
    for player in [*crowd, *loners]:
        await player.slash("wordle")
    for word in ("birds", "lamps"):
        for player in crowd:
            await player.type(word)
    for player in loners:
        await player.type("birds")

    boards = await asyncio.gather(*(player.next() for player in loners))
    assert [board.rows for board in boards] == [["YY-G-"]] * 4
    assert standin.requests[POSTS] <= len(loners) + 3, "the busy channel does not send one for each guess"
    assert not standin.deleted
    await eventually(lambda: len(standin.deleted) >= len(loners))


async def test_thirty_shares_all_appear_and_hold_up_no_guess(standin):
    channel = standin.add_channel()
    alice, *sharers = [Player(standin, channel, f"player{number:02}", patience=20) for number in range(31)]
    await standin.launch(GUILDLE_WORDS="one.csv")
    await alice.slash("wordle")
    boards = []
    for player in sharers:
        await player.slash("daily")
        boards.append(await player.slash("guess", word="abide"))
        await player.next()  # the result to copy
    for player, board in zip(sharers, boards, strict=True):
        player.patience = 0
        await player.click(board, "Share")
    await alice.type("birds")

    shown = await alice.until("BIRDS")
    assert standin.requests[POSTS] <= 5, "the guess is answered within the channel's allowance"
    while sum(output.kind == "message" and "1/6" in output.text for output in shown) < len(sharers):
        shown.append(await alice.next())
    assert not [output.text for output in shown if output.kind == "message" and output.private]
    assert not standin.too_many.total()
