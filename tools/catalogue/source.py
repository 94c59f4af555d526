"""Finds the texts in the source. Babel's own extractor misses those inside an f-string on Python 3.11."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Formatter

from babel.messages import Catalog

ROOT = Path(__file__).resolve().parents[2]
LIMIT_NOTE = "At most {} characters."

# The calls that make a text, and how many of their first arguments are its English forms.
_FORM_COUNTS = {"Text": 1, "translatable": 1, "say": 1, "Plural": 2, "count": 2}
# The arguments that Discord keeps short, by call: the position, the name and the most characters.
_SHORT_ARGUMENTS = {
    "Button": (0, "label", 80),
    "ContextMenu": (0, "name", 32),
    "Form": (1, "title", 45),
    "Menu": (1, "placeholder", 150),
    "TextBox": (1, "label", 45),
}
_DESCRIPTION_LIMIT = 100
_TRANSLATORS_NOTE = re.compile(r"^ *# (Translators:.*(?:\n *#.*)*)", re.MULTILINE)


class BadText(Exception):
    """A text that could not be translated, or would fail when it is shown."""


def source_files() -> dict[str, str]:
    paths = sorted(path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def gather(files: Mapping[str, str]) -> Catalog:
    """Collect every text in the files, with its notes for translators."""
    template = Catalog()
    for path, source in files.items():
        for call, notes in _texts_in(source):
            try:
                forms = _english_forms(call)
            except BadText as error:
                raise BadText(f"{path}:{call.lineno}: {error}") from None
            key = forms if len(forms) > 1 else forms[0]
            if key in template and template[key].id != key:
                raise BadText(f"{path}:{call.lineno}: this text has another plural elsewhere.")
            template.add(key, auto_comments=notes)
    return template


def placeholders_in(*texts: str) -> set[str]:
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}


def _texts_in(source: str) -> Iterator[tuple[ast.Call, list[str]]]:
    """Yield each call that makes a text, with its limit and any "Translators:" comment before it."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    limits = _limits(calls)
    comments = {
        source.count("\n", 0, found.start()) + 1: re.sub(r"\n *# *", " ", found[1])
        for found in _TRANSLATORS_NOTE.finditer(source)
    }
    for call in sorted(filter(_makes_a_text, calls), key=lambda call: (call.lineno, call.col_offset)):
        notes = [comments.pop(line) for line in list(comments) if line < call.lineno]
        if call in limits:
            notes.append(LIMIT_NOTE.format(limits[call]))
        yield call, notes


def _limits(calls: list[ast.Call]) -> dict[ast.AST, int]:
    """Find the texts that are written where Discord takes few characters, and how many it takes."""
    limits: dict[ast.AST, int] = {call: _DESCRIPTION_LIMIT for call in calls if _name(call) == "translatable"}
    for call in calls:
        if _name(call) in _SHORT_ARGUMENTS:
            position, name, limit = _SHORT_ARGUMENTS[_name(call)]
            by_name = [keyword.value for keyword in call.keywords if keyword.arg == name]
            for argument in by_name or call.args[position : position + 1]:
                limits.update(dict.fromkeys(ast.walk(argument), limit))
    return limits


def _name(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _makes_a_text(call: ast.Call) -> bool:
    if _name(call) == "say":
        return isinstance(call.func, ast.Attribute)
    if _name(call) == "count":  # strings and lists have a `count` too
        is_a_viewers = "viewer" in ast.unparse(call.func)
        return len(call.args) == 3 and (is_a_viewers or _literal(call.args[1]) is not None)
    return _name(call) in _FORM_COUNTS


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _english_forms(call: ast.Call) -> tuple[str, ...]:
    """Read a text's one form, or a plural's two, and check that the call fills their placeholders."""
    wanted = _FORM_COUNTS[_name(call)]
    forms = tuple(filter(None, map(_literal, call.args[:wanted])))
    if len(forms) != wanted:
        raise BadText("a text must be a literal.")
    given = {keyword.arg for keyword in call.keywords} | ({"count"} if wanted > 1 else set())
    has_unknown_values = None in given  # such as **values
    if not has_unknown_values and (missing := placeholders_in(*forms) - given):
        raise BadText(f"no value is given for {{{min(missing)}}}.")
    return forms
