"""What keeps a hostile file from costing more than an honest one."""

import json

import pytest

from engine.rules import STANDARD_RULES
from engine.word_file import OutOfRoom, WordFileError, read_word_file
from engine.word_file.faults import LongPackName
from engine.word_file.notes import WrongLetters
from engine.word_file.room import Room

ROOM = Room(rows=4, cells=8)
ACCENTS = "\u0301" * 30_000 + "\u0316" * 30_000


def read(text, **options):
    return read_word_file(text.encode("utf-8-sig"), STANDARD_RULES, **options)


@pytest.mark.parametrize(
    ("fitting", "one_more"),
    [
        ("crane\n\n\n" * 4, "crane\n" * 5),
        ("crane,,,," * 8, "crane," * 9),
        ("crane " * 8, "crane " * 9),
        (json.dumps(["crane"] * 4), json.dumps(["crane"] * 5)),
        (json.dumps({"words": ["crane"] * 3}), json.dumps({"words": ["crane", *[0] * 4]})),
        ('word,definition\ncrane,"a, b, c, d, e"', json.dumps([["crane", *[[]] * 20]])),
    ],
)
def test_only_what_is_filled_takes_room(fitting, one_more):
    assert list(read(fitting, room=ROOM).words) == list(read(one_more).words) == ["CRANE"]
    with pytest.raises(OutOfRoom):
        read(one_more, room=ROOM)


@pytest.mark.parametrize("cell", [f"husky{ACCENTS}", "ﷺ" * 30], ids=["accents", "ligatures"])
def test_a_cell_that_is_slow_to_fold_is_skipped(cell):
    found = read(f"crane\n{cell}")
    assert (list(found.words), found.notes) == (
        ["CRANE"],
        [WrongLetters(2, cell, STANDARD_RULES.language.alphabet)],
    )


def test_a_long_definition_keeps_its_accents():
    definition = "un pájaro de cuello largo que vive junto a los ríos"
    assert read(f"word,definition\n{' ' * 50}cráne{' ' * 50},{definition}").words == {"CRANE": definition}


def test_a_pack_name_of_accents_is_too_long():
    with pytest.raises(WordFileError) as refusal:
        read(f"word,pack\ncrane,a{ACCENTS}")
    assert refusal.value.fault == LongPackName(2, 32)
