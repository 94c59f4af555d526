import csv
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import log
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase

import pytest

from engine.clues import Clues
from engine.coach.coach import Coach
from engine.coach.review import Cause, Review, TurningPoint
from engine.game import Ending, Game, hard_mode_breach
from engine.language import Language
from engine.rules import STANDARD_RULES, Rules
from engine.scoring import Row, score
from engine.variant import Variant

ROOT = Path(__file__).parents[2]
GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
RUSSIAN = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"  # Ё is out of Unicode's order
RHYMES = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH", "WATCH"]


@pytest.fixture(scope="module")
def coach():
    return Coach(STANDARD_RULES)


@pytest.fixture(scope="module")
def classic():
    with (ROOT / "words.csv").open(encoding="utf-8", newline="") as file:
        return [row["word"] for row in csv.DictReader(file) if row["pack"] == "classic"]


def made_up_rules(folder, alphabet=ascii_uppercase, length=5, dictionary=(), turns=6):
    (folder / f"dictionary-{length}.txt").write_text("\n".join(dictionary), "utf-8")
    return Rules(Language("xx", alphabet, (alphabet,), folder), length, Variant("made up", turns, par=4))


def finished(answer, words, *, hard=False, rules=STANDARD_RULES):
    return Game.replay(rules, (answer,), words.split(), hard=hard).ended(Ending.GAVE_UP)


def fitting(rows, words):
    return [word for word in words if all(score(row.word, word) == row.marks for row in rows)]


def letter_strings(seed, count, alphabet=ascii_uppercase, length=5):
    chance = random.Random(seed)
    return sorted({"".join(chance.choices(alphabet, k=length)) for _ in range(count)})


def test_result_types_load_without_numpy():
    check = "import sys, engine.coach.review; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_classic_is_solved_within_six(coach, classic):
    lines = list(coach.solve_all(classic, hard=False))
    assert sorted(line[-1].word for line in lines) == sorted(classic)
    assert fmean(map(len, lines)) <= 3.45
    assert max(map(len, lines)) <= 6


def test_classic_is_solved_in_hard_mode_with_legal_guesses(coach, classic):
    lines = list(coach.solve_all(classic, hard=True))
    assert sorted(line[-1].word for line in lines) == sorted(classic)
    assert fmean(map(len, lines)) <= 3.56
    for line in lines:
        for turn, row in enumerate(line):
            assert row.marks == score(row.word, line[-1].word)
            assert hard_mode_breach(row.word, Clues.of(line[:turn])) is None


@pytest.mark.parametrize("hard", [False, True])
def test_solve_agrees_with_solve_all_on_any_letters(coach, hard):
    pack = letter_strings(1, 60)
    lines = {line[-1].word: line for line in coach.solve_all(pack, hard=hard)}
    assert lines == {answer: coach.solve(answer, pack, hard=hard) for answer in pack}


def test_the_solver_goes_on_past_the_last_turn(tmp_path):
    pack = [f"{letter}ZZZZ" for letter in "ABCDEFGHI"]
    coach = Coach(made_up_rules(tmp_path))
    assert sorted(map(len, coach.solve_all(pack, hard=True))) == list(range(1, 10))


def test_an_empty_pack_has_no_lines(coach):
    assert not list(coach.solve_all([], hard=False))


def test_each_pack_has_its_own_opener(coach):
    assert coach.solve("QQQQQ", ["QQQQQ", "ZZZZZ"], hard=False)[0].word == "QQQQQ"
    assert coach.solve("QQQQQ", ["QQQQQ", "AAAAA"], hard=False)[0].word == "AAAAA"


def test_an_open_game_is_refused(coach, classic):
    with pytest.raises(ValueError, match="open game"):
        coach.review(Game.replay(STANDARD_RULES, ("ABIDE",), ["CRANE"], hard=False), classic)


def test_steps_count_and_list_the_answers(coach, classic):
    game = finished("WATCH", "ADIEU STORY MATCH CATCH WATCH")
    review = coach.review(game, classic)
    assert tuple(step.row for step in review.steps) == tuple(game.grids[0])
    for turn, step in enumerate(review.steps):
        left = sorted(fitting(game.grids[0][: turn + 1], classic))
        assert (step.before, step.after) == (len(fitting(game.grids[0][:turn], classic)), len(left))
        assert step.remaining == (tuple(left) if len(left) <= 5 else ())
    assert review.line == coach.solve("WATCH", classic, hard=False)
    assert review.skill == round(fmean(step.skill for step in review.steps[1:]))
    assert review.luck == round(fmean(step.luck for step in review.steps))


@pytest.mark.parametrize("hard", [False, True])
def test_the_coach_s_choice_scores_99(coach, classic, hard):
    for answer in random.Random(2).sample(sorted(classic), 8):
        [opener] = coach.review(finished(answer, "FUZZY", hard=hard), classic).steps
        assert opener.skill < 50
        line = " ".join(row.word for row in coach.solve(answer, classic, hard=hard)[:6])
        steps = coach.review(finished(answer, line, hard=hard), classic).steps
        assert steps[0].row.word == opener.choice
        assert [(step.skill, step.choice) for step in steps] == [(99, word) for word in line.split()]


