"""Shortens players' names to fit a phone, and keeps different names apart."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import dropwhile
from os.path import commonprefix

import regex

from bot.ui.text.markup import Markup, bold, plain
from bot.ui.text.viewer import Viewer

SHORT = 20  # shares a phone's line with a rank and a figure
BRIEF = 12  # shares it with a row of squares

# Unicode counts them as letters or symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def is_visible(name: str) -> bool:
    return any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS for char in name)


def bold_name(name: str, viewer: Viewer) -> Markup:
    """Show a whole name in bold. Shortened alone, it could look like somebody else's."""
    return bold(plain(name.lstrip(_BLANKS)) if is_visible(name) else viewer.say("Player"))


def cut_name(name: str, length: int) -> str:
    """Cut a name to a length, without escaping it."""
    return _cut(_symbols(name), length)


def shortened(names: Iterable[str], viewer: Viewer, length: int = SHORT) -> dict[str, Markup]:
    """Shorten the names of one message, so that two that differ never look the same."""
    alike: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[cut_name(name, length)].append(name)
    labels = {}
    for label, group in alike.items():
        labels.update(_told_apart(group, length) if len(group) > 1 else {group[0]: label})
    return {
        name: plain(label) if is_visible(label) else viewer.say("Player") for name, label in labels.items()
    }


def _symbols(name: str) -> list[str]:
    """Split a name into what readers see as characters, such as a whole flag, without leading blanks."""
    return list(dropwhile(lambda symbol: not is_visible(symbol), regex.findall(r"\X", name)))


def _cut(symbols: list[str], length: int) -> str:
    return "".join(symbols) if len(symbols) <= length else "".join(symbols[: length - 1]).rstrip() + "…"


def _told_apart(names: list[str], length: int) -> dict[str, str]:
    """Shorten names that begin alike to their start, and the part where they differ."""
    head = length // 2 - 1
    tail = length - head - 1
    shared = len(_symbols(commonprefix(names)))  # noqa: RUF071  # these are not paths
    labels = {}
    for name in names:
        symbols = _symbols(name)
        differing = symbols[min(shared - 1, len(symbols) - tail) :]
        labels[name] = f"{''.join(symbols[:head])}…{_cut(differing, tail)}"
    if len(set(labels.values())) == len(names):
        return labels
    return {name: f"{cut_name(name, length - 3)} {number}" for number, name in enumerate(sorted(names), 1)}
