"""Gives Discord the commands' descriptions in every catalogue's language."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.ui.text.catalogue import Catalogue, code_of

Json = dict[str, Any]


def add_translations(commands: list[Json], catalogues: Mapping[str, Catalogue]) -> None:
    """One catalogue at a time. An `app_commands.Translator` would need them all in memory at once."""
    texts = list(_texts_in(commands))
    for code, catalogue in catalogues.items():
        locales = [locale.value for locale in discord.Locale if code_of(locale.value) == code]
        for part, field in texts:
            translated = catalogue.translations.gettext(part[field])
            if translated != part[field]:
                part.setdefault(f"{field}_localizations", {}).update(dict.fromkeys(locales, translated))


def _texts_in(parts: list[Json]) -> Iterator[tuple[Json, str]]:
    """Names of commands and options stay as they are, so that the manual holds in each language."""
    for part in parts:
        if part.get("description"):
            yield part, "description"
        yield from ((choice, "name") for choice in part.get("choices", []))
        yield from _texts_in(part.get("options", []))
