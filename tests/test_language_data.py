"""Checks the shipped lists of every language but English, without the packages that they are built from."""

from pathlib import Path

import pytest

from engine.language import Language
from engine.languages import ENGLISH, LANGUAGES
from tools.curation import read_folded, read_spellings

# Model-written, and spelled as a player would type them.
INFLECTED = {
    "es": "casas niños tengo estoy puede había comió somos ideas lápiz leyes dicen haría vamos sueña rojas",
    "fr": "étais avons fûmes allés vœux cœur bœuf amies dirai prend beaux reçue mangé lieux idées",
    "de": "Hunde Äpfel Bäume Füßen große weißt läuft ginge gutem jeder Autos sagte wärst Tages schön",
    "pt": "casas ações irmãs estão fomos tinha comeu leões disse viveu anéis belas dirão falou façam",
    "nl": "heeft waren boten sliep mooie ijsje wijze kopje werkt wilde cafés",
    "ru": "книги домой детей пошёл живёт знают белая руках моего стола читал новые людям идёшь",
}
BORROWED_OR_CAPITALISED = {
    "es": "dónut stock",
    "fr": "graal reset",
    "de": "Jungs Kripo Parka",
    "nl": "Frans Duits Pasen",
    "ru": "спрей стейк попса",
}
NAMES_AND_JUNK = {
    "es": "steve kevin sarah would xviii aaaaa",
    "fr": "james kevin sarah would xviii https",
    "de": "would italy xviii udssr stvzo",
    "pt": "steve kevin sarah would xviii https",
    "nl": "james kevin sarah would xviii https",
    "ru": "джона джеку майкл гарри ааааа",
}


@pytest.fixture(params=sorted(LANGUAGES.keys() - {ENGLISH.code}))
def language(request: pytest.FixtureRequest) -> Language:
    return LANGUAGES[request.param]


def lines_of(path: Path) -> list[str]:
    content = path.read_bytes().decode("utf-8")
    assert content.endswith("\n")
    return content.removesuffix("\n").split("\n")  # so that a CR stays, and fails the word


def listed(language: Language, name: str) -> list[str]:
    return lines_of(language.folder / f"{name}-5.txt")


def folded(language: Language, words: list[str]) -> set[str]:
    return {language.fold(word) for word in words}


def test_lists_are_large_enough(language: Language) -> None:
    assert len(listed(language, "answers")) >= 1000
    assert 1900 <= len(listed(language, "everyday")) <= 3500
    assert len(listed(language, "dictionary")) >= 5000


def test_answers_are_everyday_words_and_those_can_be_guessed(language: Language) -> None:
    everyday = set(listed(language, "everyday"))
    assert folded(language, listed(language, "answers")) - everyday == set()
    assert everyday - set(listed(language, "dictionary")) == set()


@pytest.mark.parametrize("name", ["dictionary", "everyday"])
def test_lists_are_five_capitals_of_the_alphabet(language: Language, name: str) -> None:
    assert [word for word in listed(language, name) if len(word) != 5 or not language.spells(word)] == []


@pytest.mark.parametrize("name", ["dictionary", "everyday", "answers"])
def test_lists_are_sorted_without_repeats(language: Language, name: str) -> None:
    words = listed(language, name)
    assert words == sorted(set(words))


def test_no_two_answers_fold_alike(language: Language) -> None:
    answers = listed(language, "answers")
    assert len(folded(language, answers)) == len(answers)


def test_answers_keep_their_true_spelling(language: Language) -> None:
    has_case = str.istitle if language.code == "de" else str.islower
    answers = listed(language, "answers")
    assert [word for word in answers if not (word.isalpha() and (word.islower() or has_case(word)))] == []


def test_keyboard_has_each_letter_once(language: Language) -> None:
    assert sorted("".join(language.keyboard)) == sorted(set(language.alphabet)) == sorted(language.alphabet)


def test_every_key_is_used_by_a_guess(language: Language) -> None:
    assert set("".join(listed(language, "dictionary"))) == set(language.alphabet)


def test_small_talk_is_folded_and_sorted_without_repeats(language: Language) -> None:
    words = lines_of(language.folder / "small-talk.txt")
    assert [word for word in words if not language.spells(word)] == []
    assert words == sorted(set(words))


def test_answers_are_those_of_the_curation_file(language: Language) -> None:
    assert listed(language, "answers") == sorted(read_spellings(language, "answers.txt"))


def test_guesses_agree_with_the_curation_files(language: Language) -> None:
    guesses, removed = set(listed(language, "dictionary")), read_folded(language, "guesses-removed.txt")
    assert read_folded(language, "guesses-added.txt") - removed - guesses == set()
    assert removed & guesses == set()


def test_the_coach_advises_no_removed_word_but_answers(language: Language) -> None:
    advised = set(listed(language, "everyday")) - folded(language, listed(language, "answers"))
    assert advised & read_folded(language, "everyday-removed.txt") == set()


def test_listed_names_are_guesses_but_never_advised(language: Language) -> None:
    names = read_folded(language, "names.txt")
    assert names - set(listed(language, "dictionary")) == set()
    assert names & set(listed(language, "everyday")) == set()


@pytest.mark.parametrize("name", ["PARIS", "KLAUS", "FULDA", "HANAU", "KAFKA", "DÜRER"])
def test_german_takes_a_name_only_as_a_guess(name: str) -> None:
    assert name in listed(LANGUAGES["de"], "dictionary")
    assert name not in listed(LANGUAGES["de"], "everyday")


@pytest.mark.parametrize("code", INFLECTED)
def test_everyday_inflections_are_guesses(code: str) -> None:
    language = LANGUAGES[code]
    assert folded(language, INFLECTED[code].split()) - set(listed(language, "dictionary")) == set()


@pytest.mark.parametrize("code", BORROWED_OR_CAPITALISED)
def test_loanwords_and_nationalities_are_guesses(code: str) -> None:
    language = LANGUAGES[code]
    assert (
        folded(language, BORROWED_OR_CAPITALISED[code].split()) - set(listed(language, "dictionary")) == set()
    )


@pytest.mark.parametrize("code", NAMES_AND_JUNK)
def test_names_and_junk_are_not_guesses(code: str) -> None:
    language = LANGUAGES[code]
    assert folded(language, NAMES_AND_JUNK[code].split()) & set(listed(language, "dictionary")) == set()
