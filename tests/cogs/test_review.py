import random
import re
from dataclasses import replace
from itertools import product

import pytest

from bot.ui.text.tiles import TileSet
from bot.ui.text.viewer import Viewer
from cogs.coach import cards
from engine.coach.coach import Coach
from engine.game import Game
from engine.preferences import Style
from tests.engine.reviewed import rules_of
from tests.world import labels, lines, parts


async def test_a_review_is_private_and_uses_the_games_own_pack(world):
    await world.alice.slash("wordle", pack="full")
    answer = world.alice.answer()
    won = await world.alice.guess("birds", "lamps", answer)
    review = await world.alice.click(won, "Review")
    assert review.ephemeral
    assert "full" in lines(review)[1]
    assert lines(review)[2].startswith("💡")
    assert re.findall("`(.*)`", review.content) == ["BIRDS", "LAMPS", answer]
    details = await world.alice.click(review, "Details")
    assert details.ephemeral
    assert ("SLATE" in details.content, "Luck is" in details.content) == (True, True)
    assert "Luck is" not in review.content
    assert "someone else's game" in (await world.bob.click(won, "Review")).content
    await world.alice.play(1)
    assert "**99**" in (await world.alice.slash("review")).content


async def test_it_never_helps_with_an_open_game(world):
    await world.bob.play(1, "daily")
    await world.alice.slash("daily")
    await world.alice.guess("crane")
    assert "Finish a game" in (await world.alice.slash("review")).content
    await world.alice.slash("wordle", pack="campus")
    await world.alice.say("snell")
    await world.alice.slash("daily")
    review = (await world.alice.slash("review")).content
    assert ("SNELL" in review, "ABIDE" in review) == (True, False)


async def test_a_game_with_no_guess_or_no_pack_left_has_a_review(world):
    await world.alice.slash("wordle", pack="campus")
    ending = await world.alice.click(await world.alice.slash("giveup"), "Give up")
    await world.restart(replace(world.words, packs={"classic": world.words.packs["classic"]}))
    assert labels(ending) == ["Play again", "Review", "Share"]
    review = await world.alice.click(ending, "Review")
    assert "SNELL" in review.content
    assert "SNELL" in (await world.alice.click(review, "Details")).content


async def lose_catch(world):
    world.picker.queued.append("CATCH")
    await world.alice.slash("wordle", pack="full")
    return await world.alice.guess("audio", "tamer", "natty", "watch", "patch", "batch")


async def test_a_blocked_word_is_neither_advised_nor_listed(world):
    lost, mod = await lose_catch(world), world.moderator()
    review = await world.alice.click(lost, "Review")
    assert "_ATCH" in lines(review)[2]
    details = (await world.alice.click(review, "Details")).content
    named = [re.search(r"Coach: (\w+)", details)[1], "LATCH"]
    assert [word in details for word in named] == [True, True]
    for word in named:
        await mod.slash("moderate block", word=word)
    review = await world.alice.slash("review")
    whole = review.content + (await world.alice.click(review, "Details")).content
    assert [word in whole for word in named] == [False, False]


async def test_a_review_with_a_blocked_guess_is_shared_without_words(world):
    await world.moderator().slash("moderate block", word="birds")
    post = await world.alice.click(await world.alice.click(await world.alice.play(2), "Review"), "Share")
    assert ("BIRDS" in post.content, "🟩" in post.content) == (False, True)


async def test_several_boards_are_reviewed_but_an_evasive_word_is_not(world):
    alice = world.alice
    world.picker.queued += ["CRANE", "GHOST"]
    await alice.slash("wordle", pack="full", variant="double")
    review = lines(await alice.click(await alice.guess("birds", "crane", "ghost"), "Review"))
    assert re.findall(r"(?m)^\*\*(\w+)\*\*( · found)?", "\n".join(review)) == [
        ("BIRDS", ""),
        ("CRANE", " · found"),
        ("GHOST", " · found"),
    ]
    await alice.slash("wordle", pack="full", variant="evasive")
    await alice.guess("birds")
    await alice.click(await alice.slash("giveup"), "Give up")
    assert labels(await alice.slash("review")) == []


@pytest.mark.parametrize(
    ("variant", "length"), [("classic", 5), ("classic", 12), ("double", 12), ("quad", 8)]
)
def test_the_longest_reviews_fit_discord_in_every_style(variant, length):
    rules, chance = rules_of(variant, length), random.Random(1)
    pack = chance.sample(list(rules.language.everyday(length)), 300)
    answers = tuple(pack[: rules.variant.answer_count])
    game = Game.replay(rules, answers, pack[-rules.turns :], hard=False)
    review = Coach().review(game, pack)
    letters = ["", *rules.language.alphabet]
    emojis = {
        (letter, mark): f"<:{letter}_misplaced_blue:{'9' * 19}>" for letter in letters for mark in "GY-"
    }
    tiles = dict.fromkeys([Style.STANDARD, Style.CONTRAST], TileSet(rules.language.alphabet, emojis))
    for style, tile_sets in product(Style, (tiles, {})):
        viewer = Viewer(style=style, tile_sets=tile_sets)
        assert cards.details(review, game, viewer).fits
        for draw in (cards.summary, cards.without_words):
            assert draw(review, game, "x" * 100, viewer, "x" * 64).fits


def disabled(message):
    return [part.label for part in parts(message) if getattr(part, "disabled", False)]


async def test_a_review_is_shared_once(world):
    review = await world.alice.click(await world.alice.play(2), "Review")
    twin = await world.alice.slash("review")
    assert (labels(review), disabled(review)) == (["Details", "Share"], [])
    assert "BIRDS" in (await world.alice.click(review, "Share")).content
    assert disabled(review) == disabled(await world.alice.slash("review")) == ["Share"]
    await world.alice.click(twin, "Share")
    assert world.public_text().count("🎓") == 1


async def test_a_member_at_their_limit_of_reviews_is_refused_and_keeps_their_share(world, monkeypatch):
    review = await world.alice.click(await world.alice.play(2), "Review")
    with monkeypatch.context() as busy:
        busy.setattr(world.bot.cogs["Reviews"].reviewer.queue, "_per_user", 0)
        await world.alice.click(review, "Share")
    assert "🎓" not in world.public_text()
    assert "**alice**" in lines(await world.alice.click(review, "Share"))
