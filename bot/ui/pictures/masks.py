"""Smooth shapes and lettering, as greyscale masks. Some are cached, so never change one."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.ui.pictures.design import FONT_FILE

CAP_HEIGHT = 0.727  # of the font's size
# Pillow's shapes have jagged edges, so they are drawn this many times too large and scaled down.
OVERSAMPLING = 4


class Glyph(NamedTuple):
    """A character's mask, and where it lies from the pen on the baseline."""

    mask: Image.Image
    left: int
    top: int


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws alike.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def glyph(character: str, size: int) -> Glyph:
    left, top, right, bottom = map(int, font(size).getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, fill=255, font=font(size), anchor="ls")
    return Glyph(mask, left, top)


@lru_cache(maxsize=512)
def advance(character: str) -> float:
    """How far a character moves the pen, as a share of the font's size."""
    return font(1000).getlength(character) / 1000


def text_width(text: str, size: int) -> float:
    return sum(map(advance, text)) * size


@lru_cache(maxsize=64)
def rounded_square(side: int, radius: int, outline: int = 0) -> Image.Image:
    """Solid, unless it is given an outline's width."""
    large = side * OVERSAMPLING
    mask = Image.new("L", (large, large))
    ImageDraw.Draw(mask).rounded_rectangle(
        (0, 0, large - 1, large - 1),
        radius * OVERSAMPLING,
        fill=0 if outline else 255,
        outline=255,
        width=outline * OVERSAMPLING,
    )
    return mask.reduce(OVERSAMPLING)
