import io

import pytest
from babel.messages.pofile import read_po

from tools.catalogue import TEMPLATE, BadText, gather, template, uses_in


def keys_in(source):
    return [use.keys for use in uses_in(source, "a.py")]


def test_the_template_holds_every_text_in_the_source():
    """Gathering also fails on a key that is no literal, and on a placeholder without a value."""
    assert TEMPLATE.read_text("utf-8") == template(gather()), "run `make catalogue`"


def test_every_kind_of_call_is_found_even_in_an_f_string():
    source = """
Text("One", inner=catalogue.Text("Two"))
Plural("{count} cat", "{count} cats", 2)
translatable("Three " "parts")
f"🔥 {viewer.say('Four {name}', name=name)} {other.count('A dog', '{count} dogs', 2):>9}"
"""
    assert keys_in(source) == [
        ("One",),
        ("Two",),
        ("{count} cat", "{count} cats"),
        ("Three parts",),
        ("Four {name}",),
        ("A dog", "{count} dogs"),
    ]


def test_counting_in_a_string_or_a_list_is_no_text():
    assert keys_in("word.count('A'); days.count(True); text.count('A', 0, 9); text.count(a, i, j)") == []


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        ("Text(key)", "the key of a text must be a literal."),
        ("viewer.say(f'Hello {name}')", "the key of a text must be a literal."),
        ("viewer.say('Yes' if won else 'No')", "the key of a text must be a literal."),
        ("viewer.count(one, many, 2)", "the key of a text must be a literal."),
        ("Plural('A cat', many, 2)", "the key of a text must be a literal."),
        ("Text('Hello {name}', nmae=name)", "no value is given for {name}."),
        ("viewer.say('{count} cats')", "no value is given for {count}."),
        ("viewer.count('A cat', '{count} cats of {name}', 2)", "no value is given for {name}."),
    ],
)
def test_a_bad_call_is_named_with_its_line(call, fault):
    with pytest.raises(BadText) as raised:
        keys_in(f"\n{call}")
    assert str(raised.value) == f"a.py:2: {fault}"


def test_a_key_has_only_one_plural():
    with pytest.raises(BadText) as raised:
        template(uses_in("Plural('A fish', 'Fish', 2); Plural('A fish', 'Fishes', 2)", "a.py"))
    assert str(raised.value) == "a.py: 'A fish' has another plural elsewhere, and a key can have only one."


def test_the_template_is_sorted_and_has_notes_and_files_but_no_lines():
    source = """
# Translators: a verb,
# as on a button.
label = (
    Text("Play")
)
# An ordinary comment.
Plural("A cat", "Cats", 2)
"""
    written = template([*uses_in(source, "a.py"), *uses_in("Text('Play')", "b.py")], seen={})
    _, *entries = read_po(io.StringIO(written))
    assert [(entry.id, entry.auto_comments, entry.locations) for entry in entries] == [
        (("A cat", "Cats"), [], [("a.py", None)]),
        ("Play", ["Translators: a verb, as on a button."], [("a.py", None), ("b.py", None)]),
    ]
