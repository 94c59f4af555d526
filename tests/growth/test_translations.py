"""The shipped catalogues, and each check on a small bad one."""

import gettext
import json

import pytest

from tools.catalogue import BadText, gather, template, uses_in
from tools.catalogue.checks import EXAMPLE_ANSWER, EXAMPLE_GUESS, LISTS, NUMBER_SAMPLE
from tools.catalogue.folder import LANGUAGES, LOCALES, Folder
from tools.catalogue.places import Place, read_record
from tools.catalogue.po import BadCatalogue, start

CATS = "Plural('A cat', '{count} cats', 2)"
MONTHS, WEEKDAYS, ORDINALS = LISTS


@pytest.fixture(scope="module")
def uses():
    return gather()


def test_every_language_has_a_whole_and_sound_catalogue(uses):
    faults = list(Folder(LOCALES, uses, read_record()).faults(LANGUAGES))
    assert not faults, "\n".join(faults)


def test_the_texts_with_checks_of_their_own_are_still_in_the_source(uses):
    assert {*LISTS, NUMBER_SAMPLE, EXAMPLE_ANSWER, EXAMPLE_GUESS} <= {use.keys[0] for use in uses}


def entry(key, text):
    return f"\nmsgid {json.dumps(key)}\nmsgstr {json.dumps(text, ensure_ascii=False)}\n"


def plural(*forms, one="A cat", many="{count} cats"):
    strings = "".join(f'msgstr[{form}] "{text}"\n' for form, text in enumerate(forms))
    return f'\nmsgid "{one}"\nmsgid_plural "{many}"\n{strings}'


class Locales:
    """A folder with one catalogue, for a source of a line or two."""

    def __init__(self, path, source, entries="", *, code="de", header=None, seen=None):
        self.path, self.po, self.mo = path, path / f"{code}.po", path / f"{code}.mo"
        self.folder = Folder(path, uses_in(source, "a.py"), seen or {})
        self.po.write_text((start(code).header if header is None else header) + entries, "utf-8")

    def faults(self):
        return list(self.folder.faults(self.path / "languages"))

    def faults_after_update(self):
        self.folder.update()
        return [fault.removeprefix(f"{self.po.name}: ") for fault in self.faults()]

    def loaded(self):
        with self.mo.open("rb") as file:
            return gettext.GNUTranslations(file)


def faults_of(path, key, text):
    locales = Locales(path, f"Text({key!r}, **values)", entry(key, text))
    return [fault.removeprefix(f"{key!r}: ") for fault in locales.faults_after_update()]


def test_a_language_needs_a_catalogue_unless_it_is_english(tmp_path):
    for code in ("de", "en", "it"):
        (tmp_path / "languages" / code).mkdir(parents=True)
        (tmp_path / "languages" / code / "language.json").touch()
    assert Locales(tmp_path, "").faults_after_update() == [
        "it.po: missing. Start it with `python -m tools.catalogue --new it`"
    ]


def test_missing_empty_fuzzy_and_stale_entries(tmp_path):
    entries = entry("Empty", " ") + "\n#, fuzzy" + entry("Fuzzy", "Vage") + entry("Gone", "Weg")
    entries += plural("Katze", "Katzen", many="Cats") + '\n#~ msgid "Old"\n#~ msgstr "Alt"\n'
    locales = Locales(tmp_path, f"Text('Missing'); Text('Empty'); Text('Fuzzy'); {CATS}", entries)
    assert locales.faults()[:-1] == [
        "de.po: 'Missing': missing",
        "de.po: 'Empty': not translated",
        "de.po: 'Fuzzy': marked fuzzy: check it, and remove the mark",
        "de.po: 'A cat': missing",
        "de.po: 'Gone': no longer in the source",
        "de.po: 'A cat': no longer in the source",
        "de.po: 'Old': no longer in the source",
    ]
    assert locales.faults_after_update() == [
        "'Missing': not translated",
        "'Empty': not translated",
        "'Fuzzy': marked fuzzy: check it, and remove the mark",
        "'A cat': not translated",
    ]
    assert [locales.loaded().gettext(key) for key in ("Missing", "Fuzzy")] == ["Missing", "Fuzzy"]


def test_a_compiled_file_must_be_its_catalogues(tmp_path):
    locales = Locales(tmp_path, "Text('Play')", entry("Play", "Spielen"))
    out_of_date = ["de.mo: not compiled from de.po as it is now. Run `make catalogue`"]
    assert locales.faults() == out_of_date
    assert locales.faults_after_update() == []
    locales.po.write_bytes(locales.po.read_bytes().replace(b"Spielen", b"Los"))
    assert locales.faults() == out_of_date
    locales.po.unlink()
    assert locales.faults() == ["de.mo: there is no de.po"]


