"""The coach's advice and outlooks, against a solver that tries everything."""

import random
import tracemalloc
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations
from string import ascii_uppercase

import pytest

from bot.shipped_words import CLASSIC_PACK, shipped_packs
from engine.clues import Clues
from engine.coach.coach import Coach, solve, solve_all
from engine.coach.outlook import Division, Outlook
from engine.game import Game, hard_mode_breach
from engine.language import Language
from engine.rules import STANDARD_RULES, Rules
from engine.scoring import Row, score
from engine.variant import Variant
from engine.variants.double import DOUBLE
from engine.variants.quad import QUAD

RUSSIAN = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"  # Ё is out of Unicode's order
RHYMES = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH", "WATCH"]
EVERYDAY = STANDARD_RULES.language.everyday(5)


@pytest.fixture(scope="module")
def classic():
    return list(shipped_packs()[CLASSIC_PACK].of_length(5))


def made_up_rules(folder, everyday=(), *, alphabet=ascii_uppercase, length=5, turns=6, boards=1):
    (folder / f"everyday-{length}.txt").write_text("\n".join(everyday), "utf-8")
    language = Language("xx", alphabet, (alphabet,), folder)
    return Rules(language, length, Variant("made up", turns, par=4, answer_count=boards))


def boards_after(answers, words, pack, *, rules=STANDARD_RULES, hard=False, blocked=()):
    game = Game.replay(rules, tuple(answers.split()), words.split(), hard=hard)
    boards = Coach().opening(game, pack, blocked)
    for guess in game.guesses:
        boards = boards.after(guess)
    return boards


def letter_strings(chance, count, alphabet, length):
    words = {}
    while len(words) < count:
        words["".join(chance.choices(alphabet, k=length))] = None
    return list(words)


def near_rhymes(chance, count, alphabet, length):
    """They differ in two places at most, and mostly in one, which makes for traps."""
    [ending] = letter_strings(chance, 1, alphabet, length - 2)
    starts = [first + second for first in alphabet for second in alphabet[:2]]
    return [start + ending for start in chance.sample(starts, count)]


def brute_force(guesses, hard=False):
    """Gives the outlook of a word that is followed by the best play. A case has an answer for each board."""
    marks = cache(score)

    def play(word, cases, turns, legal=tuple(guesses)):
        groups = defaultdict(list)
        for case in cases:
            groups[tuple(marks(word, answer) for answer in case)].append(tuple(a for a in case if a != word))
        losses, total = 0, len(cases)
        for shown, group in groups.items():
            clues = Clues.of([Row(word, shown[0])]) if hard else None
            allowed = tuple(w for w in legal if not hard_mode_breach(w, clues)) if hard else legal
            lost, taken = best(tuple(group), turns - 1, allowed)
            losses, total = losses + lost, total + taken
        return losses, total

    @cache
    def best(cases, turns, legal):
        if not cases[0]:
            return 0, 0
        if turns == 0:
            return len(cases), len(cases)
        return min(play(word, cases, turns, legal) for word in legal)

    def outlook(word, cases, turns):
        losses, total = play(word, cases, turns)
        return Outlook(losses / len(cases), total / len(cases))

    return outlook


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_one_board_agrees_with_brute_force(tmp_path, seed, hard):
    chance, length, turns = random.Random(seed), 3 + seed % 10, 1 + seed // 2 % 5
    letters = RUSSIAN[:8]
    pack = (near_rhymes if seed % 3 else letter_strings)(chance, chance.randint(3, 12), letters, length)
    *everyday, obscure = letter_strings(chance, 7, letters, length)
    rules = made_up_rules(tmp_path, everyday, alphabet=RUSSIAN, length=length, turns=turns)
    boards = boards_after(pack[0], "", pack, rules=rules, hard=hard)
    truth, cases = brute_force([*pack, *everyday], hard), [(answer,) for answer in pack]
    outlooks = {word: truth(word, cases, turns) for word in [*pack, *everyday]}

    assert boards.searched
    assert boards.advice.outlook == outlooks[boards.advice.word] == min(outlooks.values())
    assert (boards.advice.word in pack) == any(outlooks[word] == boards.advice.outlook for word in pack)
    assert {word: boards.outlook(word) for word in outlooks} == outlooks
    assert boards.outlook(obscure) == truth(obscure, cases, turns)
    assert boards.wasted == truth("Я" * length, cases, turns)


