from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from engine.packs import candidates, pack_name, pick_at_random

WORDS = [f"WORD{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
some_words = st.lists(st.sampled_from(WORDS), max_size=40)


def draw(chance, words, earlier, count):
    """The next answers, oldest first. They join `earlier`."""
    for _ in range(count):
        earlier.insert(0, chance.choice(candidates(words, earlier)))
    return earlier[:count][::-1]


@given(st.integers(2, 20), st.randoms())
def test_an_unranked_pack_gives_each_word_once_a_round_and_none_twice_running(size, chance):
    words, earlier = WORDS[:size], []
    for _ in range(5):
        assert sorted(draw(chance, words, earlier, size)) == words
    assert all(word != previous for word, previous in pairwise(earlier))


@given(st.randoms())
def test_words_that_join_a_pack_come_first_and_then_take_their_turn(chance):
    earlier = []
    draw(chance, WORDS[:8], earlier, 27)
    assert sorted(draw(chance, WORDS[:10], earlier, 2)) == WORDS[8:10]
    assert sorted(draw(chance, WORDS[:10], earlier, 10)) == WORDS[:10]


def test_the_largest_pack_is_played_to_its_last_word_in_its_second_round():
    words = [f"W{number}" for number in range(5000)]
    assert candidates(words, [*words[1:], *words]) == words[:1]


@given(some_words, st.integers(8, 20))
def test_a_ranked_answer_comes_from_at_least_half_of_its_pack(recent, size):
    found = candidates(WORDS[:size], recent, competitive=True)
    assert 2 * len(found) >= size
    assert not set(found) & set(recent[:1])


def test_a_large_ranked_pack_avoids_every_recent_answer(shipped):
    words = list(shipped.packs["classic"].of_length(5))
    assert candidates(words, words[:365], competitive=True) == words[365:]


def test_a_single_word_is_drawn_again():
    assert candidates(["HUSKY"], ["HUSKY"], competitive=True) == ["HUSKY"]
    assert pick_at_random(candidates(["HUSKY"], ["HUSKY"])) == "HUSKY"


def test_a_name_is_the_same_however_it_is_typed():
    assert {pack_name(name) for name in ("Café  Words", "cafe\u0301 words", " CAFÉ words ")} == {"café words"}
