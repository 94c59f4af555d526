"""Checks the shipped word files as they stand, without the packages that they are built from."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
WORDS_CSV = ROOT / "words.csv"
DICTIONARY = ROOT / "engine" / "languages" / "en" / "dictionary-5.txt"

NORTHEASTERN = (
    "CABOT LIGHT SMITH LASER DRAFT SKILL ARRAY SMILE HAPPY HUSKY "
    "NORTH CIVIL DAVIS BREAK GREEN RYDER SNELL SPARK CURRY DODGE"
)
ROMAN_NUMERAL = re.compile(r"M*(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")

Rows = list[dict[str, str]]


@pytest.fixture(scope="module")
def rows() -> Rows:
    with WORDS_CSV.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def classic(rows: Rows) -> dict[str, str]:
    return {row["word"]: row["definition"] for row in rows if row["pack"] == "classic"}


@pytest.fixture(scope="module")
def guesses() -> list[str]:
    return DICTIONARY.read_text("utf-8").splitlines()


def test_words_csv_has_three_columns(rows: Rows) -> None:
    assert {tuple(row) for row in rows} == {("word", "pack", "definition")}


@pytest.mark.parametrize("path", [WORDS_CSV, DICTIONARY], ids=lambda path: path.name)
def test_files_end_their_lines_with_lf(path: Path) -> None:
    content = path.read_bytes()
    assert content.endswith(b"\n")
    assert b"\r" not in content


def test_lists_are_large_enough(classic: dict[str, str], guesses: list[str]) -> None:
    assert len(classic) >= 2200
    assert len(guesses) >= 12800


def test_packs_are_classic_and_northeastern(rows: Rows) -> None:
    assert {row["pack"] for row in rows} == {"classic", "northeastern"}


def test_northeastern_pack_is_exactly_its_twenty_words(rows: Rows) -> None:
    assert {row["word"] for row in rows if row["pack"] == "northeastern"} == set(NORTHEASTERN.split())


def test_every_word_is_five_capitals(rows: Rows, guesses: list[str]) -> None:
    words = [row["word"] for row in rows] + guesses
    assert [word for word in words if not re.fullmatch("[A-Z]{5}", word)] == []


def test_no_pack_repeats_a_word(rows: Rows) -> None:
    counts = Counter((row["pack"], row["word"]) for row in rows)
    assert [entry for entry, count in counts.items() if count > 1] == []


def test_dictionary_is_sorted_without_repeats(guesses: list[str]) -> None:
    assert guesses == sorted(set(guesses))


def test_every_classic_answer_can_be_guessed(classic: dict[str, str], guesses: list[str]) -> None:
    assert classic.keys() - set(guesses) == set()


def test_definitions_are_present_and_short(rows: Rows) -> None:
    assert [row["word"] for row in rows if not 0 < len(row["definition"]) <= 80] == []


def test_definitions_are_plain_phrases(rows: Rows) -> None:
    # Discord would read most other punctuation as markdown or a mention.
    phrase = re.compile(r"[a-z][A-Za-z0-9 ,'-]*[A-Za-z0-9]")
    assert [row["word"] for row in rows if not phrase.fullmatch(row["definition"])] == []


def test_no_definition_uses_its_own_word(rows: Rows) -> None:
    circular = [
        row["word"] for row in rows if re.search(rf"\b{row['word']}(S|ED|ING)?\b", row["definition"].upper())
    ]
    assert circular == []


@pytest.mark.parametrize(
    ("word", "expected"), [("SCREW", "fastener"), ("BUNNY", "rabbit"), ("TIGER", "cat"), ("CRANE", "bird")]
)
def test_definitions_give_the_everyday_sense(classic: dict[str, str], word: str, expected: str) -> None:
    assert expected in classic[word].split()


def test_common_words_are_answers(classic: dict[str, str]) -> None:
    common = {"CRANE", "ABIDE", "LEAVE", "ERROR", "CYNIC", "AMONG", "NINJA", "SUSHI", "RETRO"}
    assert common - classic.keys() == set()


@pytest.mark.parametrize(
    "words",
    [
        pytest.param({"BIRDS", "LAMPS", "CAKES", "HOURS", "VINES", "CRIES"}, id="plurals"),
        pytest.param({"BAKED", "ASKED", "TRIED", "UPPED"}, id="past tenses"),
        pytest.param({"ABLER", "AWING", "WRYER", "GONNA"}, id="awkward forms"),
        pytest.param({"COLOR", "HONOR", "FIBRE", "LITRE"}, id="regional spellings"),
        pytest.param({"HARRY", "MARIA", "PETER", "TEXAS"}, id="names"),
        pytest.param({"BITCH", "BIMBO", "LYNCH", "PUSSY"}, id="offensive"),
        pytest.param({"CECUM", "TARSE", "SWOLE", "HYGGE"}, id="rare or new"),
    ],
)
def test_poor_answers_are_only_guesses(classic: dict[str, str], guesses: list[str], words: set[str]) -> None:
    assert words - set(guesses) == set()
    assert words & classic.keys() == set()


def test_no_answer_is_a_regular_plural(classic: dict[str, str]) -> None:
    # Singulars that end in S nearly all end in -SS, -US or -IS, so the others are few enough to name.
    others = {word for word in classic if re.search("[^SUI]S$", word)}
    singular_or_irregular = {"ALIAS", "ATLAS", "CHAOS", "CORPS", "ELVES", "ETHOS", "KUDOS", "OASES"}
    assert others - singular_or_irregular == set()


def test_slurs_are_not_guesses(guesses: list[str]) -> None:
    assert {"DAGOS", "FAGOT", "KIKES", "NIGGA", "SPICS", "SQUAW"} & set(guesses) == set()


def test_roman_numerals_are_not_guesses(guesses: list[str]) -> None:
    assert [word for word in guesses if ROMAN_NUMERAL.fullmatch(word)] == []
