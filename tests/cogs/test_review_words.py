"""/review words:, for a game that was played elsewhere."""

import logging
import re

import pytest

from tests.db.stored import all_rows
from tests.world import labels, lines, parts, rows, text_of


def guesses(review):
    return re.findall(r"(?m)^[🟩🟨⬜]+ `(\w+)`", text_of(review))


def boxes(form):
    return [part["component"].get("value") for part in form.modal["components"]]


@pytest.mark.parametrize(
    "typed",
    [
        "crane sloth shout",
        "CRANE,Sloth;shout.",
        "||crane|| ||sloth||||SHOUT||",
        "1. `crane` → 2. __sloth__ → 3. **shout**",
        "Wordle 1,657 3/6* ⬛⬛⬛⬛⬛ ||crane|| 🟩⬛🟩🟨🟨 ||sloth|| 🟩🟩🟩🟩🟩 ||shout||",
        "cra\u200bne/slóth/ｓｈｏｕｔ",
    ],
)
async def test_it_takes_words_as_people_type_or_paste_them(world, typed):
    review = await world.alice.slash("review", words=typed)
    assert review.ephemeral
    assert (guesses(review), rows(review)) == (["CRANE", "SLOTH", "SHOUT"], ["-----", "G-GYY", "GGGGG"])


async def test_it_says_what_it_would_of_the_same_game_played_here(world):
    world.picker.queued.append("SHOUT")
    await world.alice.slash("wordle", pack="full")
    await world.alice.guess("audio", "sloth", "shout")
    here = await world.alice.slash("review")
    await world.restart(world.words.load())
    assert lines(await world.alice.slash("review", words="audio sloth shout"))[2:] == lines(here)[2:]


@pytest.mark.parametrize(
    "options",
    [
        {"words": "audio tamer natty watch patch batch", "answer": "||catch||"},
        {"words": "audio tamer natty watch patch batch catch"},
    ],
)
async def test_a_loss(world, options):
    review = await world.alice.slash("review", **options)
    assert guesses(review) == ["AUDIO", "TAMER", "NATTY", "WATCH", "PATCH", "BATCH"]
    assert ("_ATCH" in lines(review)[2], "**CATCH**" in text_of(review)) == (True, True)


async def test_hard_mode_and_the_language_change_the_review(world):
    lost = {"words": "audio tamer natty watch patch batch", "answer": "catch"}
    assert "NATTY" in lines(await world.alice.slash("review", **lost, hard=True))[3]
    assert "NATTY" not in lines(await world.alice.slash("review", **lost))[3]
    assert guesses(await world.alice.slash("review", words="катер сотка", language="ru")) == [
        "КАТЕР",
        "СОТКА",
    ]


async def test_words_that_our_lists_lack_are_taken_and_judged_fairly(world):
    assert guesses(await world.alice.slash("review", words="xqzzy crane crane shout")) == [
        *("XQZZY", "CRANE", "CRANE", "SHOUT")
    ]
    review = await world.alice.slash("review", words="slate chunk kvunk")
    details = text_of(await world.alice.click(review, "Details"))
    assert "Coach: KVUNK" not in details
    assert int(re.search(r"\*\*(\d+)\*\* of 99", text_of(review))[1]) >= 80


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"words": "crane slth shout"}, "SLTH"),
        ({"words": "crane shouts"}, "SHOUTS"),
        ({"words": "cr4ne shout"}, "CR4NE"),
        ({"words": "crane катер"}, "КАТЕР"),
        ({"words": "craneslothshout"}, "CRANESLOTHSHOUT"),
        ({"words": "camino", "language": "es"}, "CAMINO"),
        ({"words": "crane shout sloth", "answer": "shout"}, "SHOUT"),
        ({"words": "crane sloth", "answer": "shut"}, "SHUT"),
        ({"words": "sloth crane shout", "hard": True}, "CRANE"),
        ({"words": "crane", "answer": "shout sloth"}, "one word"),
        ({"words": "crane " * 7 + "shout"}, "6"),
        ({"words": "x" * 500, "answer": "y" * 500}, "XXX"),
        ({"words": "🟩🟩"}, "crane"),
        ({"answer": "shout"}, "crane"),
    ],
)
async def test_a_wrong_word_is_named(world, options, named):
    refusal = await world.alice.slash("review", **options)
    assert (named in text_of(refusal), refusal.ephemeral) == (True, True)
    assert len(boxes(await world.alice.click(refusal, *labels(refusal)))) == 2


async def test_the_other_words_need_not_be_typed_again(world):
    refusal = await world.alice.slash("review", words="crane, slth", answer="shout", hard=True)
    await world.restart()
    form = await world.alice.click(refusal, *labels(refusal))
    assert boxes(form) == ["crane slth", "shout"]
    review = await world.alice.submit(form, "crane sloth", "shout")
    assert (guesses(review), "hard" in lines(review)[1]) == (["CRANE", "SLOTH"], True)


@pytest.mark.parametrize("mode", ["daily", "own daily", "race", "challenge"])
async def test_it_is_refused_everywhere_while_it_could_solve_an_open_game(world, mode):
    alice = world.alice
    places = (alice, alice.in_dm(), world.elsewhere(alice))
    refusal = await alice.slash("review", words="slth shout")
    form = await alice.click(refusal, *labels(refusal))
    earlier = await alice.slash("review", words="crane sloth shout")
    player = alice.in_dm() if mode == "own daily" else alice
    if mode == "challenge":
        post = await world.bob.challenge("crane")
        await alice.click(post, labels(post)[0])
    else:
        await player.slash(mode.split()[-1])
    for place in places:
        assert guesses(await place.slash("review", words="crane shout")) == []
    assert guesses(await alice.submit(form, "sloth shout", "")) == []
    for button in labels(earlier):
        answer = await alice.click(earlier, button)
        assert (answer.ephemeral, "SLOTH" in text_of(answer)) == (True, False)
    assert guesses(await world.bob.slash("review", words="crane shout"))

    await player.click(await player.slash("giveup"), "Give up")
    for place in places:
        assert guesses(await place.slash("review", words="crane shout"))


async def test_neither_a_free_game_nor_a_closed_daily_is_in_the_way(world):
    await world.alice.slash("daily")
    await world.be_down_until("2026-01-02 02:00")
    await world.alice.slash("wordle")
    assert guesses(await world.alice.slash("review", words="crane shout"))


async def test_nothing_is_kept_and_share_shows_no_word(world, caplog):
    caplog.set_level(logging.INFO)
    await world.restart()  # which notes the server
    before = await all_rows(world.database)
    review = await world.alice.slash("review", words="crane sloth shout")
    await world.restart()
    assert "SLOTH" in text_of(await world.alice.click(review, "Details"))
    post = await world.alice.click(review, "Share")
    assert (rows(post), labels(post)) == (["-----", "G-GYY", "GGGGG"], [])
    assert re.findall("[A-Z]{5}", world.public_text()) == []
    assert [part.label for part in parts(review) if getattr(part, "disabled", False)] == ["Share"]
    assert await all_rows(world.database) == before
    assert "SHOUT" not in caplog.text.upper()


async def test_the_longest_game_fits_its_buttons(world):
    words = list(world.words.rules.language.everyday(12))[:7]
    review = await world.alice.slash("review", words=" ".join(words))
    assert words[5] in text_of(await world.alice.click(review, "Details"))
