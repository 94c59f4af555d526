"""The evasive variant, against a plain reading of its rule."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from engine.game import Ending, Game
from engine.languages import ENGLISH
from engine.pool import Cover, Pool
from engine.rules import Rules
from engine.scoring import score
from engine.variants.evasive import EVASIVE

words = st.text("ABCD", min_size=4, max_size=4)  # few letters, so that most repeat


def game_among(pool_words, blocked=(), *, hard=False):
    cover = Cover(Pool.of(dict.fromkeys(pool_words, "")), tuple(blocked))
    drawn = next(word for word in pool_words if word not in blocked)
    return Game.new(Rules(ENGLISH, len(drawn), EVASIVE), (drawn,), hard=hard, cover=cover)


@given(st.lists(words, min_size=2, max_size=40, unique=True), st.lists(words, unique=True, max_size=10))
def test_it_dodges_to_a_largest_group_and_ends_on_a_word_that_fits_every_clue(pool_words, guesses):
    blocked, left = pool_words[:1], pool_words[1:]
    game = game_among(pool_words, blocked)
    for word in guesses:
        if game.over:
            break
        sizes = Counter(score(word, answer) for answer in left)
        game = game.play(word, guesses)
        [marks] = game.guesses[-1].marks
        assert sizes[marks] == max(sizes.values())
        assert game.won == (left == [word])
        left = [answer for answer in left if score(word, answer) == marks]
    assert game.ended(Ending.GAVE_UP).answers[0] in left


def test_a_tie_goes_to_the_marks_that_tell_least():
    game = game_among(["BATCH", "BEACH", "GHOST"]).play("BATCH")
    assert game.guesses[-1].marks == ("--Y-Y",)


def test_it_has_ten_guesses_and_takes_hard_mode():
    rhymes = [f"{letter}ILL" for letter in "BDFGHKMPSTW"]
    game = game_among(rhymes, hard=True)
    for word in rhymes[:10]:
        game = game.play(word)
    assert (game.hard, game.ending, game.answers) == (True, Ending.OUT_OF_TURNS, ("WILL",))
