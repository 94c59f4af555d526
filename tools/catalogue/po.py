"""A language's .po file: reading it, starting it, merging the template into it, and compiling it."""

import io
import re
from dataclasses import dataclass

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, denormalize, read_po

from tools.catalogue import plurals
from tools.catalogue.pot import written

_HEADER = re.compile(r'(?:#.*\n|\n)*msgid ""\nmsgstr (?P<fields>(?:".*"\n)+)')
_DATE = re.compile(r'^"(?:POT-Creation|PO-Revision)-Date:.*\\n"\n', re.MULTILINE)
# Babel takes a line with a quote missing, and drops a letter in its place.
_LINE = re.compile(r'(#.*|(msg\w+(\[\d+\])? +)?"([^"\\]|\\[\\"nrt])*")?')
_NEW_HEADER = r"""# Guildle's texts in {language}.
msgid ""
msgstr ""
"Project-Id-Version: Guildle\n"
"Language: {code}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: {plural_forms}\n"
"""


class BadCatalogue(Exception):
    """A file that cannot be merged without losing some of it."""


@dataclass(frozen=True)
class Translation:
    header: str  # as it is written, with its comments and without dates
    fields: dict[str, str]  # the header's
    catalog: Catalog

    @property
    def entries(self) -> list[Message]:
        return [entry for entry in self.catalog if entry.id]

    def entry_for(self, english: Message) -> Message | None:
        """One whose English plural has changed since is not the same entry."""
        entry = self.catalog.get(english.id)
        return entry if entry is not None and forms_of(entry.id) == forms_of(english.id) else None

    def merged_with(self, template: Catalog) -> str:
        merged = Catalog()
        merged.mime_headers = [("Plural-Forms", self.fields["Plural-Forms"])]
        for english in filter(lambda entry: entry.id, template):
            entry = english.clone()
            if earlier := self.entry_for(english):
                entry.string, entry.user_comments = earlier.string, earlier.user_comments
                entry.flags |= earlier.flags & {"fuzzy"}
            merged[entry.id] = entry
        return written(f"{self.header}\n", merged)

    def compiled(self) -> bytes:
        catalog = _WithOwnHeader(self.fields)
        for entry in self.entries:
            if all(forms_of(entry.string)):  # the rest are shown in English
                catalog[entry.id] = entry
        write_mo(file := io.BytesIO(), catalog)
        return file.getvalue()


class _WithOwnHeader(Catalog):
    """Babel's header has the time and Babel's version, so no two .mo files would be the same."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(fuzzy=False)
        self._fields = fields

    @property  # type: ignore[misc]  # it is never set
    def mime_headers(self) -> list[tuple[str, str]]:
        return list(self._fields.items())


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives a plural's forms as a tuple or a list, and any other text bare."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def start(code: str) -> Translation:
    header = _NEW_HEADER.format(language=_name_of(code), code=code, plural_forms=plurals.plural_forms(code))
    return read(code, header.encode())


def read(code: str, data: bytes) -> Translation:
    text = _decoded(data)
    if not (header := _HEADER.match(text)):
        raise BadCatalogue('it must start with a header, the entry whose msgid is "".')
    lines = (line.partition(":") for line in denormalize(header["fields"]).splitlines())
    fields = {name: value.strip() for name, _, value in lines if not name.endswith("-Date")}
    if "charset=utf-8" not in fields.get("Content-Type", "").lower():
        raise BadCatalogue('its header needs "Content-Type: text/plain; charset=utf-8".')
    _require_plural_forms(code, fields.get("Plural-Forms", ""))
    try:
        catalog = read_po(io.StringIO(_DATE.sub(r'""\n', text)), abort_invalid=True)
    except PoFileError as error:
        reason = str(error).removesuffix(f" on {error.lineno}")
        if "num_plurals" in reason:
            reason = "more plural forms than the header's Plural-Forms has"
        raise BadCatalogue(f"line {error.lineno + 1}: {reason}.") from error
    return Translation(_DATE.sub("", header[0]), fields, catalog)


def _decoded(data: bytes) -> str:
    try:
        lines = [line.strip() for line in data.decode("utf-8-sig").split("\n")]
    except UnicodeDecodeError as error:
        raise BadCatalogue("it must be saved as UTF-8.") from error
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line):
            raise BadCatalogue(f'line {number}: a text goes between two quotes, with \\" for one inside it.')
    return "\n".join(lines) + "\n"


def _name_of(code: str) -> str:
    try:
        return Locale.parse(code).english_name or code
    except (UnknownLocaleError, ValueError) as error:
        raise BadCatalogue(f"{code!r} is not the code of a language, such as it or pt_BR.") from error


def _require_plural_forms(code: str, header: str) -> None:
    language = _name_of(code)
    found = re.fullmatch(r"nplurals=(\d+); *plural=([^;]+);?", header)
    try:
        is_right = found is not None and plurals.suits(code, int(found[1]), found[2])
    except (ValueError, ZeroDivisionError):
        is_right = False
    if not is_right:
        raise BadCatalogue(f'{language} needs "Plural-Forms: {plurals.plural_forms(code)}" in its header.')
