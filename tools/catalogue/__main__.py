"""Merges the source's texts into each catalogue, compiles it, and lists what is left to translate or mend."""

import argparse
import sys

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError

from bot.ui.text.catalogue import LOCALES
from tools.catalogue.checks import faults_in
from tools.catalogue.files import save, updated
from tools.catalogue.source import BadText, gather, source_files


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogue", description=__doc__)
    parser.add_argument("codes", metavar="CODE", nargs="*", help="only these languages")
    parser.add_argument("--new", metavar="CODE", help="start the catalogue of a language, such as it")
    arguments = parser.parse_args()
    try:
        template = gather(source_files())
    except BadText as error:
        sys.exit(str(error))
    if arguments.new:
        start(arguments.new, template)
        return
    codes = arguments.codes or sorted(file.stem for file in LOCALES.glob("*.po"))
    if faults := [f"{code}.po: {fault}" for code in codes for fault in update(code, template)]:
        print(*faults, sep="\n")
        sys.exit(f"Left to translate or mend: {len(faults)}.")
    print("The catalogues are whole and up to date.")


def start(code: str, template: Catalog) -> None:
    try:
        locale = Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        sys.exit(f"{code!r} is not the code of a language, such as it.")
    if (po_file := LOCALES / f"{code}.po").exists():
        sys.exit(f"{po_file.name} is there already.")
    catalog = Catalog(locale, header_comment=f"# Guildle's texts in {locale.english_name}.", fuzzy=False)
    catalog.update(template)
    save(catalog, po_file)
    print(f"Started bot/locales/{po_file.name}. Translate it, and run `make catalogue`.")


def update(code: str, template: Catalog) -> list[str]:
    """Bring one language's files up to date, and return their faults."""
    po_file = LOCALES / f"{code}.po"
    try:
        catalog = updated(po_file, template)
    except (OSError, PoFileError, UnicodeDecodeError) as error:
        return [f"it cannot be read: {error}"]
    save(catalog, po_file)
    return list(faults_in(catalog))


if __name__ == "__main__":
    main()
