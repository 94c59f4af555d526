"""Reads, updates and compiles a language's catalogue, with Babel."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po


def updated(po_file: Path, template: Catalog) -> Catalog:
    """Read a catalogue and give it the template's texts. A reworded one keeps its translation, as fuzzy."""
    with po_file.open("rb") as file:
        catalog = read_po(file, abort_invalid=True)
    catalog.update(template, update_creation_date=False)
    return catalog


def save(catalog: Catalog, po_file: Path) -> None:
    """Write the .po and the .mo. The .po is sorted and names no source file, so only a text changes it."""
    with po_file.open("wb") as file:
        write_po(file, catalog, width=0, sort_output=True, ignore_obsolete=True)
    po_file.with_suffix(".mo").write_bytes(compiled(catalog))


def compiled(catalog: Catalog) -> bytes:
    """Compile a catalogue. Its fuzzy and untranslated texts are shown in English."""
    write_mo(file := io.BytesIO(), catalog)
    return file.getvalue()
