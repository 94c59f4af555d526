"""A review's figures: skill, luck and the words left. The lessons are in test_coach_lessons.py."""

import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from string import ascii_uppercase

import pytest

from engine.coach.coach import Coach
from engine.coach.review import Luck, Review
from engine.game import Game
from engine.language import Language
from engine.rules import STANDARD_RULES, Rules
from engine.scoring import score
from engine.variant import Variant
from tests.engine.reviewed import finished, fitting, ordinary_game

ROOT = Path(__file__).parents[2]
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
RUSSIAN = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"  # Ё is out of Unicode's order
RHYMES = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH", "WATCH"]


@pytest.fixture(scope="module")
def coach():
    return Coach()


@pytest.fixture(scope="module")
def classic(shipped):
    return sorted(shipped.packs["classic"].of_length(5))


def made_up_rules(folder, alphabet=ascii_uppercase, length=5, dictionary=(), turns=6):
    for name in ("dictionary", "everyday"):
        (folder / f"{name}-{length}.txt").write_text("\n".join(dictionary), "utf-8")
    return Rules(Language("xx", alphabet, (alphabet,), folder), length, Variant("made up", turns, par=4))


def letter_strings(seed, count, alphabet=ascii_uppercase, length=5):
    chance = random.Random(seed)
    return sorted({"".join(chance.choices(alphabet, k=length)) for _ in range(count)})


def test_result_types_load_without_numpy():
    check = "import sys, engine.coach.review; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_an_open_game_is_refused(coach, classic):
    with pytest.raises(ValueError, match="open game"):
        coach.review(Game.replay(STANDARD_RULES, ("ABIDE",), ["CRANE"], hard=False), classic)


def test_skill_tells_openers_apart(coach, classic):
    openers = ["SLATE", "HOUSE", "AUDIO", "PIZZA", "QAJAQ"]
    skills = [coach.review(finished("ABIDE", word), classic).skill for word in openers]
    assert all(better >= worse + 5 for better, worse in pairwise(skills))


def test_a_guess_that_tells_nothing_scores_0(coach):
    assert coach.review(finished("WATCH", "MATCH FUZZY"), RHYMES).skill == 0


@pytest.mark.parametrize("hard", [False, True])
def test_a_word_that_fits_loses_nothing_by_being_unlisted(coach, classic, hard):
    chance = random.Random(3)
    unlisted = sorted(STANDARD_RULES.dictionary - set(classic))
    for answer in chance.sample(sorted(classic), 5):
        word = chance.choice(fitting(finished(answer, "CLINT").grids[0], unlisted))
        game = finished(answer, f"CLINT {word}", hard=hard)
        assert coach.review(game, classic).skill >= coach.review(game, [*classic, word]).skill


def test_steps_count_and_list_the_answers(coach, classic):
    game = finished("WATCH", "ADIEU STORY MATCH CATCH WATCH")
    review, [rows] = coach.review(game, classic), game.grids
    for turn, step in enumerate(review.steps[:-1]):
        left = fitting(rows[: turn + 1], classic)
        assert (step.before, step.left) == (len(fitting(rows[:turn], classic)), (len(left),))
        assert step.remaining == (tuple(left) if len(left) <= 6 else ())
    assert (review.steps[-1].left, review.steps[-1].remaining) == ((0,), ())
    assert review.skill == round(sum(step.skill for step in review.steps[1:]) / 4)


@pytest.mark.parametrize("hard", [False, True])
def test_the_coach_s_own_game_scores_99(coach, classic, hard):
    for answer in random.Random(2).sample(classic, 4):
        line = coach.review(finished(answer, "", hard=hard), classic).line
        steps = coach.review(finished(answer, " ".join(line), hard=hard), classic).steps
        assert [(step.skill, step.advice) for step in steps] == [(99, None)] * len(line)


def test_hard_mode_is_judged_against_legal_guesses(coach):
    normal, hard = (
        coach.review(finished("WATCH", "MATCH PATCH", hard=hard), RHYMES).steps[1] for hard in (False, True)
    )
    assert (normal.skill < 70, normal.advice.can_win) == (True, False)
    assert (hard.skill, hard.advice) == (99, None)


