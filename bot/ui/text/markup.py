"""Discord's formatting, and the escaping of users' text."""

import re
from collections.abc import Iterable

from engine.ids import ChannelId, RoleId, UserId

DIVIDER = "\f"  # a line across a card; `plain` takes it out of users' text
_MESSAGE_LENGTH, _CARD_LENGTH = 2000, 4000
# Formatting, links, mentions, timestamps and :emoji:. discord.utils.escape_markdown leaves the last four.
_SYNTAX = re.compile(r"[\\*_~|`<>\[\]:/#]")
# Line breaks, other control characters, and the overrides that would reverse the rest of a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]")


class Markup(str):
    """Text that is ready to show: its formatting is meant, and users' text in it is escaped."""

    __slots__ = ()


def plain(text: str) -> Markup:
    """Escape a text, so that Discord draws it letter for letter anywhere but at the start of a line."""
    text = _SYNTAX.sub(r"\\\g<0>", _CONTROLS.sub(" ", text).strip()).replace("@", "@\u200b")
    # Isolated, or the numbers that follow it would be drawn to its left.
    return Markup(f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text)


def bold(text: Markup) -> Markup:
    return Markup(f"**{text}**")


def code(text: str) -> Markup:
    """Format letters or figures as inline code. They are not escaped, so never pass users' text."""
    return Markup(f"`{text}`")


def small(text: str) -> str:
    return f"-# {text}"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def divided(*sections: str | None) -> str:
    return DIVIDER.join(filter(None, sections))


def dotted(*parts: str | None) -> Markup:
    """Join the parts on one line, with dots between them."""
    return Markup(" · ".join(filter(None, parts)))


def listed(parts: Iterable[str]) -> Markup:
    return Markup(", ".join(parts))


def channel_link(channel_id: ChannelId) -> Markup:
    return Markup(f"<#{channel_id}>")


def user_mention(user_id: UserId) -> Markup:
    return Markup(f"<@{user_id}>")


def role_mention(role_id: RoleId) -> Markup:
    return Markup(f"<@&{role_id}>")


def countdown(moment: int) -> Markup:
    """Write a moment as "in 9 minutes", which Discord keeps up to date in each reader's language."""
    return Markup(f"<t:{moment}:R>")


def local_time(moment: int) -> Markup:
    """Write a moment as a time of day in each reader's own zone, with a countdown."""
    return Markup(f"<t:{moment}:t>, {countdown(moment)}")


def fits(text: str, *, card: bool = False) -> bool:
    """Tell whether a text fits a message or a card. To be safe, an emoji counts as two characters."""
    return len(text.encode("utf-16-le")) <= 2 * (_CARD_LENGTH if card else _MESSAGE_LENGTH)
