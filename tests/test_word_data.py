"""Checks the shipped word files as they stand, without the packages that they are built from."""

import csv
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
WORDS_CSV = ROOT / "words.csv"
ENGLISH = ROOT / "engine" / "languages" / "en"
LENGTHS = range(3, 13)

NORTHEASTERN = (
    "CABOT LIGHT SMITH LASER DRAFT SKILL ARRAY SMILE HAPPY HUSKY "
    "NORTH CIVIL DAVIS BREAK GREEN RYDER SNELL SPARK CURRY DODGE"
)
ROMAN_NUMERAL = re.compile(r"M*(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")

Rows = list[dict[str, str]]


@cache
def listed(name: str) -> list[str]:
    return (ENGLISH / f"{name}.txt").read_text("utf-8").splitlines()


def of_every_length(name: str) -> set[str]:
    return {word for length in LENGTHS for word in listed(f"{name}-{length}")}


@pytest.fixture(scope="module")
def rows() -> Rows:
    with WORDS_CSV.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def classic(rows: Rows) -> dict[str, str]:
    return {row["word"]: row["definition"] for row in rows if row["pack"] == "classic"}


@pytest.fixture(scope="module")
def guesses() -> set[str]:
    return of_every_length("dictionary")


@pytest.fixture(scope="module")
def everyday() -> set[str]:
    return of_every_length("everyday")


def test_words_csv_has_three_columns(rows: Rows) -> None:
    assert {tuple(row) for row in rows} == {("word", "pack", "definition")}


@pytest.mark.parametrize("path", [WORDS_CSV, *sorted(ENGLISH.glob("*.txt"))], ids=lambda path: path.name)
def test_files_end_their_lines_with_lf(path: Path) -> None:
    content = path.read_bytes()
    assert content.endswith(b"\n")
    assert b"\r" not in content


@pytest.mark.parametrize(
    ("length", "least_answers", "least_guesses"),
    [(4, 800, 5500), (5, 2200, 12800), (6, 800, 22000), (7, 800, 33000), (8, 800, 41000)],
)
def test_lists_are_large_enough(
    classic: dict[str, str], length: int, least_answers: int, least_guesses: int
) -> None:
    answers = [word for word in classic if len(word) == length]
    assert len(answers) >= least_answers
    assert len({word[0] for word in answers}) >= 23
    assert len(listed(f"dictionary-{length}")) >= least_guesses


def test_packs_are_classic_and_northeastern(rows: Rows) -> None:
    assert {row["pack"] for row in rows} == {"classic", "northeastern"}


def test_northeastern_pack_is_exactly_its_twenty_words(rows: Rows) -> None:
    assert {row["word"] for row in rows if row["pack"] == "northeastern"} == set(NORTHEASTERN.split())


def test_every_answer_is_four_to_eight_capitals(rows: Rows) -> None:
    assert [row["word"] for row in rows if not re.fullmatch("[A-Z]{4,8}", row["word"])] == []


def test_no_pack_repeats_a_word(rows: Rows) -> None:
    counts = Counter((row["pack"], row["word"]) for row in rows)
    assert [entry for entry, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("name", ["dictionary", "everyday"])
def test_lists_are_sorted_capitals_of_their_length_without_repeats(name: str, length: int) -> None:
    words = listed(f"{name}-{length}")
    shape = re.compile(f"[A-Z]{{{length}}}")
    assert len(words) >= 500
    assert [word for word in words if not shape.fullmatch(word)] == []
    assert words == sorted(set(words))


def test_all_but_the_blunt_answers_are_everyday_words_and_those_can_be_guessed(
    classic: dict[str, str], everyday: set[str], guesses: set[str]
) -> None:
    blunt = {"BOOTY", "BOSOM", "FATTY", "GROIN", "GROPE", "PANSY", "SPANK", "URINE", "VOMIT"}
    assert classic.keys() - everyday == blunt
    assert everyday - guesses == set()


def test_words_csv_has_the_answers_that_it_is_built_from(classic: dict[str, str]) -> None:
    files = (ROOT / "tools" / "words").glob("answers-*.txt")
    lines = {line for path in files for line in path.read_text("utf-8").splitlines() if line[:1].isalpha()}
    assert lines ^ {f"{word} {definition}" for word, definition in classic.items()} == set()


def test_definitions_are_present_and_short(rows: Rows) -> None:
    assert [row["word"] for row in rows if not 0 < len(row["definition"]) <= 80] == []


def test_definitions_are_plain_phrases(rows: Rows) -> None:
    # Discord would read most other punctuation as markdown or a mention.
    phrase = re.compile(r"[a-z][A-Za-z0-9 ,'-]*[A-Za-z0-9]")
    assert [row["word"] for row in rows if not phrase.fullmatch(row["definition"])] == []


def test_no_definition_uses_its_own_word(rows: Rows) -> None:
    def is_circular(word: str, definition: str) -> bool:
        forms = {word + ending for ending in ("", "S", "ED", "ING")}
        return not forms.isdisjoint(re.findall("[A-Z]+", definition.upper()))

    assert [row["word"] for row in rows if is_circular(row["word"], row["definition"])] == []


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("SCREW", "fastener"),
        ("BUNNY", "rabbit"),
        ("TIGER", "cat"),
        ("CRANE", "bird"),
        ("LION", "cat"),
        ("PYTHON", "snake"),
    ],
)
def test_definitions_give_the_everyday_sense(classic: dict[str, str], word: str, expected: str) -> None:
    assert expected in classic[word].split()


