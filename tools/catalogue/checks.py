"""Finds what is wrong with a translation."""

import re
from collections.abc import Iterator
from gettext import c2py

from babel.messages import Catalog, Message

from tools.catalogue.source import LIMIT_NOTE, placeholders_in

# What a player types: a command or an option in backticks, or a bare /command.
_TYPED = re.compile(r"`[/a-z][^`]*`|(?<![\w}`])/[a-z]+")
_PLACEHOLDER = re.compile(r"\{\w+\}")
_NUMBER_SAMPLE = "1,000.5"
_LISTS = ("Jan Feb", "Mon Tue", "1st 2nd")  # how the texts begin that the bot splits at spaces


def faults_in(catalog: Catalog) -> Iterator[str]:
    """Yield a line for each fault, which starts with the English text."""
    for entry in catalog:
        if entry.id:
            yield from (f"{forms_of(entry.id)[0]!r}: {fault}" for fault in _entry_faults(entry, catalog))


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Give a plural's forms, or any other text alone, as a tuple."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _entry_faults(entry: Message, catalog: Catalog) -> Iterator[str]:
    english, translations = forms_of(entry.id), forms_of(entry.string)
    if not all(text.strip() for text in translations):
        yield "not translated"
        return
    if entry.fuzzy:
        yield "marked fuzzy: correct it, and remove the mark"
        return
    for form, text in enumerate(translations):
        if entry.pluralizable and _is_only_for_one(form, catalog):
            yield from _placeholder_faults(text, placeholders_in(english[0]) - {"count"}, entry)
        else:
            yield from _placeholder_faults(text, placeholders_in(english[-1]), entry)
        yield from _wording_faults(text, english[-1])
        yield from _length_faults(text, entry)


def _is_only_for_one(form: int, catalog: Catalog) -> bool:
    """Tell whether a plural form may leave its number out. Russian's first serves 21 too."""
    form_for = c2py(catalog.plural_expr)
    return [number for number in range(200) if form_for(number) == form] == [1]


def _placeholder_faults(text: str, needed: set[str], entry: Message) -> Iterator[str]:
    if {"{", "}"} & set(_PLACEHOLDER.sub("", text)):
        yield "a placeholder is malformed: write it as {name}"
        return
    used = placeholders_in(text)
    given = placeholders_in(*forms_of(entry.id)) | ({"count"} if entry.pluralizable else set())
    yield from (f"lacks {{{name}}}" for name in sorted(needed - used))
    yield from (f"has {{{name}}}, which nothing fills" for name in sorted(used - given))


def _wording_faults(text: str, english: str) -> Iterator[str]:
    for typed in sorted(set(_TYPED.findall(english)) - set(_TYPED.findall(text))):
        yield f"lacks {typed}, which is typed the same in every language"
    yield from (f"a {mark} is not closed" for mark in ("**", "`") if text.count(mark) % 2)
    if english == _NUMBER_SAMPLE and not re.fullmatch(r"1\W000\W5", text):
        yield "must be 1, a thousands separator, 000, a decimal mark and 5"
    if english.startswith(_LISTS) and len(text.split()) != len(english.split()):
        yield f"needs {len(english.split())} words"


def _length_faults(text: str, entry: Message) -> Iterator[str]:
    for limit in re.findall(LIMIT_NOTE.format(r"(\d+)"), " ".join(entry.auto_comments)):
        if len(text) > int(limit):
            yield f"has {len(text)} characters, and Discord takes {limit} there"
