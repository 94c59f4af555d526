"""The coach's array code, against the plain rules."""

import random
from collections import Counter
from dataclasses import replace
from math import log
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.clues import Clues
from engine.coach.costs import ONE_GUESS, guess_costs, least_cost, least_costs, likely_costs, table_costs
from engine.coach.grouping import first_of_each_division
from engine.coach.hard_mode import HardMode
from engine.coach.patterns import marks_of, pattern_blocks, pattern_of, pattern_table
from engine.coach.shortlist import letter_entropy, shortlist
from engine.coach.words import Words
from engine.game import hard_mode_breach
from engine.rules import STANDARD_RULES
from engine.scoring import Row, score

RUSSIAN = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
SYLLABLES = "".join(map(chr, range(0xAC00, 0xAC00 + 300)))  # more than a byte can number
LENGTHS = range(3, 13)

quick = settings(max_examples=60, derandomize=True, deadline=None)


def rules_for(alphabet, length):
    """Their dictionary is never read."""
    return replace(
        STANDARD_RULES, language=replace(STANDARD_RULES.language, alphabet=alphabet), length=length
    )


def random_words(rules, count, seed):
    """Of few letters, so that most repeat some, and from both ends of the alphabet."""
    letters = rules.language.alphabet[:3] + rules.language.alphabet[-3:]
    chance, words = random.Random(seed), {}
    while len(words) < count:
        words["".join(chance.choices(letters, k=rules.length))] = None
    return list(words)


any_rules = st.builds(
    rules_for, st.sampled_from([ascii_uppercase, RUSSIAN, SYLLABLES]), st.sampled_from(LENGTHS)
)
seeds = st.integers(0, 1000)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("alphabet", [ascii_uppercase, RUSSIAN, SYLLABLES], ids=len)
def test_patterns_agree_with_score(alphabet, length):
    rules = rules_for(alphabet, length)
    words = [
        *random_words(rules, 16, seed=length),
        alphabet[0] * length,
        alphabet[-1] * length,
        alphabet[:length],
    ]
    guesses, answers = words, words[3:]
    patterns = np.vstack(list(pattern_blocks(Words.of(guesses, rules), Words.of(answers, rules), height=4)))
    assert patterns.tolist() == [
        [pattern_of(score(guess, answer)) for answer in answers] for guess in guesses
    ]


def test_patterns_agree_with_score_across_batches():
    dictionary = sorted(STANDARD_RULES.dictionary)
    guesses, answers = Words.of(dictionary[::50], STANDARD_RULES), Words.of(dictionary, STANDARD_RULES)
    patterns = np.vstack(list(pattern_blocks(guesses, answers, height=7)))
    assert patterns[:, ::1000].tolist() == [
        [pattern_of(score(guess, answer)) for answer in dictionary[::1000]] for guess in dictionary[::50]
    ]


@quick
@given(any_rules, seeds, st.integers(0, 3))
def test_hard_mode_agrees_with_the_game(rules, seed, turns):
    answer, *others = random_words(rules, 20, seed)
    rows = [Row(word, score(word, answer)) for word in others[:turns]]
    guesses = [*others, answer, answer[::-1]]
    hard_mode, legal = HardMode(Words.of(guesses, rules)), np.ones(len(guesses), bool)
    for row in rows:
        legal = hard_mode.legal_after(row, legal)
        assert marks_of(pattern_of(row.marks), rules.length) == row.marks
    assert legal.tolist() == [hard_mode_breach(guess, Clues.of(rows)) is None for guess in guesses]


@quick
@given(any_rules, seeds)
def test_words_are_sorted_found_and_rid_of_repeats(rules, seed):
    known = random_words(rules, 12, seed)
    spelled = random.Random(seed).choices(known, k=15)
    words = Words.of(spelled, rules)
    in_order = sorted(spelled, key=lambda word: [rules.language.alphabet.index(letter) for letter in word])
    assert words.alphabetical().spelled() == tuple(in_order)
    assert words.without_repeats().spelled() == tuple(dict.fromkeys(spelled))
    assert {word for word in known if word in words} == set(spelled)
    assert Words.of(known, rules).within(words).tolist() == [word in spelled for word in known]


@pytest.mark.parametrize(("length", "size"), [(3, 54), (5, 486), (8, 13122)])
def test_group_costs_follow_the_documented_formula(length, size):
    assert (likely_costs(size, 5, length)[[0, 1, 2, size]] / ONE_GUESS).tolist() == [0, 1, 3, 3 * size - 1]


# Few answers are compared in pairs. More are counted, or sorted where patterns far outnumber them.
@pytest.mark.parametrize(
    ("length", "size"),
    [
        (3, 70),
        *((5, size) for size in (1, 2, 9, 64, 65, 400)),
        (6, 64),
        (6, 65),
        (6, 200),
        (8, 1700),
        (12, 30),
        (12, 300),
    ],
)
def test_a_guess_costs_the_sum_of_its_groups(length, size):
    rules = rules_for(RUSSIAN, length)
    words = random_words(rules, size + 8, seed=size)
    answers, guesses = words[:size], words[-12:]
    by_size = likely_costs(size, 5, length)
    groups = [Counter(score(guess, answer) for answer in answers if answer != guess) for guess in guesses]
    expected = [sum(by_size[count] for count in group.values()) for group in groups]
    lists = Words.of(guesses, rules), Words.of(answers, rules)
    assert guess_costs(*lists, by_size).tolist() == expected
    assert table_costs(pattern_table(*lists).T, by_size, length).tolist() == expected


@pytest.mark.parametrize("turns", range(5))
def test_least_costs_are_the_least_cost_of_each_size(turns):
    assert least_costs(9, turns).tolist() == [least_cost(size, turns) for size in range(10)]


def test_rows_that_group_their_columns_alike_are_sifted_out():
    table = np.array([[1, 1, 2], [7, 7, 0], [1, 2, 1], [3, 4, 5], [0, 9, 0], [5, 4, 3], [2, 2, 2]], np.uint8)
    assert first_of_each_division(table).tolist() == [0, 2, 3, 6]


@pytest.mark.parametrize("length", [3, 5, 8, 12])
def test_letter_entropy_agrees_with_a_plain_count(length):
    rules = rules_for(RUSSIAN, length)
    words = random_words(rules, 70, seed=length)
    guesses, answers = words[:30], words[20:]

    def entropy(guess, letter):
        alone = guess.translate({ord(other): "?" for other in guess if other != letter})
        chances = [size / len(answers) for size in Counter(score(alone, word) for word in answers).values()]
        return -sum(chance * log(chance) for chance in chances)

    expected = [sum(entropy(guess, letter) for letter in set(guess)) for guess in guesses]
    assert letter_entropy(Words.of(guesses, rules), Words.of(answers, rules)).tolist() == pytest.approx(
        expected
    )


@pytest.mark.parametrize("size", [100, 500, 2000])
def test_the_shortlist_keeps_the_best_guess(size):
    dictionary = sorted(STANDARD_RULES.dictionary)
    guesses = Words.of(dictionary, STANDARD_RULES)
    answers = Words.of(random.Random(size).sample(dictionary, size), STANDARD_RULES)
    short, by_size = shortlist(guesses, answers, 1_000_000), likely_costs(size, 5, 5)
    assert len(short) == 1_000_000 // size
    assert guess_costs(short, answers, by_size).min() == guess_costs(guesses, answers, by_size).min()