def test_skill_tells_openers_apart(coach, classic):
    openers = ["SLATE", "HOUSE", "AUDIO", "PIZZA", "QAJAQ"]
    skills = [coach.review(finished("ABIDE", word), classic).skill for word in openers]
    assert all(better >= worse + 5 for better, worse in pairwise(skills))


def test_a_guess_that_tells_nothing_scores_0(coach):
    assert coach.review(finished("WATCH", "MATCH FUZZY"), RHYMES).skill == 0


def test_hard_mode_is_judged_against_legal_guesses(coach):
    normal, hard = (
        coach.review(finished("WATCH", "MATCH PATCH", hard=hard), RHYMES).steps[1] for hard in (False, True)
    )
    assert normal.skill < 70
    assert not normal.choice.endswith("ATCH")
    assert (hard.skill, hard.choice) == (99, "PATCH")


@pytest.mark.parametrize("turns", [2, 3, 6, 8])
def test_only_the_last_turn_must_try_to_win(turns):
    rules = replace(STANDARD_RULES, variant=Variant("made up", turns, par=4))
    coach = Coach(rules)
    wasted = ["JAZZY", "FUZZY", "DIZZY", "FIZZY", "JIFFY", "GIDDY", "FUNNY"]  # CLIMB breaks the first clue

    def step(turn, word):
        game = finished("WATCH", " ".join([*wasted[: turn - 1], word]), rules=rules)
        return coach.review(game, RHYMES).steps[-1]

    probe = step(turns, "CLIMB")
    assert probe.skill == 0
    assert probe.choice in RHYMES
    assert step(turns, probe.choice).skill == 99
    for turn in range(1, turns):
        assert step(turn, "CLIMB").skill > 90


def test_with_one_answer_left_any_word_that_fits_scores_99(coach):
    def second_step(word):
        return coach.review(finished("WATCH", f"MATCH {word}"), ["MATCH", "WATCH"]).steps[1]

    assert (second_step("NATCH").skill, second_step("NATCH").choice) == (99, "WATCH")
    assert second_step("WITCH").skill == 0


@pytest.mark.parametrize("hard", [False, True])
def test_a_word_that_fits_loses_nothing_by_being_unlisted(coach, classic, hard):
    chance = random.Random(3)
    unlisted = sorted(STANDARD_RULES.dictionary - set(classic))
    for answer in chance.sample(sorted(classic), 5):
        word = chance.choice(fitting(finished(answer, "CLINT").grids[0], unlisted))
        game = finished(answer, f"CLINT {word}", hard=hard)
        assert coach.review(game, classic).skill >= coach.review(game, [*classic, word]).skill


def test_luck_averages_near_50(classic, tmp_path):
    chance = random.Random(4)
    pack = chance.sample(sorted(classic), 200)
    # Without a dictionary to rank, reviews are quicker, and luck is the same.
    rules = made_up_rules(tmp_path)
    coach = Coach(rules)
    reviews = []
    for answer in pack:
        game = Game(rules, (answer,))
        while not game.over:
            game = game.play(chance.choice(fitting(game.grids[0], pack)), pack)
        reviews.append(coach.review(game, pack))
    luck = [step.luck for review in reviews for step in review.steps]
    assert fmean(luck) == pytest.approx(50, abs=2)
    assert fmean(review.luck for review in reviews) == pytest.approx(50, abs=4)
    assert 0 <= min(luck) < 10 < 90 < max(luck) <= 99


def test_a_coin_toss_is_lucky_when_won(coach):
    pack = ["MATCH", "WATCH"]
    assert [coach.review(finished("WATCH", word), pack).luck for word in pack] == [25, 74]


@pytest.mark.parametrize(
    ("answer", "words", "step", "kind"),
    [
        ("GHOST", "HOUSE GHOST", 0, Cause.LUCKY),
        ("PLANT", "AUDIO STERN MEANT CHANT PLANT", 3, Cause.UNLUCKY),
        ("ABIDE", "CRANE FUZZY", 1, Cause.MISSTEP),
        ("ABIDE", "CRANE", 0, Cause.BREAKTHROUGH),
    ],
)
def test_turning_point(coach, classic, answer, words, step, kind):
    assert coach.review(finished(answer, words), classic).turning_point == TurningPoint(step, kind)


def test_giving_up_at_once_leaves_only_the_coach_s_line(coach, classic):
    line = coach.solve("ABIDE", classic, hard=False)
    assert coach.review(finished("ABIDE", ""), classic) == Review((), None, None, line, None)


def test_a_win_in_one_is_all_luck(coach, classic):
    review = coach.review(finished("ABIDE", "ABIDE"), classic)
    assert (review.skill, review.luck) == (review.steps[0].skill, 99)


