"""Builds a tiny Spanish from made-up sources."""

from pathlib import Path

import pytest

from engine.languages import LANGUAGES
from tools import curation
from tools.build_language import build
from tools.curation import CurationError
from tools.lexicon import Lexicon, is_playable

SPANISH = LANGUAGES["es"]
WORDS = {"sueño", "árbol", "casas", "ánimo", "animo", "zafio", "ñoñez", "jodes"}
LEXICON = Lexicon(WORDS, common=["casas", "jodes", "zafio"], base_forms=set())


def build_with(folder: Path, monkeypatch: pytest.MonkeyPatch, files: dict[str, str]) -> dict[str, str]:
    monkeypatch.setattr(curation, "CURATION", folder)
    (folder / "es").mkdir()
    for name, text in files.items():
        (folder / "es" / name).write_text(text, "utf-8")
    build(SPANISH, LEXICON, folder)
    return {path.stem: path.read_text("utf-8") for path in (folder / "engine/languages/es").iterdir()}


def test_the_choices_shape_the_lists(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    files = {
        "answers.txt": "# nouns\nárbol\nsueño\nsushi\n",
        "guesses-added.txt": "SUSHI",
        "guesses-removed.txt": "ZAFIO",
        "everyday-removed.txt": "JODES  # rude",
    }
    assert build_with(tmp_path, monkeypatch, files) == {
        "answers-5": "sueño\nsushi\nárbol\n",
        "everyday-5": "ARBOL\nCASAS\nSUEÑO\nSUSHI\n",
        "dictionary-5": "ANIMO\nARBOL\nCASAS\nJODES\nSUEÑO\nSUSHI\nÑOÑEZ\n",
    }


def test_a_name_is_a_guess_but_is_not_advised(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    lists = build_with(tmp_path, monkeypatch, {"names.txt": "CASAS PARIS"})
    assert {"CASAS", "PARIS"} <= set(lists["dictionary-5"].split())
    assert lists["everyday-5"] == "JODES\nZAFIO\n"


def test_a_name_cannot_be_an_answer(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(CurationError, match=r"listed in names\.txt: parís"):
        build_with(tmp_path, monkeypatch, {"names.txt": "PARIS", "answers.txt": "parís"})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("answers.txt", "ánimo\nanimo", "the same when folded: animo ánimo"),
        ("answers.txt", "sueño\nsueño", "the same when folded: sueño"),
        ("answers.txt", "sol\nкнига", "not 5 letters of the alphabet: sol книга"),
        ("answers.txt", "sushi", "not accepted as a guess: sushi"),
        ("guesses-added.txt", "SOL", "not 5 letters: SOL"),
        ("names.txt", "ANA", "not 5 letters: ANA"),
        ("guesses-removed.txt", "ÁRBOL ZAF*", r"not capitals of the alphabet: ZAF\* ÁRBOL"),
    ],
)
def test_the_build_stops_and_names_the_word(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, name: str, text: str, message: str
) -> None:
    with pytest.raises(CurationError, match=f"es/{name}: {message}"):
        build_with(tmp_path, monkeypatch, {name: text})
    assert not (tmp_path / "engine").exists()


@pytest.mark.parametrize(
    ("spelling", "playable"),
    [("cœur", True), ("civil", True), ("sœurs", False), ("l'eau", False), ("xviii", False), ("https", False)],
)
def test_a_playable_word_fills_a_row_once_folded(spelling: str, playable: bool) -> None:
    assert is_playable(LANGUAGES["fr"], spelling) is playable
