import random
import re
from dataclasses import replace
from itertools import product

import pytest

from bot.ui.text.tiles import TileSet
from bot.ui.text.viewer import Viewer
from cogs.coach import card
from engine.board import Board, Puzzle
from engine.coach.coach import Coach
from engine.game import Game
from engine.preferences import Style
from engine.scope import Scope
from tests.engine.reviewed import rules_of
from tests.world import labels, lines


async def test_a_review_is_private_and_uses_the_games_own_pack(world):
    await world.alice.slash("wordle", pack="full")
    answer = world.alice.answer()
    won = await world.alice.guess("birds", "lamps", answer)
    review = await world.alice.click(won, "Review")
    assert review.ephemeral
    assert lines(review)[:3] == ["🎓 **The coach's review**", "-# Wordle · pack full", "Won in 3 guesses."]
    assert re.search(
        r"\n-# Coach: [A-Z]{5} would have split 2,299 words into \d+ groups, not \d+.\n", review.content
    )
    assert "someone else's game" in (await world.bob.click(won, "Review")).content
    await world.alice.play(1)
    assert "-# Skill 99 · solved" in lines(await world.alice.slash("review"))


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
    review = await world.alice.click(ending, "Review")
    assert lines(review)[2:6] == ["Lost: gave up.", "The word was **SNELL**.", "", "No guess was made."]


async def lose_catch(world):
    world.picker.queued.append("CATCH")
    await world.alice.slash("wordle", pack="full")
    return await world.alice.guess("audio", "tamer", "natty", "watch", "patch", "batch")


async def test_a_blocked_word_is_neither_advised_nor_listed(world):
    lost, mod = await lose_catch(world), world.moderator()
    review = (await world.alice.click(lost, "Review")).content
    assert "💡 **The \\_ATCH trap**" in review.splitlines()
    named = [re.search(r"Coach: (\w+)", review)[1], "LATCH"]
    assert [word in review for word in named] == [True, True]
    for word in named:
        await mod.slash("moderate block", word=word)
    review = (await world.alice.slash("review")).content
    assert [word in review for word in named] == [False, False]


async def test_a_review_with_a_blocked_guess_is_shared_without_words(world):
    await world.moderator().slash("moderate block", word="birds")
    post = await world.alice.click(await world.alice.click(await world.alice.play(2), "Review"), "Share")
    assert ("BIRDS" in post.content, lines(post)[-1]) == (False, "-# The words are left out.")


async def test_several_boards_are_reviewed_but_an_evasive_word_is_not(world):
    alice = world.alice
    world.picker.queued += ["CRANE", "GHOST"]
    await alice.slash("wordle", pack="full", variant="double")
    review = lines(await alice.click(await alice.guess("birds", "crane", "ghost"), "Review"))
    assert review[1:3] == ["-# Wordle · Double · pack full", "Won in 3 guesses."]
    assert [line for line in review if line.startswith("**")] == [
        "**BIRDS**",
        "**CRANE** · found",
        "**GHOST** · found",
    ]
    await alice.slash("wordle", pack="full", variant="evasive")
    await alice.guess("birds")
    await alice.click(await alice.slash("giveup"), "Give up")
    assert lines(await alice.slash("review")) == [
        "An evasive word dodges every guess, so the coach cannot tell skill from luck there."
    ]


@pytest.mark.parametrize(
    ("variant", "length"), [("classic", 5), ("classic", 12), ("double", 12), ("quad", 8)]
)
def test_the_longest_reviews_fit_discord_in_every_style(variant, length):
    rules, chance = rules_of(variant, length), random.Random(1)
    pack = chance.sample(list(rules.language.everyday(length)), 300)
    answers = tuple(pack[: rules.variant.answer_count])
    game = Game.replay(rules, answers, pack[-rules.turns :], hard=False)
    puzzle = Puzzle(1, Scope.of_server(1), "free", rules, "", answers, ("",) * len(answers))
    review, board = Coach().review(game, pack), Board(1, puzzle, game, (), 1)
    letters = ["", *rules.language.alphabet]
    emojis = {
        (letter, mark): f"<:{letter}_misplaced_blue:{'9' * 19}>" for letter in letters for mark in "GY-"
    }
    tiles = dict.fromkeys([Style.STANDARD, Style.CONTRAST], TileSet(rules.language.alphabet, emojis))
    for style, tile_sets, draw in product(Style, (tiles, {}), (card.with_words, card.without_words)):
        message = draw(review, board, "x" * 100, "x" * 64, Viewer(style=style, tile_sets=tile_sets))
        assert message.fits
        assert len(re.findall("<:|[🟩🟨⬜🟧🟦✅🔶⚪]", message.text)) <= 72
