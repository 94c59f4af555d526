"""The uploads that cost the most to read, each as large as the limits allow."""

import json
import random
from collections.abc import Iterable
from itertools import cycle, product
from string import ascii_lowercase

from engine.word_file import MAX_BYTES, UPLOAD_ROOM


def _filled(parts: Iterable[str], start: str = "", end: str = "", encoding: str = "utf-8") -> bytes:
    """As many of the parts as an upload can hold."""
    data, ending = bytearray(start.encode(encoding)), end.encode(encoding)
    for part in (part.encode(encoding) for part in cycle(parts)):
        if len(data) + len(part) + len(ending) > MAX_BYTES:
            break
        data += part
    return bytes(data + ending)


def _strings(length: int, most: int) -> list[str]:
    return [
        "".join(letters)
        for letters, _ in zip(product(ascii_lowercase, repeat=length), range(most), strict=False)
    ]


def _table(top: list[str], rows: int, columns: int) -> bytes:
    """Each cell is different, is no word, and has accents to fold."""
    cells = iter(_strings(4, rows * columns))
    lines = (",".join(f"é{next(cells)}🙂éééééé" for _ in range(columns)) for _ in range(rows))
    return "\n".join([*top, *lines]).encode("utf-8-sig")


def worst_files() -> dict[str, bytes]:
    rows, cells = (most - 10 for most in UPLOAD_ROOM)
    words, bad_cells = _strings(5, 5000), _strings(4, 200_000)
    marks = "\u0301" * 30_000 + "\u0316" * 30_000  # in the order that takes longest to normalise
    return {
        "one long line": _filled("a"),
        "one line of words": _filled(f"{word} " for word in words),
        "commas": _filled(","),
        "quotes": _filled('"'),
        "line breaks": _filled("\n"),
        "a letter a line": _filled(["a\n"], "crane\n"),
        "a letter a cell": _filled(["a,"], "crane,"),
        "spaced letters": _filled(["crane " * 9 + "a\n"]),
        "distinct bad cells": _filled((f"{cell}\n" for cell in bad_cells), "crane\n"),
        "the most rows": _table(["word", "crane"], rows, 1),
        "the most cells": _table(["word,x,y", "crane"], cells // 3, 3),
        "the most columns": _table(["word,word", "crane,birds"], 1, cells),
        "the most JSON": json.dumps({f"é{cell}": f"語{cell}" * 4 for cell in bad_cells[:rows]}).encode(),
        "random bytes": random.Random(1).randbytes(MAX_BYTES),
        "UTF-16": _filled((f"{word}\t{'語' * 90}\n" for word in words), "\ufeff", encoding="utf-16-le"),
        "combining marks": _filled([f"a{marks}\n"], "crane\n"),
        "marks in pack names": _filled([f"crane,a{marks}\n"], "word,pack\n"),
        "ligatures": _filled(f"{cell}{'ﷺ' * 30}\n" for cell in bad_cells),
        "JSON lists": _filled(["[],"], "[", '["crane"]]'),
        "JSON keys": _filled((f'"{cell}":0,' for cell in bad_cells), "{", '"crane":0}'),
        "a pack for each word": _filled("\n", "word,pack\n" + "".join(f"{w},{w}\n" for w in words)),
        "a full pack": "".join(["word,definition\n", *(f"{w},🙂{'word ' * 37}\n" for w in words)]).encode(),
    }


def worst_guesses() -> dict[str, tuple[bytes, bytes]]:
    """Packs with their own alphabets, each with its second file."""
    greek = [chr(code) for code in range(0x3B1, 0x3C2)]
    return {
        "the most guesses": (b"abcd\n", _filled(f"{word}\n" for word in _strings(4, MAX_BYTES // 5))),
        "the most to fold": (
            "αβγδ\n".encode(),
            _filled(f"{''.join(word)}\n" for word in product(greek, repeat=4)),
        ),
        "combining marks": (b"abcd\n", _filled(["a" + "\u0301\u0316" * 19 + "\n"], "dcba\n")),
    }
