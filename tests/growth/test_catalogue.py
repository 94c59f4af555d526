"""The tool that finds the source's texts and checks their translations, and the catalogues that ship."""

import io
import re
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog

from bot.ui.text.catalogue import LOCALES
from engine.languages import LANGUAGES
from tools.catalogue import __main__ as tool
from tools.catalogue.checks import faults_in
from tools.catalogue.files import compiled, save, updated
from tools.catalogue.source import BadText, gather, source_files

CATS = "Plural('A cat', '{count} cats', 2)"


def texts_of(source):
    return gather({"a.py": source})


def translated(source, translation, code="de"):
    catalog = Catalog(code, fuzzy=False)
    catalog.update(texts_of(source))
    list(catalog)[1].string = translation
    return catalog


def faults_of(source, translation, code="de"):
    return [fault.partition("': ")[2] for fault in faults_in(translated(source, translation, code))]


@pytest.mark.slow
def test_the_catalogues_are_whole_and_up_to_date():
    """The only test that a new or reworded text fails. `make catalogue` lists what to do."""
    template = gather(source_files())
    for code in sorted(set(LANGUAGES) - {"en"}):
        catalog = updated(LOCALES / f"{code}.po", template)
        assert list(faults_in(catalog)) == [], code
        is_compiled = (LOCALES / f"{code}.mo").read_bytes() == compiled(catalog)
        assert is_compiled, f"{code}.mo is stale: run `make catalogue`"


def test_every_kind_of_text_is_found_even_in_an_f_string():
    source = """
Text("One", inner=catalogue.Text("Two"))
translatable("Three " "parts")
f"{viewer.say('Four {name}', name=name)} {other.count('A dog', '{count} dogs', 2):>9}"
say(line), word.count("A"), text.count("A", 0, 9), text.count(letter, start, end)
"""
    found = [entry.id for entry in texts_of(source)][1:]
    assert found == ["One", "Two", "Three parts", "Four {name}", ("A dog", "{count} dogs")]


def test_a_comment_for_translators_goes_with_the_next_text():
    template = texts_of("# Translators: a verb,\n# as on a button.\nText('Play')\n# Other.\nText('Stop')")
    assert [entry.auto_comments for entry in template][1:] == [["Translators: a verb, as on a button."], []]


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        ("viewer.say(f'Hello {name}')", "must be a literal"),
        ("viewer.count(one, many, 2)", "must be a literal"),
        ("Text('Hello {name}', nmae=name)", "no value is given for {name}"),
        ("Plural('A fish', 'Fish', 2); Plural('A fish', 'Fishes', 2)", "another plural"),
    ],
)
def test_a_bad_text_is_named_with_its_line(call, fault):
    with pytest.raises(BadText, match=f"a.py:2: .*{re.escape(fault)}"):
        texts_of(f"\n{call}")


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Play", " ", "not translated"),
        ("Hi {name}", "Hallo", "lacks {name}"),
        ("Hi {name}", "Hallo {name} {Name}", "has {Name}"),
        ("Hi {name}", "Hallo {name", "malformed"),
        ("Hi {name}", "Hallo {name.upper}", "malformed"),
        ("Use `/daily`", "Nimm `/täglich`", "lacks `/daily`"),
        ("**Play**", "**Spielen*", "not closed"),
        ("Mon Tue Wed Thu Fri Sat Sun", "Mo Di", "needs 7 words"),
        ("1,000.5", "1000,5", "thousands separator"),
    ],
)
def test_a_faulty_translation_is_found(english, translation, fault):
    [found] = faults_of(f"Text({english!r}, **values)", translation)
    assert fault in found


def test_a_plural_form_may_leave_out_its_number_if_that_can_only_be_one():
    assert faults_of(CATS, ("Eine Katze", "{count} Katzen")) == []
    assert faults_of(CATS, ("Eine Katze", "Katzen")) == ["lacks {count}"]
    assert faults_of(CATS, ("Кот", "{count} кота", "{count} котов"), "ru") == ["lacks {count}"]


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("translatable('Go')", 100),
        ("ContextMenu(name=translatable('Go'))", 32),
        ("Button(viewer.say('Go') if ready else '', custom_id)", 80),
        ("Form(custom_id, title=viewer.say('Go'))", 45),
        ("Button(viewer.say('Go')); TextBox(name, viewer.say('Go'))", 45),
    ],
)
def test_a_translation_must_fit_where_discord_shows_it(source, limit):
    assert faults_of(source, "ö" * limit) == []
    [fault] = faults_of(source, "ö" * (limit + 1))
    assert f"takes {limit}" in fault


def test_a_reworded_text_keeps_its_translation_but_is_shown_in_english_until_that_is_checked(tmp_path):
    save(translated("Text('Play again')", "Nochmal"), tmp_path / "de.po")
    catalog = updated(tmp_path / "de.po", texts_of("Text('Play again!')"))
    assert catalog["Play again!"].string == "Nochmal"
    assert "fuzzy" in next(faults_in(catalog))
    assert GNUTranslations(io.BytesIO(compiled(catalog))).gettext("Play again!") == "Play again!"


def test_a_new_catalogue_has_its_languages_plural_forms(tmp_path, monkeypatch):
    monkeypatch.setattr(tool, "LOCALES", tmp_path)
    tool.start("pl", texts_of(CATS))
    assert (tmp_path / "pl.po").read_text("utf-8").count("msgstr[") == 3
    assert tool.update("pl", texts_of(CATS)) == ["'A cat': not translated"]
    with pytest.raises(SystemExit, match="already"):
        tool.start("pl", texts_of(CATS))
