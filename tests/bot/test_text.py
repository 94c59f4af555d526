import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.text.markup import plain
from bot.ui.text.names import bold_name, shortened
from bot.ui.text.viewer import Viewer
from engine.text import decode

VIEWER = Viewer()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[a](https://b.c)", r"\[a\](https\:\/\/b.c)"),
        ("<t:1:R> :tada:", r"\<t\:1\:R\> \:tada\:"),
        ("a\n# b\u202e", r"a \# b"),
        ("back\\", "back\\\\"),
        ("שרה", "\u2068שרה\u2069"),
    ],
)
def test_users_text_stays_text(text, shown):
    assert plain(text) == shown


def test_long_names_are_cut_before_they_are_escaped():
    assert shortened(["*" * 32], VIEWER) == {"*" * 32: "\\*" * 19 + "…"}
    assert bold_name("*" * 32, VIEWER) == "**" + "\\*" * 32 + "**", "alone, it is not cut"


def test_rounding_never_claims_all_or_none():
    assert [VIEWER.percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]


def test_exact_halves_round_up():
    assert [VIEWER.number(number, 2) for number in (3.625, 107 / 40, 3.624, 4)] == [
        "3.63",
        "2.68",
        "3.62",
        "4.00",
    ]
    assert [VIEWER.number(number) for number in (2.5, 1234.5)] == ["3", "1,235"]
    assert [VIEWER.percent(share) for share in (1 / 8, 57 / 200)] == ["13%", "29%"]


@pytest.mark.parametrize("symbol", ["👨\u200d👩\u200d👧", "🇧🇷", "👍🏽", "e\u0301"])
def test_names_are_cut_between_whole_symbols(symbol):
    assert shortened([symbol * 6], VIEWER, 5) == {symbol * 6: symbol * 4 + "…"}
    assert shortened([symbol * 5], VIEWER, 5) == {symbol * 5: symbol * 5}


@pytest.mark.parametrize(
    ("name", "shown"),
    [("", "Player"), ("\u3164", "Player"), ("\u2800\u200b", "Player"), ("\u3164" * 25 + "x", "x")],
)
def test_a_name_is_never_blank(name, shown):
    assert bold_name(name, VIEWER) == f"**{shown}**"
    assert shortened([name], VIEWER) == {name: shown}


def test_names_that_begin_alike_show_where_they_differ():
    names = ["Christopher Robin", "Christopher Lee", "Christine"]
    assert list(shortened(names, VIEWER, 12).values()) == ["Chris… Robin", "Chris…er Lee", "Christine"]


@given(st.sets(st.text("ab ", min_size=10, max_size=32).map(lambda name: f"a{name}b"), max_size=20))
def test_no_two_names_are_cut_to_look_the_same(names):
    labels = shortened(names, VIEWER, 12).values()
    assert len(set(labels)) == len(names)
    assert all(len(label) <= 12 for label in labels)


def test_a_text_escapes_what_users_wrote_and_groups_digits():
    assert VIEWER.say("{pack} has {words}", pack="*x*", words=12_859) == "\\*x\\* has 12,859"


@given(
    st.lists(st.sampled_from(["apple", "naïve", "señal", "schön", "crâne", "éclat"]), min_size=1, max_size=4)
)
def test_a_short_list_in_utf_8_is_not_taken_for_another_encoding(words):
    assert decode("\n".join(words).encode()) == "\n".join(words)