def test_common_words_are_answers(classic: dict[str, str]) -> None:
    common = {"CRANE", "ABIDE", "LEAVE", "ERROR", "CYNIC", "AMONG", "NINJA", "SUSHI", "RETRO"}
    common |= {"BOOK", "ZERO", "GARDEN", "YELLOW", "KITCHEN", "ELEPHANT"}
    assert common - classic.keys() == set()


@pytest.mark.parametrize(
    "words",
    [
        pytest.param(
            {"BIRDS", "LAMPS", "CAKES", "HOURS", "CRIES", "CATS", "TABLES", "WINDOWS"}, id="plurals"
        ),
        pytest.param({"BAKED", "ASKED", "TRIED", "UPPED", "TIED", "WALKED", "STOPPED"}, id="past tenses"),
        pytest.param({"ABLER", "AWING", "WRYER", "GONNA"}, id="awkward forms"),
        pytest.param(
            {"COLOR", "HONOR", "FIBRE", "LITRE", "GRAY", "GREY", "TIRE", "TYRE"}, id="regional spellings"
        ),
        pytest.param({"CENTER", "CENTRE", "THEATER", "DEFENCE", "ORGANIZE"}, id="longer regional spellings"),
        pytest.param({"HARRY", "MARIA", "PETER", "TEXAS", "JOHN", "MARTIN"}, id="names"),
        pytest.param({"BITCH", "BIMBO", "LYNCH", "PUSSY"}, id="offensive"),
        pytest.param(
            {"CECUM", "TARSE", "SWOLE", "HYGGE", "LAGGY", "HACKY", "COVID", "JORTS"}, id="rare or new"
        ),
    ],
)
def test_poor_answers_are_only_guesses(classic: dict[str, str], guesses: set[str], words: set[str]) -> None:
    assert words - guesses == set()
    assert words & classic.keys() == set()


def test_no_answer_is_a_regular_plural(classic: dict[str, str]) -> None:
    # Singulars that end in S nearly all end in -SS, -US or -IS, so the others are few enough to name.
    others = {word for word in classic if re.search("[^SUI]S$", word)}
    singular_or_irregular = {"ALIAS", "ATLAS", "CHAOS", "CORPS", "ELVES", "ETHOS", "KUDOS", "OASES"}
    singular_or_irregular |= {
        "ALWAYS",
        "BIAS",
        "CANVAS",
        "COSMOS",
        "LENS",
        "MOLASSES",
        "NEWS",
        "NOWADAYS",
        "OVERSEAS",
        "PERHAPS",
        "PHYSICS",
        "PLIERS",
        "SERIES",
        "SIDEWAYS",
        "SPECIES",
        "UPSTAIRS",
    }
    assert others - singular_or_irregular == set()


@pytest.mark.parametrize(
    "slurs",
    [
        pytest.param({"DAGOS", "FAGOT", "KIKES", "NIGGA", "SPICS", "SQUAW"}, id="five letters"),
        pytest.param({"FAG", "WOG", "COON", "KIKE", "PAKI", "SPIC"}, id="shorter"),
        pytest.param({"FAGGOT", "NIGGER", "RETARD", "TRANNY", "WETBACK", "PICKANINNY"}, id="longer"),
        pytest.param({"CHINKS", "DAGOES", "GYPPED", "NEGROES", "RETARDED", "TRANNIES"}, id="inflected"),
    ],
)
def test_slurs_are_not_guesses(guesses: set[str], slurs: set[str]) -> None:
    assert slurs & guesses == set()


def test_words_that_only_share_letters_with_a_slur_or_a_rude_word_are_everyday(everyday: set[str]) -> None:
    innocent = {"SPICE", "SPIKES", "SQUAWK", "RACCOON", "MONGREL", "SCRAP", "COCKTAIL", "ANALYST", "GRAPES"}
    assert innocent - everyday == set()


@pytest.mark.parametrize(
    "words",
    [
        pytest.param({"ASS", "SHIT", "PORNY", "PRICK", "BITCH", "ORGASM", "BASTARD", "GENITALS"}, id="rude"),
        pytest.param({"RAPED", "BOOBS", "PISSED", "FARTING", "LYNCHED", "MOLESTING"}, id="rude inflections"),
        pytest.param({"KUTIS", "TARSE", "HOING", "ROTLS", "ARVO", "BEEVES", "SOLEMNEST"}, id="obscure"),
    ],
)
def test_poor_advice_is_only_a_guess(everyday: set[str], guesses: set[str], words: set[str]) -> None:
    assert words - guesses == set()
    assert words & everyday == set()


def test_ordinary_inflections_are_everyday(everyday: set[str]) -> None:
    assert {"CATS", "BIRDS", "TRIED", "WALKED", "HAPPIER", "THINKING"} - everyday == set()


def test_roman_numerals_are_not_guesses(guesses: set[str]) -> None:
    assert {word for word in guesses if ROMAN_NUMERAL.fullmatch(word)} == {"DIV", "MIX"}  # words as well


def test_small_talk_is_sorted_capitals_without_repeats() -> None:
    words = listed("small-talk")
    assert [word for word in words if not re.fullmatch("[A-Z]+", word)] == []
    assert words == sorted(set(words))


def test_small_talk_covers_every_length() -> None:
    chat = {"LOL", "OKAY", "SORRY", "THANKS", "MORNING", "MICHAEL", "CONGRATS", "GOODNIGHT", "DEFINITELY"}
    assert chat - set(listed("small-talk")) == set()
