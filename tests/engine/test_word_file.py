import itertools
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui.text.viewer import TERMINAL, Viewer
from bot.ui.word_files import column_text, fault_text, note_text
from engine.language import Language
from engine.languages import LANGUAGES
from engine.rules import STANDARD_RULES, Rules
from engine.text import decode
from engine.word_file import EVERY_CELL, AmbiguousColumn, Column, WordFileError, read_word_file
from engine.word_file.faults import NoWords
from engine.word_file.notes import Guessed

ROOT = Path(__file__).parents[2]
BANKS = ROOT / "tests" / "cases" / "banks"
EXPECTED = json.loads((BANKS / "expected.json").read_text())
GREEK_SEVEN = Rules(Language("el", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", (), Path()), 7, STANDARD_RULES.variant)
SPANISH_SHEET = "palabra,definición / señal,signo / perro,animal"
TITLED_GRID = "Words,, / apple,mango,lemon / peach,grape,melon"


def read(text, encoding="utf-8", rules=STANDARD_RULES, **options):
    """In these files, " / " separates rows."""
    return read_word_file(text.replace(" / ", "\n").encode(encoding), rules, **options)


def notes(found):
    return [TERMINAL.show(note_text(note)) for note in found.notes]


@pytest.mark.parametrize("name", [name for name, words in EXPECTED.items() if words])
def test_files_as_people_save_them(name):
    assert sorted(read_word_file((BANKS / name).read_bytes(), STANDARD_RULES).words) == EXPECTED[name]


def test_the_shipped_file_raises_no_doubt_and_its_quick_reading_agrees(shipped):
    found = read_word_file((ROOT / "words.csv").read_bytes(), STANDARD_RULES, any_length=True)
    assert (list(found.packs), found.default_pack, found.notes) == (
        ["classic", "northeastern"],
        "classic",
        [],
    )
    for name, pack in found.packs.items():
        assert (dict(shipped.packs[name].definitions), shipped.packs[name].sizes) == (
            pack.definitions,
            pack.sizes,
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_accents_survive_every_encoding_and_delimiter(encoding, delimiter):
    found = read(f'word{delimiter}definition\r\nnaïve{delimiter}"a café; it’s, well | odd"\r\n', encoding)
    assert found.words == {"NAIVE": "a café; it’s, well | odd"}


@pytest.mark.parametrize(
    "text",
    [
        "Word,Answer / apple,1 / mango,0",
        "Word,Answer / 1,apple / 0,mango",
        "Added by,Word,Used / staff,apple,FALSE / sarah,mango,TRUE",
        "No,Item / 1,apple / 2,mango",
        "words,pack / apple, / words,pack / mango,",
        '["apple", "mango"]',
        '[ /   "apple", /   "mango", / ]',
        '{"apple": 0.5, "mango": false}',
        '{"version": 1, "words": ["apple", "mango"]}',
        '[{"word": "apple", "by": "staff"}, {"by": "sarah", "word": "mango"}]',
        '{"items": [{"fruit": "apple", "used": false}, {"fruit": "mango"}]}',
        "'apple', 'mango'",
        "['apple'; 'mango']",
        "“apple”, “mango”",
        "apple mango",
        "apple 120 / mango 80",
        "word count / the 300 / apple 120 / mango 80",
        "1. apple / 2. mango",
        "apple / ice cream / mango",
        "apple,clue,mango",
    ],
)
def test_lists_in_other_shapes(text):
    assert read(text).words == {"APPLE": "", "MANGO": ""}


@pytest.mark.parametrize(
    "text",
    [
        "Word,Meaning / apple,fruit",
        "Term,Definition / apple,fruit",
        "Terms,Meaning / apple,fruit",
        "Exported,Monday / Term,Definition / apple,fruit",
        "Word,Hint,Definition / apple,round,fruit",
        '{"apple": "fruit"}',
        '[{"word": "apple", "definition": "fruit"}]',
    ],
)
def test_definitions_under_other_headings(text):
    assert read(text).words == {"APPLE": "fruit"}


def test_json_escapes_give_text_that_can_be_stored():
    assert read(r'{"apple": "a\u0000b\ud800"}').words == {"APPLE": "a b?"}


@pytest.mark.parametrize(
    ("text", "default"),
    [
        ("husky", "default"),
        ("word,pack / husky,dogs / crane,Classic / light,", "default"),
        ("word,pack / husky,dogs / crane,Classic", "classic"),
        ("pack,answer / Big  Dogs,husky / birds,crane", "big dogs"),
    ],
)
def test_the_default_pack(text, default):
    assert read(text).default_pack == default


def words_as_an_answer(row):
    return f'row {row}: took "WORDS" as an answer; if it is a heading, call it "word"'


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        (
            (BANKS / "some-bad-cells.csv").read_text(),
            "HUSKY NORTH",
            [
                'row 2: skipped "DOG", which has 3 letters, not 5',
                'row 3: skipped "HUSKIES", which has 7 letters, not 5',
                'row 4: skipped "AB1DE", as a word may use only A to Z',
            ],
        ),
        (
            "words / apple / words / mango",
            "APPLE WORDS MANGO",
            ['row 1: took "words" as a heading, not an answer', words_as_an_answer(3)],
        ),
        ("cabot / light / words / smith", "CABOT LIGHT WORDS SMITH", [words_as_an_answer(3)]),
        ("cabot,light,words,smith", "CABOT LIGHT WORDS SMITH", [words_as_an_answer(1)]),
        (
            "Games / Word / husky / Word / north",
            "HUSKY NORTH",
            ['row 1: skipped "Games", which is above the header'],
        ),
        (
            "words,apple / lemon,mango",
            "LEMON",
            [
                'row 1: took this row as a header, and skipped the column "apple"',
                'row 1: took "words" as a heading, not an answer',
            ],
        ),
        (
            "HUSKY,dog / REPLY,answer / LIGHT,lamp",
            "HUSKY REPLY LIGHT",
            [
                'row 1: skipped "dog", which has 3 letters, not 5',
                'row 2: skipped "answer", which has 6 letters, not 5',
                'row 3: skipped "lamp", which has 4 letters, not 5',
            ],
        ),
        (
            "crane / slate / word / light",
            "CRANE SLATE LIGHT",
            ['row 3: skipped "word", which has 4 letters, not 5'],
        ),
        (
            "Title,, / Words,Notes / crane,birds",
            "CRANE",
            [
                'row 1: skipped "Title", which is above the header',
                'row 2: took this row as a header, and skipped the column "Notes"',
                'row 2: took "Words" as a heading, not an answer',
            ],
        ),
        (
            "apple,mango / lemon,a / peach,grape",
            "APPLE MANGO LEMON PEACH GRAPE",
            ['row 2: skipped "a", which has 1 letter, not 5'],
        ),
        ("sueño", "SUENO", ['row 1: changed "sueño" to SUENO']),
        (
            "schön / schon",
            "SCHON",
            ['row 1: changed "schön" to SCHON', 'row 2: merged "schon" with "schön", as both are SCHON'],
        ),
        ("apple / Apple / 'APPLE'", "APPLE", []),
    ],
)
def test_what_is_skipped_changed_or_doubtful_is_reported(text, words, expected):
    found = read(text)
    assert (list(found.words), notes(found)) == (words.split(), expected)


def test_a_long_definition_is_cut():
    found = read("word,definition / husky," + "犬" * 300)
    assert found.words == {"HUSKY": "犬" * 199 + "…"}
    assert notes(found) == ["row 2: cut the definition of HUSKY to 200 characters"]


@pytest.mark.parametrize(
    ("text", "candidates", "guess"),
    [
        (SPANISH_SHEET, [0, 1], "SENAL PERRO"),
        ("Word list,Added by,Used / apple,staff,FALSE", [0, 1, 2], "APPLE"),
        ("Added by,Word list / staff,apple", [0, 1], "APPLE"),
        (",Green,Yellow / apple,1,2", [0, 1], "APPLE"),
        ("FALSE,apple,staff / FALSE,mango,staff", [0, 1, 2], "APPLE MANGO"),
        ("apple,Sarah / mango,Bob / lemon,Alexandra", [0, 1], "APPLE MANGO LEMON"),
        ("word,answer / husky,north", [0, 1], "HUSKY"),
        (TITLED_GRID, [0, 1, 2], "APPLE MANGO LEMON PEACH GRAPE MELON"),
    ],
)
def test_an_ambiguous_sheet_is_asked_about_or_guessed_aloud(text, candidates, guess):
    with pytest.raises(AmbiguousColumn) as doubt:
        read(text)
    assert [column.index for column in doubt.value.columns] == candidates
    found = read(text, guess_column=True)
    assert (list(found.words), found.notes[0]) == (guess.split(), Guessed(found.column))


def test_the_question_shows_each_column_and_takes_any_answer():
    with pytest.raises(AmbiguousColumn) as doubt:
        read(SPANISH_SHEET)
    assert doubt.value.columns == [
        Column(0, "palabra", ("SENAL", "PERRO")),
        Column(1, "definición", ("SIGNO",)),
    ]
    for column in doubt.value.columns:
        found = read(SPANISH_SHEET, column=column.index)
        assert (found.column, tuple(found.words)) == (column, column.sample)
    found = read(SPANISH_SHEET, column=EVERY_CELL)
    assert (found.column, list(found.words)) == (None, ["SENAL", "SIGNO", "PERRO"])


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("word,meaning / dog,hound", "HOUND"),
        ("[,words", "WORDS"),
        ('lıght," / crane', "CRANE"),
        (f"name,pack / husky,{'x' * 33}", "HUSKY"),
    ],
)
def test_a_guess_falls_back_on_every_cell(text, word):
    found = read(text, guess_column=True)
    assert list(found.words) == [word]
    assert (
        notes(found)[0]
        == 'guessed that the words are in every cell; to be sure, put "word" at the top of their column'
    )


