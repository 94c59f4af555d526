"""Draws a game that is too large for tiles: its boards, over a keyboard that is divided among them."""

from math import ceil

from bot.ui.pictures.canvas import CENTRE, GAP, TEXT_INK, WIDTH, Box, Canvas, Ink
from bot.ui.pictures.design import FILLS, LETTER_COLOURS, UNPLAYED, BoardsChart, Look, Tile

PADDING = 10  # inside a card
SPACE = 4  # between tiles
TILE_RADIUS = 6
WIDEST_TILE = 84
LONGEST_PAIR = 6  # letters, in two words that still stand side by side
# Discord shrinks a tall picture, so tiles get flatter where boards stand over each other.
ROW_HEIGHT, STACKED_ROW_HEIGHT = 62, 46
KEY_HEIGHT, KEY_LETTER_HEIGHT, KEY_LETTER_SIZE = 80, 40, 36
PATCH_RADIUS = 3
UNPLAYED_INK = Ink(UNPLAYED)


def draw_boards(chart: BoardsChart) -> bytes:
    """A PNG, as tall as the rows need."""
    count = len(chart.boards)
    columns = 1 if count == 1 or (count == 2 and chart.length > LONGEST_PAIR) else 2
    row_height = ROW_HEIGHT if count == columns else STACKED_ROW_HEIGHT
    width, top = (WIDTH - GAP) // columns - GAP, GAP
    cards: list[Box] = []
    for first in range(0, count, columns):
        abreast = chart.boards[first : first + columns]
        height = max(map(len, abreast)) * row_height - SPACE + 2 * PADDING
        cards += [Box(GAP + column * (width + GAP), top, width, height) for column in range(len(abreast))]
        top += height + GAP
    keyboard = Box(GAP, top, WIDTH - 2 * GAP, len(chart.keyboard) * KEY_HEIGHT - SPACE + 2 * PADDING)
    canvas = Canvas(keyboard.bottom + GAP if chart.keyboard else top)
    for card, rows in zip(cards, chart.boards, strict=True):
        canvas.card(card)
        inside = card.inset(PADDING)
        pitch = min(WIDEST_TILE, (inside.width + SPACE) // chart.length)
        for number, tiles in enumerate(rows):
            line = inside._replace(top=inside.top + number * row_height, height=row_height - SPACE)
            for box, tile in zip(_spread(line, len(tiles), pitch), tiles, strict=True):
                _draw_tile(canvas, box, tile)
    if chart.keyboard:
        canvas.card(keyboard)
        _draw_keyboard(canvas, keyboard.inset(PADDING), chart, columns)
    return canvas.png()


def _spread(line: Box, count: int, pitch: int) -> list[Box]:
    """So many boxes, in the middle of the line."""
    left = line.left + (line.width + SPACE - count * pitch) // 2
    return [line._replace(left=left + place * pitch, width=pitch - SPACE) for place in range(count)]


def _fill(look: Look) -> Ink:
    return UNPLAYED_INK if look is Look.EMPTY else Ink(FILLS[look])


def _draw_tile(canvas: Canvas, box: Box, tile: Tile) -> None:
    canvas.rounded_box(box, TILE_RADIUS, _fill(tile.look))
    if tile.letter:
        size = min(box.height * 4 // 5, box.width, KEY_LETTER_SIZE + 10)
        room = box._replace(left=box.left - SPACE, width=box.width + 2 * SPACE)  # or a W would be cut short
        canvas.text(tile.letter, room, size, Ink(LETTER_COLOURS[tile.look], FILLS[tile.look]), CENTRE)


def _draw_keyboard(canvas: Canvas, box: Box, chart: BoardsChart, columns: int) -> None:
    pitch = (box.width + SPACE) // max(map(len, chart.keyboard))
    for number, keys in enumerate(chart.keyboard):
        line = box._replace(top=box.top + number * KEY_HEIGHT, height=KEY_HEIGHT - SPACE)
        for key_box, (letter, looks) in zip(_spread(line, len(keys), pitch), keys, strict=True):
            if Look.UNTRIED in looks:
                _draw_tile(canvas, key_box, Tile(letter, Look.UNTRIED))
            elif len(looks) == 1:
                _draw_tile(canvas, key_box, Tile(letter, looks[0]))
            else:
                label, patches = key_box.split_top(KEY_LETTER_HEIGHT)
                canvas.text(letter, label, KEY_LETTER_SIZE, TEXT_INK, CENTRE)
                _draw_patches(canvas, patches, looks, columns)


def _draw_patches(canvas: Canvas, box: Box, looks: tuple[Look, ...], columns: int) -> None:
    """One for each board, laid out as the boards are."""
    box = box._replace(left=box.left + SPACE, width=box.width - 2 * SPACE)
    across, down = (box.width + 2) // columns, (box.height + 2) // ceil(len(looks) / columns)
    for place, look in enumerate(looks):
        row, column = divmod(place, columns)
        patch = Box(box.left + column * across, box.top + row * down, across - 2, down - 2)
        canvas.rounded_box(patch, PATCH_RADIUS, _fill(look))
