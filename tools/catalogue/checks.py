"""What can be wrong with a translation."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter

from babel.messages import Catalog, Message

from tools.catalogue.places import Place, length
from tools.catalogue.plurals import numbers_by_form
from tools.catalogue.po import Translation, forms_of
from tools.catalogue.source import placeholders_in

NUMBER_SAMPLE = "1,000.5"
# The bot splits these at spaces, and shows one word at a time.
LISTS = (
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    "Mon Tue Wed Thu Fri Sat Sun",
    "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th",
)
EXAMPLE_ANSWER, EXAMPLE_GUESS = "LEAVE", "LASER"

_LONGEST_IN_A_LIST = 12  # the width that places.py allows a month or a weekday
# What a player types: a command or an option in backticks, or a bare /command.
_TYPED = re.compile(r"`[/a-z][^`]*`|(?<![\w}`])/[a-z]+")


def faults_in(translation: Translation, template: Catalog, places: Mapping[str, Place]) -> Iterator[str]:
    """A line for each, which starts with the English."""
    for english in filter(lambda entry: entry.id, template):
        key = forms_of(english.id)[0]
        yield from (f"{key!r}: {fault}" for fault in _entry_faults(translation, english, places[key]))
    current = {forms_of(english.id) for english in template}
    stale = [entry for entry in translation.entries if entry.context or forms_of(entry.id) not in current]
    for entry in [*stale, *translation.catalog.obsolete.values()]:
        yield f"{forms_of(entry.id)[0]!r}: no longer in the source"
    yield from _example_faults(translation.catalog)


def _entry_faults(translation: Translation, english: Message, place: Place) -> Iterator[str]:
    entry, keys = translation.entry_for(english), forms_of(english.id)
    if entry is None:
        yield "missing"
    elif not any(text.strip() for text in forms_of(entry.string)):
        yield "not translated"
    elif entry.fuzzy:
        yield "marked fuzzy: check it, and remove the mark"
    elif english.pluralizable:
        yield from _plural_faults(keys, forms_of(entry.string), translation.catalog.plural_expr, place)
    else:
        [key], [text] = keys, forms_of(entry.string)
        yield from _text_faults(key, text, place, needed=placeholders_in(key), given=placeholders_in(key))
        yield from _sample_faults(key, text)


def _plural_faults(keys: tuple[str, ...], forms: tuple[str, ...], rule: str, place: Place) -> Iterator[str]:
    one, many = keys
    given = placeholders_in(one, many) | {"count"}
    for form, text in enumerate(forms):
        if not text.strip():
            yield f"msgstr[{form}] is missing or empty, of {len(forms)} plural forms"
            continue
        numbers = numbers_by_form(rule).get(form, [])
        english = one if numbers == [1] else many
        # A form for a single number can spell it out.
        needed = placeholders_in(english) - ({"count"} if len(numbers) == 1 else set())
        serves = ", ".join(map(str, numbers[:3])) or "millions"
        for fault in _text_faults(english, text, place, needed=needed, given=given):
            yield f"msgstr[{form}], for {serves}: {fault}"


def _text_faults(english: str, text: str, place: Place, needed: set[str], given: set[str]) -> Iterator[str]:
    if not _has_plain_placeholders(text):
        yield "a placeholder is malformed: write it as {name}"
        return
    used = placeholders_in(text)
    yield from (f"lacks {{{name}}}" for name in sorted(needed - used))
    yield from (f"has {{{name}}}, which nothing fills" for name in sorted(used - given))
    lost = set(_TYPED.findall(english)) - set(_TYPED.findall(text))
    yield from (f"lacks {typed}, which is typed the same in every language" for typed in sorted(lost))
    yield from (f"a {mark} is not closed" for mark in ("**", "`") if text.count(mark) % 2)
    if (taken := place.room_taken_by(text)) > place.limit:
        filled = " when filled in" if used else ""
        yield f"{taken} characters{filled}, but {place.in_words} takes {place.limit}"


def _has_plain_placeholders(text: str) -> bool:
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        return False
    return all(
        name is None or (name.isidentifier() and not format_spec and not conversion)
        for _, name, format_spec, conversion in parts
    )


def _sample_faults(key: str, text: str) -> Iterator[str]:
    """Texts that the bot takes apart."""
    if key == NUMBER_SAMPLE and not re.fullmatch(r"1([^\w{}])000(?!\1)[^\w\s{}]5", text):
        yield "must be 1, a thousands separator, 000, a different decimal mark, and 5"
    if key in LISTS:
        words, wanted = text.split(), len(key.split())
        if len(words) != wanted:
            yield f"has {len(words)} words, and needs {wanted}"
        too_long = [word for word in words if length(word) > _LONGEST_IN_A_LIST]
        yield from (f"{word} is longer than {_LONGEST_IN_A_LIST} characters" for word in too_long)


def _example_faults(catalog: Catalog) -> Iterator[str]:
    """The help scores one word against the other."""
    entries = (catalog.get(EXAMPLE_ANSWER), catalog.get(EXAMPLE_GUESS))
    if len({len(entry.string) for entry in entries if entry and entry.string}) > 1:
        yield f"{EXAMPLE_GUESS!r}: must have as many letters as the translation of {EXAMPLE_ANSWER!r}"