def test_length_and_alphabet_come_from_the_rules():
    found = read("word,definition / θάλασσα,sea / νερό,water / huskies,dogs", rules=GREEK_SEVEN)
    assert found.words == {"ΘΑΛΑΣΣΑ": "sea"}
    assert found.spellings == {"ΘΑΛΑΣΣΑ": "θάλασσα"}
    assert notes(found) == [
        'row 3: skipped "νερό", which has 4 letters, not 7',
        'row 4: skipped "huskies", as a word may use only Α to Ω',
    ]


def no_words(example=""):
    return f"The file has no 5-letter words{example and f' ({example})'}: put one word in each cell."


@pytest.mark.parametrize("guess_column", [False, True])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            (BANKS / "no-words.csv").read_bytes(),
            no_words('row 1: skipped "1", as a word may use only A to Z'),
        ),
        (b"", no_words()),
        (b"Words\n", no_words()),
        (b"word,definition\ndog,hound", no_words('row 2: skipped "dog", which has 3 letters, not 5')),
        (b"apple: a fruit", no_words('row 1: skipped "apple: a fruit", as a word may use only A to Z')),
        (b"[" * 50_000, no_words()),
        (b"husky\n" * 170_000, "The file is over the limit of 1 MB: remove some rows or columns."),
        (b"PK\x03\x04husky", "The file is a workbook: save it as CSV."),
        (b"\xd0\xcf\x11\xe0husky", "The file is a workbook: save it as CSV."),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "The file is not text: save it as CSV (UTF-8)."),
        (
            b'word,definition\nhusky,a dog\nnorth,"up\nlight,lamp\n',
            "The file has a stray quotation mark or an oversized cell in row 3: fix that cell.",
        ),
        (
            b"word,pack\nhusky," + b"x" * 33,
            "The file has a pack name over 32 characters in row 2: shorten it.",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause_and_the_fix(data, message, guess_column):
    with pytest.raises(WordFileError) as refusal:
        read_word_file(data, STANDARD_RULES, guess_column=guess_column)
    assert TERMINAL.show(fault_text(refusal.value)) == message


def test_a_megabyte_of_would_be_headers_is_refused():
    with pytest.raises(WordFileError) as refusal:
        read("word,x\n" * 142_000)
    assert TERMINAL.show(fault_text(refusal.value)) == no_words(
        'row 1: skipped "word", which has 4 letters, not 5'
    )


def test_an_ambiguous_sheet_is_refused_with_its_columns():
    with pytest.raises(AmbiguousColumn) as doubt:
        read(TITLED_GRID)
    assert TERMINAL.show(fault_text(doubt.value)) == (
        'The file has words in more than one column, such as column A, "Words" (APPLE) and column B (MANGO): '
        'put "word" at the top of the answers, and other headings on the rest.'
    )


@pytest.mark.parametrize(
    ("column", "label"),
    [
        (None, "every cell"),
        (Column(1, "Word", ()), 'column B, "Word"'),
        (Column(26, "", ()), "column AA"),
        (Column(702, "*" * 500, ()), 'column AAA, "' + r"\*" * 24 + '…"'),
    ],
)
def test_a_column_fits_a_button(column, label):
    assert Viewer().show(column_text(column)) == label


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cat / apple / constitution / ox / photosynthesis", "CAT APPLE CONSTITUTION"),
        ("Spelling / word,definition / cat,feline / apple,fruit", "CAT APPLE"),
        ("Term,Definition / cat,hound / kiwi,fruit", "CAT KIWI"),
        ("word / cat / word / answer / dog", "CAT ANSWER DOG"),
        ("No,Item / 1,apple / 2,kiwi", "APPLE KIWI"),
        ("Vocabulary,Translation / apple,manzana / cat,gato", "APPLE CAT"),
        ("1. cat / 2. dog / 3. apple", "CAT DOG APPLE"),
        ("cat,an animal / apple,a fruit", "CAT APPLE"),
        ("cat,dog,fish / apple,bird,elephant", "CAT DOG FISH APPLE BIRD ELEPHANT"),
        ("cat dog apple", "CAT DOG APPLE"),
        ("cat;dog;fish", "CAT DOG FISH"),
        ('["cat", "apple", "clue"]', "CAT APPLE CLUE"),
    ],
)
def test_words_of_any_length(text, words):
    assert list(read(text, any_length=True).words) == words.split()


