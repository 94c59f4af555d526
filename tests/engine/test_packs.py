from hypothesis import given
from hypothesis import strategies as st

from engine.packs import Pack, pack_name, pick_at_random

WORDS = [f"WORD{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
TWENTY = Pack("twenty", dict.fromkeys(WORDS, ""))
some_words = st.lists(st.sampled_from(WORDS), max_size=40)


def test_an_unranked_pack_repeats_nothing_until_it_is_used_up_and_then_only_old_words():
    recent = []
    for _ in range(60):
        answer = pick_at_random(TWENTY.candidates(recent))
        assert answer not in (recent if len(recent) < 20 else recent[:10])
        recent.insert(0, answer)


@given(some_words, st.sets(st.sampled_from(WORDS), max_size=2), st.sets(st.sampled_from(WORDS), max_size=12))
def test_a_ranked_answer_comes_from_at_least_half_of_its_pack(recent, secret, blocked):
    candidates = TWENTY.candidates(recent, blocked=blocked, secret=secret, ranked=True)
    assert 2 * len(candidates) >= len(WORDS) - len(blocked)
    assert not set(candidates) & (secret | blocked | set(recent[:1]))


def test_a_large_ranked_pack_avoids_every_recent_answer(shipped):
    pack = shipped.packs["classic"]
    words = list(pack.definitions)
    assert pack.candidates(words[:365], ranked=True) == words[365:]


def test_a_single_word_is_drawn_again_even_if_it_is_secret_but_not_if_it_is_blocked():
    pack = Pack("one", {"HUSKY": ""})
    assert pack.candidates(["HUSKY"], secret={"HUSKY"}, ranked=True) == ["HUSKY"]
    assert pack.candidates(["HUSKY"], blocked={"HUSKY"}) == []


def test_a_name_is_the_same_however_it_is_typed():
    assert {pack_name(name) for name in ("Café  Words", "cafe\u0301 words", " CAFÉ words ")} == {"café words"}
