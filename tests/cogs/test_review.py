import re
import subprocess
import sys
from dataclasses import replace

from tests.world import labels


async def test_a_review_is_private_and_uses_the_games_own_pack(world):
    await world.alice.slash("wordle", pack="full")
    answer = world.alice.answer()
    won = await world.alice.guess("birds", "lamps", answer)
    review = await world.alice.click(won, "Review")
    assert review.ephemeral
    assert re.search(
        r"`BIRDS`\n-# 2,299 → \d+ left · skill \d+ · luck \d+\n-# Coach's choice: [A-Z]{5}", review.content
    )
    assert re.search(
        rf"Overall: skill \d+, luck \d+\nThe coach's line, in \d:\n.*{answer}\n\nThe game turned",
        review.content,
    )
    assert "someone else's game" in (await world.bob.click(won, "Review")).content
    await world.alice.play(1)
    assert "1 → solved" in (await world.alice.slash("review")).content


async def test_it_never_helps_with_an_open_game(world):
    await world.bob.play(1, "daily")
    await world.alice.slash("daily")
    await world.alice.guess("crane")
    assert "Finish a game" in (await world.alice.slash("review")).content
    await world.alice.play(1, pack="campus")
    await world.alice.slash("daily")
    review = (await world.alice.slash("review")).content
    assert ("SNELL" in review, "ABIDE" in review) == (True, False)


async def test_a_game_with_no_guess_or_no_pack_left_has_a_review(world):
    await world.alice.slash("wordle", pack="campus")
    ending = await world.alice.click(await world.alice.slash("giveup"), "Give up")
    await world.restart(replace(world.words, packs={"classic": world.words.packs["classic"]}))
    assert labels(ending) == ["Play again", "Review", "Share"]
    assert "SNELL\n\nNo guess was made." in (await world.alice.click(ending, "Review")).content


def test_the_bot_starts_without_numpy():
    code = "import sys, bot.cli.app, bot.cli.run, cogs.afterwards; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