def test_a_reading_of_any_length_reports_what_it_leaves_out():
    assert notes(read("Spelling / word / ox / apple / cat", any_length=True)) == [
        'row 1: skipped "Spelling", which is above the header',
        'row 3: skipped "ox", which has 2 letters, not 3 to 12',
    ]


CELLS = ["apple", "Peach", "words", "word", "pack", "definition", "cat", "Item", "1", "", "a fruit", "x" * 40]


@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=3), max_size=6), st.sampled_from(",; "), st.booleans()
)
def test_other_lengths_change_neither_the_five_letter_words_nor_the_default_pack(rows, delimiter, guess):
    def reading(**options):
        try:
            found = read("\n".join(map(delimiter.join, rows)), guess_column=guess, **options)
        except WordFileError as error:
            return type(error.fault)
        fives = {name: list(pack.of_length(5).items()) for name, pack in found.packs.items()}
        return found.default_pack, {name: words for name, words in fives.items() if words}

    assert reading() in (NoWords, reading(any_length=True))


def rules_of(code):
    return Rules(LANGUAGES[code], 5, STANDARD_RULES.variant)


@pytest.mark.parametrize(
    ("code", "text", "spellings"),
    [
        ("de", "der Apfel / Die Größe / Birne", {"APFEL": "Apfel", "GRÖẞE": "Größe", "BIRNE": "Birne"}),
        ("de", "der Apfel,die Birne", {"APFEL": "Apfel", "BIRNE": "Birne"}),
        ("fr", "l'école / l’arbre / lapin", {"ECOLE": "école", "ARBRE": None, "LAPIN": None}),
    ],
)
def test_an_article_is_no_part_of_a_word(code, text, spellings):
    found = read(text, rules=rules_of(code))
    assert {word: found.spellings.get(word) for word in found.words} == spellings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("der Apfel|apple", ["APFEL"]),
        ("der Apfel|apple / der Tisch|table / das Pferd|horse", ["APFEL", "TISCH", "PFERD"]),
        ("der Hund|hound / das Haus|house", ["HUND", "HAUS"]),
    ],
)
def test_a_vocabulary_list_is_not_taken_for_its_translations(text, words):
    with pytest.raises(AmbiguousColumn) as doubt:
        read(text, rules=rules_of("de"), any_length=True)
    assert list(doubt.value.columns[0].sample) == words
    assert list(read(text, rules=rules_of("de"), any_length=True, column=0).words) == words


def test_a_definition_keeps_its_article():
    assert read("Wort;Bedeutung / die Amsel;ein Vogel", rules=rules_of("de")).words == {"AMSEL": "ein Vogel"}


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt", "ru"])
def test_two_words_in_a_code_page_or_in_unmarked_utf_16_are_read(code):
    language = LANGUAGES[code]
    accented = [word for word in language.answers() if not word.isascii()][:60]
    for pair in itertools.pairwise(accented):
        for end, encoding in itertools.product(("\n", "\r\n"), (language.code_page, "utf-16-le")):
            text = end.join(pair) + end
            assert decode(text.encode(encoding), language.code_page) == text


def test_utf_8_is_not_taken_for_the_code_page():
    text = "книга\nRodu 👨\u200d💻 ✅\n"
    assert decode(text.encode(), "cp1251") == text
