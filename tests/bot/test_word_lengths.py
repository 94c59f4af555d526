"""Words of other lengths at the command line, and in the operator's file."""

import tracemalloc
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.app import app
from bot.settings import BadSetting
from bot.words import WordBank, words_summary

HEADER_NEEDED = 'To play words of other lengths, put a row that says "word" above them.'


def saved(text):
    Path("mine.csv").write_text(text.replace(" / ", "\n"))
    return Path("mine.csv")


def guildle(*arguments, typed=""):
    return CliRunner().invoke(app, arguments, input=typed)


@pytest.mark.parametrize(
    ("options", "printed"),
    [([], "WHALE"), (["--length", "3"], "CAT DOG"), (["--length", "any"], "CAT WHALE DOG ELEPHANT")],
)
def test_words_prints_the_length_that_is_asked_for(options, printed):
    saved("cat / whale / dog / elephant")
    assert guildle("words", "mine.csv", *options).stdout.split() == printed.split()


def test_words_names_the_lengths_that_a_file_has():
    saved("cat / whale")
    assert (
        guildle("words", "mine.csv").stderr.splitlines()[-1]
        == "--length any prints the words of other lengths too."
    )
    missing = guildle("words", "mine.csv", "--length", "7")
    assert (missing.exit_code != 0, missing.stdout) == (True, "")
    assert missing.stderr.endswith(
        "The word file mine.csv has no 7-letter words. Its words have 3 or 5 letters.\n"
    )


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Spelling / word / cat / whale", "1 pack; the default, default, has 2 words of 3 or 5 letters."),
        ("word / cat / bird / planet", "1 pack; the default, default, has 3 words of 3, 4 or 6 letters."),
        ("word,pack / cat, / whale,sea", "2 packs; the default, sea, has 1 word of 5 letters."),
        ("Spelling / cat / whale", f"1 pack; the default, default, has 1 word of 5 letters. {HEADER_NEEDED}"),
    ],
)
def test_the_operators_file_gives_other_lengths_only_under_a_header(text, summary):
    assert words_summary(WordBank.load(saved(text))) == summary


def test_the_operators_file_with_no_header_and_no_five_letter_word_is_refused():
    with pytest.raises(BadSetting) as refusal:
        WordBank.load(saved("Spelling / cat / bird"))
    assert (
        str(refusal.value) == f"Cannot use the word file mine.csv. It has no 5-letter words. {HEADER_NEEDED}"
    )


def test_solve_takes_its_length_from_the_word_or_the_option(monkeypatch):
    monkeypatch.setenv("GUILDLE_WORDS", str(saved("word / cat / whale")))
    assert guildle("solve", "cat").stdout.splitlines() == ["[C] [A] [T]", "Found in 1 guess."]
    assert guildle("solve", "--all", "--length", "3").stdout.splitlines()[-1] == "average 1.0000, worst 1"
    refusal = guildle("solve", "--all", "--length", "4")
    assert refusal.stderr.endswith("The pack default has no 4-letter words. Its words have 3 or 5 letters.\n")


@pytest.mark.parametrize(
    ("options", "length"), [([], 5), (["--length", "3"], 3), (["--length", "7"], 7), (["--pack", "big"], 8)]
)
def test_play_takes_its_length_from_the_option_or_the_pack(monkeypatch, options, length):
    monkeypatch.setenv("GUILDLE_WORDS", str(saved("word,pack / cat, / whale, / elephant,big")))
    opening = guildle("play", "--no-hard", *options).stdout.splitlines()[0]
    assert opening == f"Find the {length}-letter word in 6 guesses."


def test_the_shipped_words_take_little_memory_at_every_length():
    tracemalloc.start()
    bank = WordBank.load()
    definitions = sum(map(bool, bank.definitions.values()))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (definitions, held < 600_000) == (len(bank.definitions), True)
