"""Gives Discord the commands' descriptions in the catalogue's language."""

import discord
from discord import app_commands

from bot.text.catalogue import Catalogue

_Place = app_commands.TranslationContextLocation
# Names of commands and options stay as they are, so that the manual and every hint hold in each language.
_DESCRIPTIONS = (
    _Place.command_description,
    _Place.group_description,
    _Place.parameter_description,
    _Place.choice_name,
)


class Translator(app_commands.Translator):
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if locale.value != self._catalogue.locale or context.location not in _DESCRIPTIONS:
            return None
        translated = self._catalogue.translations.gettext(string.message)
        return None if translated == string.message else translated
