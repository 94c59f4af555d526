"""Finds every text in the source.

It reads the syntax tree itself, since Babel's extractor would take `str.count` for a text, and cannot tell
what values a call gives.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from tools.catalogue.places import Place, narrowest

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("bot", "cogs")

# How many of each call's first arguments are keys.
_KEY_COUNTS = {"Text": 1, "translatable": 1, "say": 1, "Plural": 2, "count": 2}
_VIEWER = re.compile(r"viewer|TERMINAL")
_NOTE = re.compile(r"^ *# (Translators:.*(?:\n *#.*)*)", re.MULTILINE)
# The argument of each call that is shown in a narrow place: its position, its name, and that place.
_NARROW_ARGUMENTS = {
    "Button": (0, "label", Place.BUTTON),
    "Offer": (0, "label", Place.BUTTON),
    "confirmation": (1, "yes", Place.BUTTON),
    "Form": (1, "title", Place.FORM_TITLE),
    "TextBox": (1, "label", Place.FORM_LABEL),
    "Menu": (1, "placeholder", Place.MENU_PLACEHOLDER),
    "ContextMenu": (0, "name", Place.COMMAND_NAME),
}


class BadText(Exception):
    """A call that could not be translated, or would fail when it is shown."""


class Use(NamedTuple):
    """A text, at one place in the source."""

    keys: tuple[str, ...]  # two if it has a plural
    path: str
    notes: list[str]  # for translators
    place: Place  # as far as the syntax tree shows


def gather() -> list[Use]:
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    return [use for path in paths for use in uses_in(path.read_text("utf-8"), _name_of(path))]


def uses_in(source: str, path: str) -> list[Use]:
    """A comment that starts with "Translators:" belongs to the next text."""
    nodes = list(ast.walk(ast.parse(source)))
    calls = [node for node in nodes if isinstance(node, ast.Call) and _is_text(node)]
    places = _places_among(nodes)
    notes = {
        source.count("\n", 0, found.start()) + 1: re.sub(r"\n *# *", " ", found[1])
        for found in _NOTE.finditer(source)
    }
    uses = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        keys = _keys_of(call, path)
        _require_values(call, keys, path)
        own_notes = [notes.pop(line) for line in list(notes) if line < call.lineno]
        uses.append(Use(keys, path, own_notes, places.get(call, Place.MESSAGE)))
    return uses


def places_of(uses: Iterable[Use], seen: Mapping[str, Place]) -> dict[str, Place]:
    """The narrowest place of each text, of those in the source and those where it was `seen`."""
    places: dict[str, Place] = {}
    for (key, *_), _, _, place in uses:
        places[key] = narrowest([place, places.get(key, place), seen.get(key, place)])
    return places


def placeholders_in(*texts: str) -> set[str]:
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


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
    if missing := sorted(placeholders_in(*keys) - given):
        raise BadText(f"{path}:{call.lineno}: no value is given for {{{missing[0]}}}.")


def _places_among(nodes: list[ast.AST]) -> dict[ast.AST, Place]:
    places: dict[ast.AST, Place] = {}
    for node in nodes:  # the outermost first, which decides
        for part, place in _narrow_parts(node):
            places = dict.fromkeys(ast.walk(part), place) | places
    return places


def _narrow_parts(node: ast.AST) -> Iterator[tuple[ast.AST, Place]]:
    """The parts of the node whose texts are shown in a narrow place."""
    match node:
        case ast.Call() if _callee(node) in _NARROW_ARGUMENTS:
            position, name, place = _NARROW_ARGUMENTS[_callee(node)]
            by_name = [keyword.value for keyword in node.keywords if keyword.arg == name]
            yield from ((argument, place) for argument in by_name or node.args[position : position + 1])
        case ast.Call() if _callee(node) == "translatable":
            yield node, Place.DESCRIPTION
        # A mode's title goes on a button when a word could be meant for several games.
        case ast.FunctionDef(name="title") | ast.AsyncFunctionDef(name="title"):
            yield node, Place.GAME_TITLE
        case ast.Assign(targets=[ast.Name(id="TITLE")]):
            yield node, Place.GAME_TITLE