@pytest.mark.parametrize("seed", range(24))
def test_several_boards_agree_with_brute_force(tmp_path, seed):
    chance, count = random.Random(seed), 2 + seed % 2
    turns = count - 1 + seed // 2 % 4
    pack = near_rhymes(chance, 6 if count == 2 else 4, "ABCDE", 4)
    *everyday, obscure = letter_strings(chance, 4, "ABCDE", 4)
    rules = made_up_rules(tmp_path, everyday, length=4, turns=turns, boards=count)
    boards = boards_after(" ".join(pack[:count]), "", pack, rules=rules)
    truth, cases = brute_force([*pack, *everyday]), list(permutations(pack, count))
    outlooks = {word: truth(word, cases, turns) for word in [*pack, *everyday]}

    assert boards.searched
    assert boards.advice.outlook == outlooks[boards.advice.word] == min(outlooks.values())
    assert {word: boards.outlook(word) for word in outlooks} == outlooks
    assert boards.outlook(obscure) == truth(obscure, cases, turns)
    assert boards.wasted == truth("ZZZZ", cases, turns)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_with_many_words_the_outlook_is_that_of_the_lines_or_a_little_worse(classic, seed, hard):
    pack = random.Random(seed).sample(classic, 120)
    [position] = boards_after(pack[0], "", pack, hard=hard).positions
    lines = list(position.lines())
    average = sum(map(len, lines)) / len(pack)
    assert position.advice.outlook.losing == 0
    assert average <= position.advice.outlook.guesses <= average + 0.02


def test_a_trap_is_broken_while_there_is_time(classic):
    boards = boards_after("CATCH", "AUDIO TAMER NATTY", classic)
    [position] = boards.positions
    assert position.answers.spelled() == ("BATCH", "CATCH", "FATAL", "HATCH", "LATCH", "PATCH", "WATCH")
    assert boards.advice.word in EVERYDAY
    assert boards.advice.outlook.losing == 0
    assert boards.outlook("WATCH").losing == 1 / 7


def test_on_the_last_turn_every_answer_is_equal(classic):
    boards = boards_after("CIDER", "HOUSE PAGER FLYER BIKER RIVER", classic)
    answers = boards.positions[0].answers.spelled()
    assert {"CIDER", "MINER"} <= set(answers)
    assert {boards.outlook(word) for word in answers} == {boards.advice.outlook}
    assert boards.advice.outlook.losing == (len(answers) - 1) / len(answers)
    assert boards.outlook("MINCE") == boards.wasted == Outlook(1, 2)


def test_an_obscure_word_can_beat_the_advice(tmp_path):
    boards = boards_after("WATCH", "", RHYMES[:5] + RHYMES[6:], rules=made_up_rules(tmp_path))
    assert boards.outlook("BLWMZ") < boards.advice.outlook


def test_a_division_has_the_sizes_of_the_groups():
    [position] = boards_after("WATCH", "", RHYMES).positions
    assert position.groups("CLAMP") == {
        "Y-Y--": ("BATCH", "HATCH", "WATCH"),
        "G-Y--": ("CATCH",),
        "YYY--": ("LATCH",),
        "Y-YY-": ("MATCH",),
        "Y-Y-Y": ("PATCH",),
    }
    assert position.division("CLAMP") == Division((3, 1, 1, 1, 1), can_win=False)
    assert position.division("WATCH") == Division((6, 1), can_win=True)


@pytest.mark.parametrize("hard", [False, True])
def test_advice_is_legal_and_everyday_or_of_the_pack(classic, hard):
    pack = [*random.Random(1).sample(classic, 300), "SNELL"]
    lines = list(solve_all(STANDARD_RULES, pack, hard=hard))
    assert sorted(line[-1].word for line in lines) == sorted(pack)
    for line in lines:
        for turn, row in enumerate(line):
            assert row.word in EVERYDAY or row.word in pack
            assert row.marks == score(row.word, line[-1].word)
            assert not (hard and hard_mode_breach(row.word, Clues.of(line[:turn])))


@pytest.mark.parametrize(("answers", "variant"), [("CATCH", STANDARD_RULES.variant), ("CATCH PATCH", DOUBLE)])
def test_a_blocked_word_is_not_advised(answers, variant):
    rules, blocked = replace(STANDARD_RULES, variant=variant), ["CAT"]
    for _ in range(4):
        word = boards_after(answers, "", RHYMES, rules=rules, blocked=blocked).advice.word
        assert word not in blocked
        blocked.append(word)


def test_a_blocked_word_is_no_answer_unless_it_was_the_game_s():
    pack = ["BATCH", "CATCH", "HATCH"]
    boards = boards_after("BATCH", "", pack, blocked=["BATCH", "CATCH"])
    assert boards.positions[0].answers.spelled() == ("BATCH", "HATCH")
    assert [guess.word for guess in boards.line(["BATCH"])] == ["HATCH", "BATCH"]


def test_a_challenge_s_rude_word_is_advised_only_when_nothing_else_is_left():
    boards = boards_after("PRICK", "", None)
    assert len(boards.positions[0].answers) == len(EVERYDAY) + 1
    *earlier, last = boards.line(["PRICK"])
    for guess in earlier:
        assert guess.word in EVERYDAY
        boards = boards.after(guess)
    assert boards.positions[0].answers.spelled() == (last.word,) == ("PRICK",)


