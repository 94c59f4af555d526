import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import Game
from engine.languages import ENGLISH, LANGUAGES
from engine.rules import STANDARD_RULES, Rules
from engine.small_talk import is_chatter, is_small_talk
from engine.word_list import WordList

GUESSES = [
    "crane",
    "CRANE",
    "Crane.",
    "C R A N E",
    "||crane||",
    "**crane**",
    "ｃｒａｎｅ",
    " crane\n",
    "`crane`",
]
GUESSES += ["||**Crane.**||", "*crane*.", "cra\u200bne", "crâne", "cra\u0302ne"]
CHAT = [
    "lol",
    "thanks",
    "brb lunch",
    "gg all",
    "i am ok",
    "she'll",
    "maybe?",
    "hello!",
    "12345",
    "",
    "hello...",
]
CHAT += [
    "https://example.com",
    "*their",
    "~~crane~~",
    ":smile:",
    "> crane",
    "привет",
    "приве",
    "maße",
    "a\nb\nc\nd\ne",
]


@pytest.mark.parametrize("text", GUESSES)
def test_guesses(text):
    assert STANDARD_RULES.read_word(text) == "CRANE"


@pytest.mark.parametrize("text", CHAT)
def test_ordinary_chat(text):
    assert STANDARD_RULES.read_word(text) is None


def test_a_dotless_i_is_an_i():
    assert STANDARD_RULES.read_word("lıght") == "LIGHT"


def talk(word):
    if word in STANDARD_RULES.dictionary:
        return is_small_talk(word.lower(), Game.new(STANDARD_RULES, ("ABIDE",), hard=False))
    return is_chatter(word, ENGLISH)


@pytest.mark.parametrize(
    "word",
    [
        "HELLO",
        "SORRY",
        "RIGHT",
        "NIGHT",
        "MAYBE",
        "GREAT",
        "NICE",
        "THANKS",
        "LMAOO",
        "HAHAH",
        "NOOOO",
        "OKAYY",
        "BAHAH",
    ],
)
def test_small_talk(word):
    assert talk(word)


@pytest.mark.parametrize("word", "CRANE SLATE AUDIO ADIEU RAISE COCOA MAMMA CRNAE SLAET".split())  # noqa: SIM905
def test_guesses_and_their_typos_are_not_small_talk(word):
    assert not talk(word)


three_letters = st.text("ABЖ", min_size=3, max_size=3)


@given(st.sets(three_letters), st.text("ABЖ", max_size=4))
def test_a_word_list_is_a_set(words, word):
    packed = WordList(words, 3)
    assert (word in packed, list(packed), len(packed)) == (word in words, sorted(words), len(words))


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("GRÖSSE", "GRÖẞE"),
        ("Groesse", "GRÖẞE"),
        ("||schoen||", "SCHÖN"),
        ("Aepfel", "ÄPFEL"),
        ("Masse", "MASSE"),
        ("Feuer", "FEUER"),
        ("Wasser", None),
        ("Poesie", None),
    ],
)
def test_german_digraphs_are_read_as_letters_where_that_makes_a_word(typed, word):
    assert Rules(LANGUAGES["de"], 5, STANDARD_RULES.variant).read_word(typed) == word
