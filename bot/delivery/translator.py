"""Translates the commands' descriptions and choices for Discord."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.ui.text.catalogue import Catalogue, code_of

# Names of commands and options stay in English, so that the manual holds in every language.
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class CatalogueTranslator(app_commands.Translator):
    def __init__(self, catalogues: Mapping[str, Catalogue]) -> None:
        self._catalogues = dict(catalogues)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        catalogue = self._catalogues.get(code_of(locale.value))
        if catalogue is None or context.location not in _TRANSLATED:
            return None
        translated = catalogue.translations.gettext(string.message)
        return None if translated == string.message else translated
