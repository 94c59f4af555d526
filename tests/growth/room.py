"""Where the tour saw each text, and whether what it saw would fit in each language.

Nothing is run again for a language: a field's length there follows from the texts that it holds.
"""

import os
import re
from collections import defaultdict
from functools import cache

from tests.growth.pseudo_locale import FORMS, LOCALE, SERVERS
from tools.catalogue import folder
from tools.catalogue.checks import LISTS
from tools.catalogue.places import WHOLE_COMMAND, Place, length, narrowest, read_record, write_record
from tools.catalogue.po import forms_of
from tools.catalogue.source import gather, places_of

RECORDING = "TEST_RECORD_PLACES"

_TAG = re.compile("[\u4e00-\u9fff]")
_BUTTON, _TEXT_DISPLAY, _FORM_LABEL = 2, 10, 18  # types of component
_MENUS = (3, 5, 6, 7, 8)
# The review and the settings measure themselves, and leave out what does not fit.
_SELF_FITTING = ("🎓", "⚙️")


def require_room(bodies, commands, pseudo):
    """The tour's verdict on the requests that the bot made."""

    @cache
    def key_of(tag):
        return pseudo.keys_shown_in(tag).pop()

    def keys_in(text):
        return [key_of(tag) for tag in _TAG.findall(text)]

    fields = {field for body in bodies for field in fields_in(body)}
    seen = unwritten_places(fields, keys_in, places_of(gather(), {}))
    if os.environ.get(RECORDING):
        write_record(seen)
    assert seen == read_record(), f"run this test with {RECORDING}=1, and then `make catalogue`"

    growths = {file.name: growth_in(folder.read(file)) for file in sorted(folder.LOCALES.glob("*.po"))}
    faults = [*overflows(fields, keys_in, growths), *oversized_commands(commands, keys_in, growths)]
    assert not faults, "\n".join(faults)


def fields_in(body):
    """Each place in a request's body, with the text that it holds."""
    displays = []
    for holder, name, text in _strings_in(body):
        if holder.get("type") == _TEXT_DISPLAY:
            displays.append(text)
        elif _TAG.search(text) and (place := _place_of(holder, name)):
            yield place, text
    if displays:  # they share one limit
        yield Place.CARD, "".join(displays)


def _strings_in(body):
    if isinstance(body, list):
        for part in body:
            yield from _strings_in(part)
    elif isinstance(body, dict):
        for name, value in body.items():
            if name.endswith("_localizations"):
                value = (value or {}).get(LOCALE)
            yield from [(body, name, value)] if isinstance(value, str) else _strings_in(value)


def _place_of(holder, name):
    kind = holder.get("type")
    match name:
        case "content":
            return Place.MESSAGE
        case "title" if "custom_id" in holder:
            return Place.FORM_TITLE
        case "label" if kind == _FORM_LABEL:
            return Place.FORM_LABEL
        case "label" if kind == _BUTTON:
            return Place.BUTTON
        case "label" | "description" if kind is None and "value" in holder:
            return Place.MENU_OPTION
        case "placeholder" if kind in _MENUS:
            return Place.MENU_PLACEHOLDER
        case "description_localizations":
            return Place.DESCRIPTION
        case "name_localizations" | "name" if "value" in holder:  # a choice
            return Place.DESCRIPTION
        case "name_localizations":
            return Place.COMMAND_NAME
        case "description" if kind is None and ("media" in holder or "id" in holder):
            return None  # the bot cuts a picture's description to fit
    raise AssertionError(f"tests/growth/room.py knows no limit for the {name} of {holder}")


def unwritten_places(fields, keys_in, written):
    """The texts that were seen in a narrower place than the source shows. A list is never shown whole."""
    places = defaultdict(set)
    for place, text in fields:
        for key in keys_in(text):
            if place.limit < written[key].limit and key not in LISTS:
                places[key].add(place)
    return {key: narrowest(seen_in) for key, seen_in in places.items()}


def growth_in(translation):
    """How much longer each text can be than the English."""
    growth = defaultdict(int)
    for entry in translation.entries:
        english, translated = forms_of(entry.id), forms_of(entry.string)
        key = english[0]
        if key in LISTS:
            english, translated = key.split(), translated[0].split()
        if any(translated):
            growth[key] = max(map(length, translated)) - min(map(length, english))
    return growth


def _length_in(growth, text, keys_in):
    in_english = length(re.sub(f"{_TAG.pattern}|[{FORMS}{SERVERS}]", "", text))
    return in_english + sum(growth[key] for key in keys_in(text))


def overflows(fields, keys_in, growths):
    for place, text in fields:
        if text.startswith(_SELF_FITTING):
            continue
        for file, growth in growths.items():
            if (taken := _length_in(growth, text, keys_in)) > place.limit:
                yield f"{file}: {place.in_words} takes {place.limit}, not the {taken} of {keys_in(text)}"


def oversized_commands(commands, keys_in, growths):
    """Discord adds up the names, descriptions and values, each in the language where it is longest."""

    def size_of(part):
        size = sum(map(size_of, [*part.get("options", []), *part.get("choices", [])]))
        for name in ("name", "description", "value"):
            pseudo_text = (part.get(f"{name}_localizations") or {}).get(LOCALE, "")
            translated = [_length_in(growth, pseudo_text, keys_in) for growth in growths.values()]
            size += max([length(str(part.get(name, ""))), *translated])
        return size

    for command in commands:
        if (size := size_of(command)) > WHOLE_COMMAND:
            yield f"/{command['name']}: its longest translations come to {size}, of {WHOLE_COMMAND}"
