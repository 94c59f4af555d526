import discord
import pytest

from tests.world import parts


def is_share_disabled(board):
    [share] = [part for part in parts(board) if isinstance(part, discord.Button) and part.label == "Share"]
    return share.disabled


@pytest.mark.parametrize("contest", ["race", "challenge"])
async def test_a_used_share_stays_disabled_when_a_contests_board_is_drawn_again(world, contest):
    if contest == "race":
        post, enter = await world.alice.slash("race"), "Join"
    else:
        post, enter = await world.alice.challenge("abide"), "Try it"
    await world.bob.click(post, enter)
    board = await world.bob.guess("abide")
    assert not is_share_disabled(await world.bob.click(post, enter))
    await world.bob.click(board, "Share")
    assert is_share_disabled(await world.bob.click(post, enter))
