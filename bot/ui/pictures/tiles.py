"""Draws the letter tiles that become the bot's emojis."""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.ui.pictures.design import FILLS, LETTER_COLOURS, RIMS, TILE_SIZES, Look, Tile
from bot.ui.pictures.masks import CAP_HEIGHT, font, rounded_square


def draw_tile(tile: Tile) -> bytes:
    """A square PNG that is transparent around the tile."""
    image = Image.new(
        "RGB", (TILE_SIZES.image, TILE_SIZES.image), _hex(RIMS.get(tile.look, FILLS[tile.look]))
    )
    image.paste(_hex(FILLS[tile.look]), mask=_square(inset=TILE_SIZES.rim))
    shape = _square(outline=TILE_SIZES.outline if tile.look is Look.EMPTY else 0)
    letter = _letter(tile.letter)
    image.paste(_hex(LETTER_COLOURS[tile.look]), mask=letter)
    shape.paste(255, mask=letter)
    image.putalpha(shape)
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _hex(colour: int) -> str:
    return f"#{colour:06x}"


def _square(inset: int = 0, outline: int = 0) -> Image.Image:
    margin = TILE_SIZES.margin + inset
    mask = Image.new("L", (TILE_SIZES.image, TILE_SIZES.image))
    square = rounded_square(TILE_SIZES.image - 2 * margin, TILE_SIZES.radius - inset, outline)
    mask.paste(square, (margin, margin))
    return mask


def _letter(letter: str) -> Image.Image:
    size = next(size for size in range(TILE_SIZES.font, 0, -4) if _fits(letter, size))
    middle = TILE_SIZES.image / 2
    mask = Image.new("L", (TILE_SIZES.image, TILE_SIZES.image))
    # Centred by the height of a plain capital, so that a row's letters share a baseline.
    baseline = round(middle + size * CAP_HEIGHT / 2)
    ImageDraw.Draw(mask).text((middle, baseline), letter, fill=255, font=font(size), anchor="ms")
    return mask


def _fits(letter: str, size: int) -> bool:
    left, top, right, bottom = font(size).getbbox(letter, anchor="ms")
    drop = round(size * CAP_HEIGHT / 2)
    reach = max(-left, right, -(top + drop), bottom + drop)
    return reach <= TILE_SIZES.image / 2 - TILE_SIZES.letter_margin
