"""The files that people download."""

import asyncio
import csv
import io
import json
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from bot.ui.message import File
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text

Rows = Iterable[Iterable[object]]

STILL_EXPORTING = Text("I am still making your last file. Try again once it has arrived.")

_USUAL_SIZE_LIMIT = 10 << 20  # Discord's
_BYTE_ORDER_MARK = "\ufeff"  # tells Excel that a file is UTF-8


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from reading the cell as a formula, a number or a date."""
    return cell if not cell or cell[0].isalpha() else f"'{cell}"


def spreadsheet(name: str, headings: Sequence[str], rows: Rows) -> File:
    return File(name, (_BYTE_ORDER_MARK + _csv([headings, *rows])).encode())


async def spreadsheet_of(name: str, headings: Sequence[str], batches: AsyncIterable[Rows]) -> File:
    """Makes a CSV file of any size, off the event loop. A large one comes zipped."""
    parts = [_BYTE_ORDER_MARK, _csv([headings])]
    parts += [await asyncio.to_thread(_csv, rows) async for rows in batches]
    return await asyncio.to_thread(_download, name, parts)


async def json_of(name: str, sections: Mapping[str, object]) -> File:
    """Makes a JSON file of any size, off the event loop. A section that comes in batches becomes one list."""
    whole = dict(sections)
    for title, section in sections.items():
        if isinstance(section, AsyncIterable):
            whole[title] = [entry async for batch in section for entry in batch]
    encoder = json.JSONEncoder(ensure_ascii=False, indent=1)
    return await asyncio.to_thread(_download, name, encoder.iterencode(whole))


def within(size_limit: int, file: File) -> File:
    """Zips a file that is over Discord's limit, and refuses one that still is."""
    if len(file.data) > size_limit and not file.name.endswith(".zip"):
        file = _zipped(file)
    if len(file.data) > size_limit:
        raise Refused(Text("That file is too large for Discord, even zipped. Ask my host for help."))
    return file


def _download(name: str, parts: Iterable[str]) -> File:
    data = io.BytesIO()
    data.writelines(part.encode() for part in parts)
    file = File(name, data.getvalue())
    return _zipped(file) if len(file.data) > _USUAL_SIZE_LIMIT else file


def _zipped(file: File) -> File:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return File(f"{file.name}.zip", packed.getvalue())


def _csv(rows: Rows) -> str:
    text = io.StringIO(newline="")
    # Quoted, for spreadsheets that also split at semicolons and would start a cell inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