@pytest.mark.parametrize(
    ("key", "text", "faults"),
    [
        ("{a} and {b}", "{b} und {a}, {a}", []),
        ("Hi {name}", "Hallo", ["lacks {name}"]),
        ("Hi {name}", "Hallo {{name}}", ["lacks {name}"]),
        ("Hi {name}", "Hallo {Name}", ["lacks {name}", "has {Name}, which nothing fills"]),
        *(
            ("Hi {name}", text, ["a placeholder is malformed: write it as {name}"])
            for text in ("{name", "name}", "{}", "{0}", "{ name }", "{name!r}", "{name:>9}", "{name.upper}")
        ),
        ("Use `/daily` or /stats, 1/2, `UTC+2`", "/stats oder `/daily`, 1 von 2, `UTC+1`", []),
        ("Use `/daily`", "`/täglich`", ["lacks `/daily`, which is typed the same in every language"]),
        ("See /stats", "Siehe /statistik", ["lacks /stats, which is typed the same in every language"]),
        ("Set `variant:`", "`Variante:`", ["lacks `variant:`, which is typed the same in every language"]),
        ("**Play**", "**Spielen*", ["a ** is not closed"]),
        ("Play", "`Spielen", ["a ` is not closed"]),
        (MONTHS, "a b c d e f g h i j k", ["has 11 words, and needs 12"]),
        (WEEKDAYS, "a b c d e f g h", ["has 8 words, and needs 7"]),
        (WEEKDAYS, "a b c d e f segunda-feira", ["segunda-feira is longer than 12 characters"]),
        (ORDINALS, "1. 2.", ["has 2 words, and needs 12"]),
        (NUMBER_SAMPLE, "1.000,5", []),
        (NUMBER_SAMPLE, "1\u202f000,5", []),
        *(
            (NUMBER_SAMPLE, text, ["must be 1, a thousands separator, 000, a different decimal mark, and 5"])
            for text in ("1000,5", "1.000.5", "1.000,50", "1.000 5")
        ),
        ("Long {a}", "x" * 1901 + "{a}", ["2001 characters when filled in, but a message takes 2000"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_in_a_text(tmp_path, key, text, faults):
    assert faults_of(tmp_path, key, text) == faults


def test_the_words_of_the_example_have_one_length(tmp_path):
    entries = entry("LEAVE", "LEBEN") + entry("LASER", "LAST")
    assert Locales(tmp_path, "Text('LEAVE'); Text('LASER')", entries).faults_after_update() == [
        "'LASER': must have as many letters as the translation of 'LEAVE'"
    ]


@pytest.mark.parametrize(
    ("code", "forms", "fault"),
    [
        ("de", ["Eine Katze", "{count} Katzen"], None),
        ("de", ["{count} Katze", "{count} Katzen"], None),
        ("de", ["Eine Katze", "Katzen"], "'A cat': msgstr[1], for 0, 2, 3: lacks {count}"),
        ("fr", ["Un chat", "{count} chats"], "'A cat': msgstr[0], for 0, 1: lacks {count}"),
        ("ru", ["Кот", "{count} кота", "{count} котов"], "'A cat': msgstr[0], for 1, 21, 31: lacks {count}"),
        ("ru", ["{count} кот", "{count} кота"], "'A cat': msgstr[2] is missing or empty, of 3 plural forms"),
        ("de", ["a", "{count} b", "c"], "line 11: more plural forms than the header's Plural-Forms has."),
    ],
)
def test_faults_in_a_plural(tmp_path, code, forms, fault):
    faults = Locales(tmp_path, CATS, plural(*forms), code=code).faults_after_update()
    assert faults == ([fault] if fault else [])


@pytest.mark.parametrize(
    "plural_forms",
    ["", "nplurals=2; plural=(n != 1);", "nplurals=3; plural=n % 3;", "nplurals=3; plural=n +;"],
)
def test_the_header_must_have_the_languages_plural_forms(tmp_path, plural_forms):
    russian = start("ru")
    header = russian.header.replace(russian.fields["Plural-Forms"], plural_forms)
    [fault] = Locales(tmp_path, CATS, code="ru", header=header).faults_after_update()
    assert fault.startswith('Russian needs "Plural-Forms: nplurals=3; plural=')


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("translatable('Go')", Place.DESCRIPTION),
        ("ContextMenu(name=translatable('Go'))", Place.COMMAND_NAME),
        ("Button(viewer.say('Go') if ready else '', id)", Place.BUTTON),
        ("Offer(Text('Go'), id)", Place.BUTTON),
        ("confirmation(question, Text('Go'), id)", Place.BUTTON),
        ("Form(id, title=viewer.say('Go'))", Place.FORM_TITLE),
        ("Form(id, title, intro, [TextBox(name, viewer.say('Go'))])", Place.FORM_LABEL),
        ("Menu(id, viewer.say('Go'))", Place.MENU_PLACEHOLDER),
        ("async def title(): return Text('Go')", Place.GAME_TITLE),
        ("TITLE = Text('Go')", Place.GAME_TITLE),
        ("Text('Go'); TextBox(name, say('Go')); Button(say('Go'))", Place.FORM_LABEL),
        ("Form(id, title, viewer.say('Go'))", Place.MESSAGE),
    ],
)
def test_a_text_must_fit_the_narrowest_place_that_it_is_written_in(tmp_path, source, place):
    assert Locales(tmp_path, source, entry("Go", "ö" * place.limit)).faults_after_update() == []
    assert Locales(tmp_path, source, entry("Go", "ö" * (place.limit + 1))).faults_after_update() == [
        f"'Go': {place.limit + 1} characters, but {place.in_words} takes {place.limit}"
    ]


def test_a_recorded_place_counts_and_so_does_what_fills_a_placeholder(tmp_path):
    key = "Guess {word}"
    source, seen = f"Text({key!r}, word=word)", {key: Place.MENU_OPTION}
    locales = Locales(tmp_path, source, entry(key, "x" * 89 + "{word}"), seen=seen)
    assert locales.faults_after_update() == [
        "'Guess {word}': 101 characters when filled in, but an option in a menu takes 100"
    ]
    note = "#. At most 100 characters, counting {word} as 12: an option in a menu.\n"
    assert note in locales.po.read_text("utf-8")
    assert note in (tmp_path / "guildle.pot").read_text("utf-8")


def test_a_placeholder_in_a_narrow_place_needs_a_width():
    with pytest.raises(BadText, match=r"needs a width for \{pet\}"):
        template(uses_in("Button(say('Feed {pet}', pet=pet))", "a.py"))


def test_merging_keeps_the_header_and_comments_drops_dates_and_guesses_nothing(tmp_path):
    header = f'# Say "du" all YEAR.\n#\n#   Terms:  Tipp\n{start("de").header}"X-Own: kept\\n"\n'
    dates = '"POT-Creation-Date: 2026-01-01 10:00+0000\\n"\n"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n"\n'
    entries = entry("Play again", "Nochmal") + "\n# Short.\n#: old.py:3" + entry("Guess", "Raten")
    locales = Locales(tmp_path, "Text('Play again!'); Text('Guess')", entries, header=header + dates)
    locales.folder.update()
    merged = f"{header}\n# Short.\n#: a.py{entry('Guess', 'Raten')}\n#: a.py{entry('Play again!', '')}"
    assert locales.po.read_text("utf-8") == merged

    first = locales.po.read_bytes(), locales.mo.read_bytes()
    locales.folder.update()
    assert (locales.po.read_bytes(), locales.mo.read_bytes()) == first
    assert not [name for name in locales.loaded().info() if "date" in name or "generated" in name]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (b'"Los"', b'"Los', 'line 12: a text goes between two quotes, with \\" for one inside it.'),
        (b"Los", b'"Los"', 'line 12: a text goes between two quotes, with \\" for one inside it.'),
        (b"Los", b"L\xf6s", "it must be saved as UTF-8."),
        (b"utf-8", b"latin-1", 'its header needs "Content-Type: text/plain; charset=utf-8".'),
        (b'msgid ""', b'msgid "A"', 'it must start with a header, the entry whose msgid is "".'),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(tmp_path, old, new, fault):
    locales = Locales(tmp_path, "Text('Play')", entry("Play", "Los"))
    locales.po.write_bytes(broken := locales.po.read_bytes().replace(old, new))
    assert locales.faults_after_update() == [fault]
    assert locales.po.read_bytes() == broken


@pytest.mark.parametrize(
    ("code", "forms"),
    [("it", "10111"), ("fr", "00111"), ("pl", "20122"), ("uk", "20120"), ("ja", "00000")],
)
def test_a_new_catalogue_has_its_languages_plural_forms(tmp_path, code, forms):
    folder = Folder(tmp_path, uses_in(CATS, "a.py"), {})
    folder.start(code)
    folder.update()
    assert list(folder.faults(tmp_path)) == [f"{code}.po: 'A cat': not translated"]
    with (tmp_path / f"{code}.mo").open("rb") as file:
        form_of = gettext.GNUTranslations(file).plural
    assert "".join(str(form_of(number)) for number in (0, 1, 2, 5, 21)) == forms
    assert (tmp_path / f"{code}.po").read_text("utf-8").count("msgstr[") == len(set(forms))


@pytest.mark.parametrize(
    ("code", "fault"), [("de", "de.po is there already"), ("qq", "not the code"), ("../it", "not the code")]
)
def test_a_new_catalogue_needs_a_new_language(tmp_path, code, fault):
    with pytest.raises(BadCatalogue, match=fault):
        Locales(tmp_path, CATS).folder.start(code)
