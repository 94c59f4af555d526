"""The files that people download."""

import asyncio
import csv
import io
import json
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence

from bot.ui.message import File
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text

Rows = Iterable[Iterable[object]]

STILL_EXPORTING = Text("Your last export is still being made. Wait for it, then ask again.")

_LARGEST_UNZIPPED = 10 << 20  # Discord's usual limit. Some may upload more, but it would all be in memory
_BYTE_ORDER_MARK = "\ufeff"  # tells Excel that a file is UTF-8


def as_text(cell: str) -> str:
    """A spreadsheet reads a cell that starts with anything but a letter as a formula, number or date."""
    return cell if not cell or cell[0].isalpha() else f"'{cell}"


class Spreadsheet:
    """One that is small enough to be made in one go."""

    def __init__(self, *headings: str) -> None:
        self._parts = [_BYTE_ORDER_MARK, _csv([headings])]

    def add(self, rows: Rows) -> None:
        self._parts.append(_csv(rows))

    def file(self, name: str) -> File:
        return File(name, "".join(self._parts).encode())


async def spreadsheet_of(name: str, headings: Sequence[str], batches: AsyncIterable[Rows]) -> File:
    """Of any size. A large one comes zipped."""
    with _Download(name) as download:
        download.write(_BYTE_ORDER_MARK + _csv([headings]))
        async for rows in batches:
            download.write(await asyncio.to_thread(_csv, rows))
    return await asyncio.to_thread(download.file)


async def json_of(name: str, sections: Mapping[str, object]) -> File:
    """Likewise. A section that comes in batches is written as one list."""
    with _Download(name) as download:
        for number, (title, section) in enumerate(sections.items()):
            download.write(f"{',' if number else '{'}\n {_json(title)}: ")
            if isinstance(section, AsyncIterable):
                await _write_list(download, section)
            else:
                download.write(await asyncio.to_thread(_json, section))
        download.write("\n}")
    return await asyncio.to_thread(download.file)


def within(size_limit: int, file: File) -> File:
    """The file, zipped if Discord would refuse it otherwise."""
    if len(file.data) > size_limit and not file.name.endswith(".zip"):
        with _Download(file.name) as download:
            download.write(file.data.decode())
        file = download.zipped()
    if len(file.data) > size_limit:
        raise Refused(
            Text("The export is larger than Discord allows here, even zipped. Ask the bot's operator.")
        )
    return file


class _Download:
    """Text that is zipped as it is written, so that a large file is never whole in memory."""

    def __init__(self, name: str) -> None:
        from zipfile import ZIP_DEFLATED, ZipFile  # seldom needed

        self._name, self._packed = name, io.BytesIO()
        self._archive = ZipFile(self._packed, "w", ZIP_DEFLATED, compresslevel=1)
        self._entry = self._archive.open(name, "w")

    def __enter__(self) -> "_Download":
        return self

    def __exit__(self, *_: object) -> None:
        self._entry.close()
        self._archive.close()

    def write(self, text: str) -> None:
        self._entry.write(text.encode())

    def zipped(self) -> File:
        return File(f"{self._name}.zip", self._packed.getvalue())

    def file(self) -> File:
        from shutil import copyfileobj
        from zipfile import ZipFile

        if self._archive.getinfo(self._name).file_size > _LARGEST_UNZIPPED:
            return self.zipped()
        with ZipFile(self._packed) as archive, archive.open(self._name) as entry:
            copyfileobj(entry, unzipped := io.BytesIO())  # reading it in one go takes twice the memory
        return File(self._name, unzipped.getvalue())


def _csv(rows: Rows) -> str:
    # Quoted, for spreadsheets that also split at semicolons and would start a cell inside a name.
    csv.writer(text := io.StringIO(newline=""), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _json(section: object) -> str:
    """Indented to stand in the file's outer object."""
    return json.dumps(section, ensure_ascii=False, indent=1).replace("\n", "\n ")


async def _write_list(download: _Download, batches: AsyncIterable[list[object]]) -> None:
    is_begun = False
    async for batch in batches:
        if batch:
            entries = (await asyncio.to_thread(_json, batch)).removeprefix("[").removesuffix("\n ]")
            download.write(("," if is_begun else "[") + entries)
            is_begun = True
    download.write("\n ]" if is_begun else "[]")
