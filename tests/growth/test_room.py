"""What the tour checks of Discord's limits, on small requests."""

import pytest

from tests.growth.room import fields_in, growth_in, overflows, oversized_commands, unwritten_places
from tools.catalogue import po
from tools.catalogue.places import Place

GO = "Ｇｏ一"


def keys_in(text):
    return ["Go"] * text.count("一")


def growths(**lengths):
    """Of catalogues whose one text has those lengths."""
    files = {
        code: f'{po.start(code).header}\nmsgid "Go"\nmsgstr "{"x" * n}"\n' for code, n in lengths.items()
    }
    return {f"{code}.po": growth_in(po.read(code, text.encode())) for code, text in files.items()}


@pytest.mark.parametrize(
    ("part", "place"),
    [
        ({"content": GO}, Place.MESSAGE),
        ({"type": 10, "content": GO}, Place.CARD),
        ({"type": 2, "label": GO}, Place.BUTTON),
        ({"type": 18, "label": GO}, Place.FORM_LABEL),
        ({"custom_id": "form", "title": GO}, Place.FORM_TITLE),
        ({"type": 3, "placeholder": GO}, Place.MENU_PLACEHOLDER),
        ({"value": "go", "label": GO}, Place.MENU_OPTION),
        ({"value": "go", "name_localizations": {"pl": GO}}, Place.DESCRIPTION),
        ({"type": 1, "description_localizations": {"pl": GO}}, Place.DESCRIPTION),
        ({"type": 3, "name_localizations": {"pl": GO}}, Place.COMMAND_NAME),
    ],
)
def test_each_field_has_its_place(part, place):
    assert list(fields_in({"data": [part]})) == [(place, GO)]


def test_a_text_in_an_unknown_field_fails_the_tour():
    with pytest.raises(AssertionError, match="knows no limit for the placeholder"):
        list(fields_in({"type": 4, "placeholder": GO}))


def test_only_a_place_narrower_than_the_source_shows_is_recorded():
    fields = [(Place.MESSAGE, GO), (Place.BUTTON, GO), (Place.MENU_OPTION, GO)]
    assert unwritten_places(fields, keys_in, {"Go": Place.MESSAGE}) == {"Go": Place.BUTTON}
    assert unwritten_places(fields, keys_in, {"Go": Place.BUTTON}) == {}


def test_texts_that_fit_alone_may_overflow_a_message_together():
    assert list(overflows([(Place.MESSAGE, f"{GO}, {GO}")], keys_in, growths(de=1000, nl=999))) == [
        "de.po: a message takes 2000, not the 2002 of ['Go', 'Go']"
    ]


def test_a_command_counts_the_longest_translation_of_each_field():
    option = {"name": "a", "description": "Go", "description_localizations": {"pl": GO}}
    commands = [{"name": "go", "options": [option] * 80}]
    assert list(oversized_commands(commands, keys_in, growths(de=98, nl=98))) == []
    assert list(oversized_commands(commands, keys_in, growths(de=1, nl=99))) == [
        "/go: its longest translations come to 8002, of 8000"
    ]
