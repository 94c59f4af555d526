from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import rejections as no
from engine.game import Ending, Game
from engine.rules import STANDARD_RULES


def game(answer, *words, hard=False):
    return Game.replay(STANDARD_RULES, (answer,), words, hard=hard)


@pytest.mark.parametrize(
    ("answer", "played", "word", "rejection"),
    [
        ("ABIDE", "CRANE", "AUDIO", no.MustPlace("E", 5)),
        ("ABIDE", "CRANE", "THOSE", no.MustContain("A", 1)),
        ("CYNIC", "CECUM", "CANDY", no.MustContain("C", 2)),
        ("ABIDE", "CRANE", "CRANE", no.AlreadyPlayed("CRANE")),
        ("ABIDE", "CRANE", "XQZZY", no.UnknownWord("XQZZY")),
        ("ABIDE", "CRANE", "CAT", no.WrongLength(3, 5)),
        ("ABIDE", "CRANE", "AB1DE", no.NotLetters(ascii_uppercase)),
        ("ABIDE", "ABIDE", "CRANE", no.GameOver()),
    ],
)
def test_rejections_in_hard_mode(answer, played, word, rejection):
    assert game(answer, played, hard=True).play(word) == rejection


@pytest.mark.parametrize("word", ["SHAKE", "CRATE"])
def test_hard_mode_allows_grey_letters_and_a_yellow_where_it_was(word):
    assert game("ABIDE", "CRANE", hard=True).play(word).turns_left == 4


@given(st.lists(st.text("ABC", min_size=5, max_size=5), min_size=1, max_size=6, unique=True))
def test_hard_mode_never_refuses_the_answer(words):
    *played, answer = words
    assert game(answer, *played, hard=True).play(answer).won


def test_endings_and_their_scores():
    misses = ["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"]
    games = [
        game("ABIDE", *misses, "ABIDE"),
        game("ABIDE", *misses, "FFFFF"),
        game("ABIDE").ended(Ending.GAVE_UP),
        game("ABIDE", "ABIDE").ended(Ending.OUT_OF_TIME),
    ]
    assert [(one.ending, one.outcome.score, one.outcome.points) for one in games] == [
        (Ending.WON, 6, 1),
        (Ending.OUT_OF_TURNS, 7, 0),
        (Ending.GAVE_UP, 7, 0),
        (Ending.WON, 1, 6),
    ]


def test_whether_a_word_could_be_the_answer_goes_by_the_clues_alone():
    one, other = game("ABIDE", "CRANE"), game("MAYBE", "CRANE")
    words = ["ABIDE", "MAYBE", "SORRY"]
    assert [one.could_be_an_answer(word) for word in words] == [True, True, False]
    assert [other.could_be_an_answer(word) for word in words] == [True, True, False]


def test_a_printed_game_keeps_its_secret():
    assert "ABIDE" not in repr(game("ABIDE"))
