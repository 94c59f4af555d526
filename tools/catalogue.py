"""Gathers every text in the source into bot/locales/guildle.pot, the template that translators start from.

Run it with `make catalogue`. It reads the syntax tree itself, since Babel's extractor would take
`str.count` for a text, and cannot tell what values a call gives.
"""

import ast
import io
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import write_po

ROOT = Path(__file__).resolve().parent.parent
TEMPLATE = ROOT / "bot" / "locales" / "guildle.pot"
PACKAGES = ("bot", "cogs")

# How many of each call's first arguments are keys.
_KEY_COUNTS = {"Text": 1, "translatable": 1, "say": 1, "Plural": 2, "count": 2}
_VIEWER = re.compile(r"viewer|TERMINAL")
_NOTE = re.compile(r"^ *# (Translators:.*(?:\n *#.*)*)", re.MULTILINE)
# Babel's own header has dates, and blanks for people and addresses.
_HEADER = r"""# Guildle's texts. `make catalogue` writes this file.
msgid ""
msgstr ""
"Project-Id-Version: Guildle\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


class BadText(Exception):
    """A call that could not be translated, or would fail when it is shown."""


class Use(NamedTuple):
    """A text, at one place in the source."""

    keys: tuple[str, ...]  # two if it has a plural
    path: str
    notes: list[str]  # for translators


def gather() -> list[Use]:
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return [use for path in paths for use in uses_in(path.read_text("utf-8"), _name_of(path))]


def uses_in(source: str, path: str) -> list[Use]:
    """A comment that starts with "Translators:" belongs to the next text."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and _is_text(node)]
    notes = {
        source.count("\n", 0, found.start()) + 1: re.sub(r"\n *# *", " ", found[1])
        for found in _NOTE.finditer(source)
    }
    uses = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        keys = _keys_of(call, path)
        _require_values(call, keys, path)
        uses.append(Use(keys, path, [notes.pop(line) for line in list(notes) if line < call.lineno]))
    return uses


def template(uses: Iterable[Use]) -> str:
    """It is sorted by key and has no line numbers, so that it changes only when a text does."""
    catalog, forms = Catalog(), dict[str, tuple[str, ...]]()
    for keys, path, notes in uses:
        if forms.setdefault(keys[0], keys) != keys:
            raise BadText(f"{path}: {keys[0]!r} has another plural elsewhere, and a key can have only one.")
        catalog.add(keys if len(keys) > 1 else keys[0], locations=[(path, 0)], auto_comments=notes)
    write_po(file := io.BytesIO(), catalog, width=110, omit_header=True, sort_output=True)
    return f"{_HEADER}{file.getvalue().decode().rstrip()}\n"


def _name_of(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _is_text(call: ast.Call) -> bool:
    if _callee(call) != "count":
        return _callee(call) in _KEY_COUNTS
    # Strings and lists have a `count` too, whose second argument is never a string.
    return len(call.args) == 3 and bool(_literal(call.args[1]) or _VIEWER.search(ast.unparse(call.func)))


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _keys_of(call: ast.Call, path: str) -> tuple[str, ...]:
    wanted = _KEY_COUNTS[_callee(call)]
    keys = tuple(filter(None, map(_literal, call.args[:wanted])))
    if len(keys) != wanted:
        raise BadText(f"{path}:{call.lineno}: the key of a text must be a literal.")
    return keys


def _require_values(call: ast.Call, keys: tuple[str, ...], path: str) -> None:
    given = {keyword.arg for keyword in call.keywords} | ({"count"} if len(keys) > 1 else set())
    if None in given:  # what is in **values is known only when it runs
        return
    placeholders = {name for key in keys for _, name, _, _ in Formatter().parse(key) if name is not None}
    if missing := sorted(placeholders - given):
        raise BadText(f"{path}:{call.lineno}: no value is given for {{{missing[0]}}}.")


def main() -> None:
    try:
        TEMPLATE.write_text(template(gather()), "utf-8", newline="\n")
    except BadText as error:
        sys.exit(str(error))
    print(f"Wrote {_name_of(TEMPLATE)}")


if __name__ == "__main__":
    main()
