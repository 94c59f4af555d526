import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.clues import Clues
from engine.game import Game
from engine.rules import STANDARD_RULES
from engine.scoring import Row, score

CASES = """
LEAVE LASER GY-Y-   LEAVE LLAMA G-G--   LEAVE LEEDS GGY--   LEAVE LARVA GY-G-   LEAVE LEAVE GGGGG
PHONE BOOKS --G--   ERROR ARROW -GGG-   ERROR BREAK -GY--   ERROR RRRRR -GG-G   ERROR RRRRX YGG--
THOSE GEESE ---GG   DREAD ADDED YY-YG   HASTE HARSH GG-Y-   ABIDE SPEED --Y-Y
""".split()  # noqa: SIM905

# Few letters, so that most words repeat some.
five_letters = st.text("ABCD", min_size=5, max_size=5)


def counted_score(guess, answer):
    """Decides each letter by counting alone, with no pool of letters to use up."""
    wrong = [i for i in range(len(answer)) if guess[i] != answer[i]]

    def mark(i):
        asked = sum(guess[j] == guess[i] for j in wrong if j <= i)
        available = sum(answer[j] == guess[i] for j in wrong)
        return "G" if i not in wrong else "Y" if asked <= available else "-"

    return "".join(map(mark, range(len(answer))))


@pytest.mark.parametrize(("answer", "guess", "marks"), list(zip(*[iter(CASES)] * 3, strict=True)))
def test_cases(answer, guess, marks):
    assert score(guess, answer) == marks


@given(five_letters, five_letters)
def test_agrees_with_an_independent_scorer(guess, answer):
    assert score(guess, answer) == counted_score(guess, answer)


@given(five_letters, st.lists(five_letters, max_size=6))
def test_clues_are_true_of_the_answer(answer, guesses):
    clues = Clues.of([Row(guess, score(guess, answer)) for guess in guesses])
    assert all(answer[position] == letter for position, letter in clues.placed.items())
    known = "".join(clues.placed.values()) + clues.misplaced
    assert all(known.count(letter) <= answer.count(letter) for letter in known)
    assert set(known) == set(answer) & set("".join(guesses))
    assert set(clues.untried("ABCDE")) == set("ABCDE") - set("".join(guesses))


def test_a_letter_can_be_both_placed_and_misplaced():
    clues = Clues.of(Game.replay(STANDARD_RULES, ("ERROR",), ["RRRRX"], hard=False).grids[0])
    assert (clues.placed, clues.misplaced) == ({1: "R", 2: "R"}, "R")
