"""Writes the template, merges it into each catalogue, compiles them, and prints what is still wrong."""

import argparse
import sys

from tools.catalogue.folder import LANGUAGES, LOCALES, Folder
from tools.catalogue.places import read_record
from tools.catalogue.po import BadCatalogue
from tools.catalogue.source import BadText, gather


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogue", description=__doc__)
    parser.add_argument("--new", metavar="CODE", help="start the catalogue of a language, such as it")
    new_code = parser.parse_args().new
    try:
        folder = Folder(LOCALES, gather(), read_record())
        if new_code is not None:
            folder.start(new_code)
            print(f"Started bot/locales/{new_code}.po. Translate it, and run `make catalogue`.")
            return
    except (BadText, BadCatalogue) as error:
        sys.exit(str(error))
    folder.update()
    if faults := list(folder.faults(LANGUAGES)):
        print(*faults, sep="\n")
        sys.exit(f"bot/locales is up to date, with {len(faults)} fault(s) to mend.")
    print("bot/locales is up to date, and has no faults.")


if __name__ == "__main__":
    main()
