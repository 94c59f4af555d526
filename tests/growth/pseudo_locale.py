"""A made-up locale, compiled by Babel from the texts that `make catalogue` gathers.

Its letters are full-width, so any ASCII letter on a screen is English that was not translated. Each text
ends in an ideograph of its own, which tells that it was shown, and a plural has the number of its form.
It comes in two copies: one for readers whose Discord is in it, and a marked one that stands for the server's.
"""

import io
import re
from gettext import GNUTranslations
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.ui.text.catalogue import Catalogue
from tools.catalogue import gather, template

LOCALE = "pl"  # for its three plural forms
FORMS = "①②③"
SERVERS = "⑨"

_FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_FIRST_IDEOGRAPH = 0x4E00
_PLACEHOLDER_OR_COMMAND = re.compile(r"(\{\w+\}|`[^`]+`)")
_LISTS = ("Jan Feb", "Mon Tue", "1st 2nd")  # only one of their words is shown at a time


class PseudoLocale:
    def __init__(self):
        _, *entries = read_po(io.StringIO(template(gather())))
        self.files = {_key(entry): [path for path, _ in entry.locations] for entry in entries}
        self._tags = {key: chr(_FIRST_IDEOGRAPH + number) for number, key in enumerate(self.files)}
        self.catalogues = {
            LOCALE: self._compile(LOCALE, entries, ""),
            "en": self._compile("en", entries, SERVERS),
        }

    def _compile(self, code, entries, mark):
        translated = Catalog(LOCALE, fuzzy=False)
        for entry in entries:
            translated.add(entry.id, self._translate(entry, self._tags[_key(entry)] + mark))
        write_mo(compiled := io.BytesIO(), translated)
        return Catalogue(code, GNUTranslations(io.BytesIO(compiled.getvalue())))

    def keys_shown_in(self, text):
        return {key for key, tag in self._tags.items() if tag in text}

    def _translate(self, entry, tag):
        if entry.pluralizable:
            one, many = map(widened, entry.id)
            return tuple(f"{text}{form}{tag}" for text, form in zip((one, many, many), FORMS, strict=True))
        if entry.id == "1,000.5":
            return "1.000,5"
        if entry.id.startswith(_LISTS):
            return " ".join(word + tag for word in widened(entry.id).split())
        return widened(entry.id) + tag


def widened(english):
    parts = _PLACEHOLDER_OR_COMMAND.split(english)
    parts[::2] = [part.translate(_FULL_WIDTH) for part in parts[::2]]
    return "".join(parts)


def readable(text):
    """Pseudo text in ordinary letters and without its tags, but with the forms of its plurals."""
    narrow = text.translate({wide: letter for letter, wide in _FULL_WIDTH.items()})
    return re.sub(f"[\u4e00-\u9fff{SERVERS}]", "", narrow)


def audiences_of(text):
    """Whose copies its texts are from."""
    unspaced = re.sub("[ 🟩🟨⬜]", "", text)  # the help's example has a square before each character
    marks = re.findall(f"[\u4e00-\u9fff]({SERVERS}?)", unspaced)
    return {"server" if mark else "reader" for mark in marks}


def _key(entry):
    return entry.id[0] if entry.pluralizable else entry.id