@pytest.mark.parametrize("turns", [2, 3, 6, 8])
def test_on_the_last_turn_every_word_that_fits_scores_99_and_any_other_0(coach, turns):
    rules = replace(STANDARD_RULES, variant=Variant("made up", turns, par=4))
    wasted = ["JERKY", "FUZZY", "DIZZY", "FIZZY", "JIFFY", "GIDDY", "FUNNY"][: turns - 1]

    def last_skill(word):
        return coach.review(finished("WATCH", " ".join([*wasted, word]), rules=rules), RHYMES).steps[-1].skill

    assert [last_skill(word) for word in [*RHYMES, "CLAMP", "FERRY"]] == [99] * 8 + [0]


def test_with_one_answer_left_any_word_that_fits_scores_99(coach):
    fits, does_not = (
        coach.review(finished("WATCH", f"MATCH {word}"), ["MATCH", "WATCH"]).steps[1]
        for word in ("NATCH", "WITCH")
    )
    assert (fits.skill, fits.advice, fits.is_unlisted) == (99, None, True)
    assert (does_not.skill, does_not.advice.word, does_not.is_unlisted) == (0, "WATCH", False)


def test_a_coin_toss_is_luck_either_way_but_missing_a_long_shot_is_not(coach):
    pack = ["MATCH", "WATCH"]
    assert [coach.review(finished("WATCH", word), pack).luck for word in pack] == [Luck.BAD, Luck.GOOD]
    assert coach.review(finished("WATCH", "MATCH"), RHYMES).luck is Luck.EVEN


def test_a_packs_rude_word_is_not_advised_once_it_cannot_be_the_answer(coach):
    pack = ["BIGHT", "LIGHT", "MIGHT", "NIGHT", "RIGHT", "SIGHT", "TIGHT", "WIGHT", "BLMNR", "BONER"]
    review = coach.review(finished("MIGHT", "TIGHT SIGHT MIGHT"), pack)
    assert review.steps[1].advice.word in STANDARD_RULES.language.everyday(5)


def test_giving_up_at_once_leaves_only_the_coach_s_line(coach):
    assert coach.review(finished("SNELL", ""), ["SNELL"]) == Review(
        (), None, Luck.EVEN, None, ("SNELL",), ("SNELL",)
    )


def test_words_that_have_left_the_lists_still_count(coach):
    review = coach.review(finished("QQQQQ", "ZZZZZ QQQQQ"), RHYMES)
    assert ([step.before for step in review.steps], review.line[-1]) == ([8, 8], "QQQQQ")


def test_lists_follow_the_language_s_alphabet(tmp_path):
    rules = made_up_rules(tmp_path, RUSSIAN, 3)
    [step] = Coach().review(finished("ЁЛЬ", "ДОМ", rules=rules), ["ЖЛЬ", "ЁЛЬ", "ЕЛЬ"]).steps
    assert (step.remaining, step.advice.word) == (("ЕЛЬ", "ЁЛЬ", "ЖЛЬ"), "ЕЛЬ")


@pytest.mark.parametrize(
    ("alphabet", "length"),
    [(GREEK, 3), (RUSSIAN, 4), (GREEK, 7), (RUSSIAN, 12), ("ЁЯ", 11)],
    ids=["Greek 3", "Russian 4", "Greek 7", "Russian 12", "two letters 11"],
)
@pytest.mark.parametrize("hard", [False, True])
def test_other_rules_agree_with_a_plain_recount(tmp_path, alphabet, length, hard):
    pack = letter_strings(length, 70, alphabet, length)
    rules = made_up_rules(tmp_path, alphabet, length, pack, turns=9)
    game = ordinary_game(random.Random(length), rules, pack, hard=hard)
    for turn, step in enumerate(Coach().review(game, pack).steps):
        before = fitting(game.grids[0][:turn], pack)
        groups = Counter(score(step.word, answer) for answer in before)
        assert (step.before, step.played.groups) == (len(before), len(groups))
        assert (step.played.largest, step.played.can_win) == (max(groups.values()), step.word in before)


def test_memory_stays_bounded_at_twelve_letters(tmp_path):
    dictionary = letter_strings(5, 3000, "ABCDEFGH", 12)  # few letters make for many sets of places
    rules = made_up_rules(tmp_path, length=12, dictionary=dictionary)
    tracemalloc.start()
    try:
        review = Coach().review(finished(dictionary[0], dictionary[1], rules=rules), dictionary[:400])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert review.line[-1] == dictionary[0]
    assert peak < 30_000_000
