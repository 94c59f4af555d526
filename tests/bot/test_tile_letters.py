"""The letters that can become tiles."""

import re

from bot.delivery.tile_uploads import emoji_name
from bot.ui.pictures.design import Look, Tile
from bot.ui.pictures.masks import glyph
from bot.ui.text.tiles import TILE_LETTERS, fit_tiles
from engine.languages import LANGUAGES

LETTERED = [look for look in Look if look is not Look.EMPTY]


def test_every_language_fits_tiles():
    assert [code for code, language in LANGUAGES.items() if not fit_tiles(language.alphabet)] == []


def test_all_of_them_together_are_emojis_that_discord_takes():
    names = [emoji_name(Tile(letter, look)) for letter in TILE_LETTERS for look in LETTERED]
    assert [name for name in names if names.count(name) > 1 or not re.fullmatch("[a-z_]{2,32}", name)] == []
    assert len(names) < 1900


def test_the_font_has_them_all():
    missing = glyph("さ", 40).mask.tobytes()
    assert [letter for letter in TILE_LETTERS if glyph(letter, 40).mask.tobytes() == missing] == []
