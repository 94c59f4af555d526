"""How large a sheet may be. Read, a megabyte of one-letter rows would take two hundred of memory."""

import re
import sys
from typing import NamedTuple

# What may become an object in a CSV or JSON reader, whichever separator the text turns out to have.
_PIECE = re.compile(r"[\[{]|[^\[{,;|\t\r\n]+")
_PIECES_PER_CELL = 2  # a cell may have separators inside it


class OutOfRoom(Exception):
    """The file has more rows or cells than its reader was given room for."""


class Room(NamedTuple):
    """Only rows and cells with something in them count."""

    rows: int
    cells: int

    def require(self, *, rows: int = 0, cells: int = 0) -> None:
        if rows > self.rows or cells > self.cells:
            raise OutOfRoom

    def require_for(self, text: str) -> None:
        """Refuses what is plainly too much, before a reader makes a whole line or document of it."""
        pieces = sum(1 for _ in _PIECE.finditer(text))
        self.require(cells=pieces // _PIECES_PER_CELL)


ANY_SIZE = Room(sys.maxsize, sys.maxsize)
UPLOAD_ROOM = Room(rows=12_000, cells=30_000)
