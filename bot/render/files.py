"""The files that people download."""

import csv
import io
from collections.abc import Iterable

from bot.render.message import File
from bot.render.notices import Refused
from bot.text.catalogue import Text


def as_text(cell: str) -> str:
    """A spreadsheet reads a cell that starts with anything but a letter as a formula, number or date."""
    return cell if not cell or cell[0].isalpha() else f"'{cell}"


class Spreadsheet:
    def __init__(self, *headings: str) -> None:
        # The byte-order mark tells Excel that this is UTF-8.
        self._text = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", newline="")
        # Quoted, for spreadsheets that also split at semicolons and would start a cell inside a name.
        self._writer = csv.writer(self._text, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(headings)

    def add(self, rows: Iterable[Iterable[object]]) -> None:
        self._writer.writerows(rows)

    def file(self, name: str) -> File:
        self._text.seek(0)
        return File(name, self._text.buffer.read())


def within(size_limit: int, file: File) -> File:
    """The file, zipped if Discord would refuse it otherwise."""
    if len(file.data) > size_limit:
        from zipfile import ZIP_DEFLATED, ZipFile  # seldom needed

        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(file.name, file.data)
        file = File(f"{file.name}.zip", packed.getvalue())
    if len(file.data) > size_limit:
        raise Refused(
            Text("The export is larger than Discord allows here, even zipped. Ask the bot's operator.")
        )
    return file