def test_a_one_word_pack(coach):
    review = coach.review(finished("SNELL", "SNELL"), ["SNELL"])
    assert (review.skill, review.luck, review.turning_point) == (99, 50, None)
    assert review.line == (Row("SNELL", "GGGGG"),)


def test_words_that_have_left_the_lists_still_count(coach):
    review = coach.review(finished("QQQQQ", "ZZZZZ QQQQQ"), RHYMES)
    assert [step.before for step in review.steps] == [8, 8]
    assert review.line[-1].word == "QQQQQ"


def test_memory_stays_bounded_over_many_packs():
    coach = Coach(STANDARD_RULES)
    packs = [*(letter_strings(seed, 3) for seed in range(100)), STANDARD_RULES.dictionary]
    tracemalloc.start()
    try:
        for pack in packs:
            coach.solve(min(pack), pack, hard=False)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 12_000_000


@pytest.mark.parametrize("misfit", ["CAT", "PLANETS", "ΛΟΓΟΣ", "crane"])
def test_a_word_that_breaks_the_rules_is_named(coach, misfit):
    with pytest.raises(ValueError, match=f"^{misfit} is not 5 letters of {ascii_uppercase}.$"):
        coach.solve("WATCH", [*RHYMES, misfit], hard=False)


def test_ties_and_lists_follow_the_language_s_alphabet(tmp_path):
    rules = made_up_rules(tmp_path, RUSSIAN, 3)
    [step] = Coach(rules).review(finished("ЁЛЬ", "ДОМ", rules=rules), ["ЖЛЬ", "ЁЛЬ", "ЕЛЬ"]).steps
    assert (step.remaining, step.choice) == (("ЕЛЬ", "ЁЛЬ", "ЖЛЬ"), "ЕЛЬ")


def guesses_to_find(count, length):
    """T(n) of docs/coach.md."""
    return 2 * count - 1 + count * log(max(1, count / 2), 3**length)


def plain_cost(guess, answers):
    groups = Counter(score(guess, answer) for answer in answers if answer != guess)
    return sum(guesses_to_find(size, len(guess)) for size in groups.values())


def plain_luck(guess, answer, answers):
    groups = Counter(score(guess, other) for other in answers)
    left = {other: 0 if other == guess else groups[score(guess, other)] for other in answers}
    worse = sum(size > left[answer] for size in left.values())
    same = sum(size == left[answer] for size in left.values())
    return 99 * (worse + same / 2) / len(answers)


@pytest.mark.parametrize(
    ("alphabet", "length"),
    [(GREEK, 3), (RUSSIAN, 4), (ascii_uppercase, 6), (GREEK, 7), (RUSSIAN, 8), (RUSSIAN, 12), ("ЁЯ", 11)],
    ids=["Greek 3", "Russian 4", "English 6", "Greek 7", "Russian 8", "Russian 12", "two letters 11"],
)
@pytest.mark.parametrize("hard", [False, True])
def test_other_rules_agree_with_a_plain_recount(tmp_path, alphabet, length, hard):
    chance = random.Random(length)
    dictionary = letter_strings(length, 90, alphabet, length)
    pack = chance.sample(dictionary, 70)
    rules = made_up_rules(tmp_path, alphabet, length, dictionary, turns=9)
    coach = Coach(rules)
    lines = {line[-1].word: line for line in coach.solve_all(pack, hard=hard)}
    assert sorted(lines) == sorted(pack)

    answer, *played = chance.sample(pack, 4)
    game = finished(answer, " ".join([*played, answer]), hard=hard, rules=rules)
    review, [rows] = coach.review(game, pack), game.grids
    assert review.line == lines[answer]
    assert [step.row for step in review.steps] == rows
    for turn, step in enumerate(review.steps):
        before, clues = fitting(rows[:turn], pack), Clues.of(rows[:turn])
        assert (step.before, step.after) == (len(before), len(fitting([step.row], before)))
        assert step.luck == pytest.approx(plain_luck(step.row.word, answer, before), abs=0.51)
        legal = [word for word in dictionary if not (hard and hard_mode_breach(word, clues))]
        best, wasted = min(plain_cost(word, before) for word in legal), guesses_to_find(len(before), length)
        skill = min(1, (wasted - plain_cost(step.row.word, before)) / (wasted - best))
        assert step.skill == pytest.approx(99 * skill, abs=0.51)
        assert plain_cost(step.choice, before) <= best + 0.001


def test_memory_stays_bounded_at_twelve_letters(tmp_path):
    dictionary = letter_strings(5, 3000, "ABCDEFGH", 12)  # few letters make for many sets of places
    rules = made_up_rules(tmp_path, length=12, dictionary=dictionary)
    tracemalloc.start()
    try:
        review = Coach(rules).review(finished(dictionary[0], dictionary[1], rules=rules), dictionary[:400])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert review.line[-1] == Row(dictionary[0], "G" * 12)
    assert peak < 30_000_000
