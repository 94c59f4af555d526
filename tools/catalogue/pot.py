"""Writes bot/locales/guildle.pot, the template that translators start from."""

import io
from collections.abc import Mapping, Sequence

from babel.messages import Catalog
from babel.messages.pofile import write_po

from tools.catalogue.places import Place, read_record
from tools.catalogue.source import ROOT, BadText, Use, placeholders_in, places_of

TEMPLATE = ROOT / "bot" / "locales" / "guildle.pot"

# Babel's own header has dates, and blanks for people and addresses.
_HEADER = r"""# Guildle's texts. `make catalogue` writes this file.
msgid ""
msgstr ""
"Project-Id-Version: Guildle\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def template(uses: Sequence[Use], seen: Mapping[str, Place] | None = None) -> str:
    """It is sorted by key and has no line numbers, so that it changes only when a text does."""
    return written(_HEADER, entries_for(uses, read_record() if seen is None else seen))


def entries_for(uses: Sequence[Use], seen: Mapping[str, Place]) -> Catalog:
    catalog, forms = Catalog(), dict[str, tuple[str, ...]]()
    for keys, path, notes, _ in uses:
        if forms.setdefault(keys[0], keys) != keys:
            raise BadText(f"{path}: {keys[0]!r} has another plural elsewhere, and a key can have only one.")
        catalog.add(keys if len(keys) > 1 else keys[0], locations=[(path, 0)], auto_comments=notes)
    for key, place in places_of(uses, seen).items():
        if place.is_narrow:
            catalog[key].auto_comments.append(_limit_note(forms[key], place))
    return catalog


def written(header: str, entries: Catalog) -> str:
    write_po(file := io.BytesIO(), entries, width=110, omit_header=True, sort_output=True)
    return f"{header}{file.getvalue().decode()}".rstrip() + "\n"


def _limit_note(keys: tuple[str, ...], place: Place) -> str:
    widths = []
    for name in sorted(placeholders_in(*keys)):
        if (width := place.width_of(name)) is None:
            raise BadText(
                f"{keys[0]!r} is {place.in_words}, so tools/catalogue/places.py needs a width for {{{name}}}."
            )
        widths.append(f"{{{name}}} as {width}")
    counting = f", counting {' and '.join(widths)}" if widths else ""
    return f"At most {place.limit} characters{counting}: {place.in_words}."