def test_a_word_is_taken_as_an_answer_only_where_it_fits():
    rules = replace(STANDARD_RULES, variant=DOUBLE)
    boards = boards_after("CATCH ZEBRA", "MATCH", [*RHYMES, "ZEBRA"], rules=rules).with_answer("NATCH")
    assert ["NATCH" in position.answers for position in boards.positions] == [True, False]


def test_a_board_s_only_answer_is_played_first(classic):
    rules = replace(STANDARD_RULES, variant=QUAD)
    boards = boards_after("FUZZY CRANE SPLIT MOUND", "FIZZY", classic, rules=rules)
    assert (boards.searched, boards.advice.word) == (False, "FUZZY")


def test_without_a_spare_turn_only_a_possible_answer_can_win(classic):
    rules = replace(STANDARD_RULES, variant=replace(DOUBLE, turns=3))
    boards = boards_after("CRANE SPLIT", "MOUND", classic, rules=rules)
    assert not boards.searched
    assert any(boards.advice.word in position.answers for position in boards.positions)
    assert boards.advice.outlook.losing < boards.outlook("MOIST").losing == boards.wasted.losing == 1


@pytest.mark.parametrize(("variant", "length"), [(DOUBLE, 5), (QUAD, 5), (DOUBLE, 4), (QUAD, 8)])
def test_the_line_solves_every_board_in_time(variant, length):
    rules, chance = replace(STANDARD_RULES, variant=variant, length=length), random.Random(length)
    pack, coach = list(shipped_packs()[CLASSIC_PACK].of_length(length)), Coach()
    for _ in range(4):
        answers = tuple(chance.sample(pack, variant.answer_count))
        line = coach.opening(Game(rules, answers), pack).line(answers)
        game = Game.replay(rules, answers, [guess.word for guess in line], hard=False)
        assert (game.won, game.guesses) == (True, line)
        assert len(line) <= variant.turns


@pytest.mark.parametrize("hard", [False, True])
def test_solve_agrees_with_solve_all_on_any_letters(tmp_path, hard):
    words = letter_strings(random.Random(1), 90, RUSSIAN, 4)
    rules, pack = made_up_rules(tmp_path, words, alphabet=RUSSIAN, length=4), words[:30]
    lines = {line[-1].word: line for line in solve_all(rules, pack, hard=hard)}
    assert lines == {answer: solve(rules, answer, pack, hard=hard) for answer in pack}


@pytest.mark.parametrize("count", [1, 2])
def test_a_line_goes_on_past_the_last_turn(tmp_path, count):
    pack = [f"{letter}ZZZZ" for letter in "ABCDEFGHI"]
    rules = made_up_rules(tmp_path, boards=count)
    line = boards_after(" ".join(pack[-count:]), "", pack, rules=rules).line(pack[-count:])
    assert Counter(guess.word for guess in line) == Counter(pack)


def test_an_empty_pack_has_no_lines():
    assert not list(solve_all(STANDARD_RULES, [], hard=False))


def test_each_pack_has_its_own_opener():
    coach, game = Coach(), Game(STANDARD_RULES, ("QQQQQ",))
    assert coach.opening(game, ["QQQQQ", "ZZZZZ"]).advice.word == "QQQQQ"
    assert coach.opening(game, ["QQQQQ", "AAAAA"]).advice.word == "AAAAA"


def test_an_outlook_does_not_depend_on_what_was_asked_before(classic):
    words = ["CRONY", "MOUND", "FUZZY", "GROIN"]
    one, other = (boards_after("CRONY", "SLATE", classic, hard=True) for _ in range(2))
    assert [one.outlook(word) for word in words] == [other.outlook(word) for word in words[::-1]][::-1]


@pytest.mark.parametrize("misfit", ["CAT", "PLANETS", "ΛΟΓΟΣ", "crane"])
def test_a_word_that_breaks_the_rules_is_named(misfit):
    with pytest.raises(ValueError, match=f"^{misfit} is not 5 letters of {ascii_uppercase}.$"):
        solve(STANDARD_RULES, "WATCH", [*RHYMES, misfit], hard=False)


def test_memory_stays_bounded_over_many_packs_and_lengths():
    coach, chance = Coach(), random.Random(0)
    sizes = [*((length, 3) for length in range(3, 13) for _ in range(3)), (12, 250), (12, 5000), (5, 5000)]
    packs = [letter_strings(chance, size, ascii_uppercase, length) for length, size in sizes]
    tracemalloc.start()
    try:
        for pack in packs:
            game = Game(replace(STANDARD_RULES, length=len(pack[0])), (pack[0],))
            assert coach.opening(game, pack).line(game.answers)[-1].word == pack[0]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 12_000_000
