"""What charts are drawn on: cards, squares and text, straight into a palette image.

A palette PNG is encoded several times faster than an RGB one, but cannot blend colours. So each ink
takes a run of the palette, shading from the colour beneath it to its own, and smooth edges use that run.
"""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple, Self

from PIL import Image

from bot.ui.pictures.design import BACKGROUND, CARD, QUIET_TEXT, TEXT
from bot.ui.pictures.masks import CAP_HEIGHT, advance, glyph, rounded_square, text_width

WIDTH = 720  # a phone shows about a third of this
GAP = 14  # around and between cards
PADDING = 22  # inside a card
CARD_RADIUS = 22
TITLE_SIZE = 36
LABEL_SIZE = 32
SMALLEST_TEXT = 26
SHADES = 16  # for each ink, which leaves room for sixteen inks
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Ink(NamedTuple):
    colour: int
    beneath: int = CARD


CARD_INK = Ink(CARD, BACKGROUND)
TEXT_INK = Ink(TEXT)
QUIET_INK = Ink(QUIET_TEXT)


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def inset(self, by: int) -> Self:
        return type(self)(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def split_top(self, height: int) -> tuple[Self, Self]:
        rest = self._replace(top=self.top + height, height=self.height - height)
        return self._replace(height=height), rest

    def split_left(self, width: int) -> tuple[Self, Self]:
        rest = self._replace(left=self.left + width, width=self.width - width)
        return self._replace(width=width), rest


class Stamp(NamedTuple):
    """A mask in an ink's palette entries, and which of its pixels to copy."""

    entries: Image.Image
    stencil: Image.Image


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("L", (WIDTH, height))
        self._first_entries = {Ink(BACKGROUND, BACKGROUND): 0}

    def paint(self, mask: Image.Image, left: int, top: int, ink: Ink) -> None:
        self._press(_stamp(mask, self._first_entry(ink)), left, top)

    def square(self, left: int, top: int, side: int, ink: Ink, outline: int = 0) -> None:
        self._press(_square_stamp(side, side // 5, outline, self._first_entry(ink)), left, top)

    def rounded_box(self, box: Box, radius: int, ink: Ink) -> None:
        """The box must be at least twice its radius each way."""
        first_entry = self._first_entry(ink)
        disc = _square_stamp(2 * radius, radius, 0, first_entry)
        for left in (box.left, box.right - 2 * radius):
            for top in (box.top, box.bottom - 2 * radius):
                self._press(disc, left, top)
        solid = first_entry + SHADES - 1
        self._image.paste(solid, (box.left + radius, box.top, box.right - radius, box.bottom))
        self._image.paste(solid, (box.left, box.top + radius, box.right, box.bottom - radius))

    def card(self, box: Box) -> None:
        self.rounded_box(box, CARD_RADIUS, CARD_INK)

    def text(self, text: str, box: Box, size: int, ink: Ink, align: float = LEFT) -> None:
        """One line, halfway down the box. What is too wide is shrunk, and then cut short."""
        text, size = _fitted(text, size, box.width)
        pen = box.left + (box.width - text_width(text, size)) * align
        baseline = box.top + round((box.height + size * CAP_HEIGHT) / 2)
        first_entry = self._first_entry(ink)
        for character in text:
            stamp, left, top = _glyph_stamp(character, size, first_entry)
            self._press(stamp, round(pen) + left, baseline + top)
            pen += advance(character) * size

    def png(self) -> bytes:
        image = self._image.copy()
        image.putpalette(b"".join(map(_shades, self._first_entries)))
        png = BytesIO()
        image.save(png, "PNG", compress_level=2)
        return png.getvalue()

    def _first_entry(self, ink: Ink) -> int:
        return self._first_entries.setdefault(ink, len(self._first_entries) * SHADES)

    def _press(self, stamp: Stamp, left: int, top: int) -> None:
        self._image.paste(stamp.entries, (left, top), stamp.stencil)


def _fitted(text: str, size: int, width: int) -> tuple[str, int]:
    width_per_size = text_width(text, 1)
    while size > SMALLEST_TEXT and width_per_size * size > width:
        size -= 2
    if width_per_size * size <= width:
        return text, size
    kept = 0
    while text_width(text[: kept + 1] + "…", size) <= width:
        kept += 1
    return text[:kept].rstrip() + "…", size


@lru_cache(maxsize=32)
def _shades(ink: Ink) -> bytes:
    channels = list(zip(ink.beneath.to_bytes(3), ink.colour.to_bytes(3), strict=True))
    steps = SHADES - 1
    return bytes(start + (end - start) * shade // steps for shade in range(SHADES) for start, end in channels)


def _stamp(mask: Image.Image, first_entry: int) -> Stamp:
    shades = [coverage * SHADES // 256 for coverage in range(256)]
    entries = mask.point([first_entry + shade for shade in shades])
    return Stamp(entries, mask.point([255 if shade else 0 for shade in shades], "1"))


@lru_cache(maxsize=128)
def _square_stamp(side: int, radius: int, outline: int, first_entry: int) -> Stamp:
    return _stamp(rounded_square(side, radius, outline), first_entry)


@lru_cache(maxsize=512)
def _glyph_stamp(character: str, size: int, first_entry: int) -> tuple[Stamp, int, int]:
    mask, left, top = glyph(character, size)
    return _stamp(mask, first_entry), left, top
