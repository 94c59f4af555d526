"""Tiles and charts, judged by their pixels."""

import re
from dataclasses import replace
from datetime import date, timedelta
from io import BytesIO
from itertools import groupby

import pytest
from PIL import Image, ImageChops

from bot.ui.pictures import design
from bot.ui.pictures.design import (
    BACKGROUND,
    BRIGHT_GREEN,
    CARD,
    FILLS,
    TEXT,
    UNPLAYED,
    Bar,
    DailyCalendar,
    Grid,
    Look,
    RecapChart,
    StatsChart,
    Tile,
    design_fingerprint,
    grids_left_out,
)
from bot.ui.pictures.recap import draw_recap
from bot.ui.pictures.stats import draw_stats, running_average
from bot.ui.pictures.tiles import draw_tile

THEMES = [0x313338, 0x2B2D31, 0x1A1A1E, 0x000000, 0xFFFFFF, 0xF2F3F5]
GREEN, YELLOW, GREY = FILLS[Look.PLACED], FILLS[Look.MISPLACED], FILLS[Look.ABSENT]
ORANGE, BLUE = FILLS[Look.PLACED_ORANGE], FILLS[Look.MISPLACED_BLUE]
THURSDAY = date(2026, 3, 12)


def rgb(colour):
    return tuple(colour.to_bytes(3))


def luminance(pixel):
    shares = [channel / 255 for channel in pixel[:3]]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def opened(png):
    return Image.open(BytesIO(png))


def as_emoji(tile, theme):
    backdrop = Image.new("RGBA", (128, 128), rgb(theme))
    return Image.alpha_composite(backdrop, opened(draw_tile(tile))).resize((22, 22), Image.Resampling.BOX)


def colours_of(png):
    return {int.from_bytes(pixel) for _, pixel in opened(png).convert("RGB").getcolors()}


def where(png, colour):
    """A mask of the pixels that have exactly this colour."""
    image = opened(png)
    palette = image.getpalette()
    matches = [255 * (tuple(palette[3 * entry : 3 * entry + 3]) == rgb(colour)) for entry in range(256)]
    return Image.frombytes("L", image.size, image.tobytes()).point(matches)


def runs(projection):
    """The start and stop of each stretch of ones."""
    stretches = [list(group) for on, group in groupby(range(len(projection)), projection.__getitem__) if on]
    return [(stretch[0], stretch[-1] + 1) for stretch in stretches]


def patches(png, colour):
    """The boxes of a colour's separate patches, in reading order."""
    mask = where(png, colour)
    return [
        (left, top, right, bottom)
        for top, bottom in runs(mask.getprojection()[1])
        for left, right in runs(mask.crop((0, top, mask.width, bottom)).getprojection()[0])
    ]


def changed(png, other):
    return ImageChops.difference(opened(png).convert("RGB"), opened(other).convert("RGB")).getbbox()


def stats(scores, turns=6, **changes):
    bars = [Bar(str(score), scores.count(score), f"{scores.count(score):,}") for score in range(1, turns + 2)]
    return replace(StatsChart("Guesses", bars[:-1], bars[-1], "Average", "4.0", scores), **changes)


def dailies(won, today=THURSDAY):
    months = [f"{date(2026, month, 1):%b}" for month in range(1, 13)]
    return DailyCalendar("Dailies", won, today, months, ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])


def recap(games, length=5, turns=6, **changes):
    grids = [Grid(rows, f"{len(rows)}/{turns}") for rows in games]
    more = f"+{grids_left_out(len(grids)):,}"
    return replace(RecapChart("Daily 128", grids, length, turns, "Best", "Average", "4.0", more), **changes)


def test_the_fingerprint_follows_colours_sizes_and_font(monkeypatch, tmp_path):
    other_font = tmp_path / "font.otf"
    other_font.write_bytes(design.FONT_FILE.read_bytes() + b"\0")
    seen = [design_fingerprint()]
    for colours in (FILLS, design.RIMS, design.LETTER_COLOURS):
        monkeypatch.setitem(colours, Look.UNTRIED, 0x123456)
        seen.append(design_fingerprint())
    for name, value in [("TILE_SIZES", design.TILE_SIZES._replace(radius=1)), ("FONT_FILE", other_font)]:
        monkeypatch.setattr(design, name, value)
        seen.append(design_fingerprint())
    assert len(set(seen)) == 6
    assert all(re.fullmatch("[0-9a-f]{8}", fingerprint) for fingerprint in seen)


@pytest.mark.parametrize("look", Look)
def test_a_tile_is_a_small_png_with_a_margin_and_round_corners(look):
    png = draw_tile(Tile("W", look))
    image = opened(png)
    assert (image.format, image.size) == ("PNG", (128, 128))
    assert image.getchannel("A").getbbox() == (5, 5, 123, 123)
    assert image.getpixel((7, 7))[3] == 0
    assert len(png) < 5000


@pytest.mark.parametrize("look", [look for look in Look if look is not Look.EMPTY])
def test_a_letter_stands_out_from_its_fill(look):
    image = opened(draw_tile(Tile("I", look)))
    letter, fill = image.getpixel((64, 64)), image.getpixel((30, 64))
    assert fill == (*rgb(FILLS[look]), 255)
    assert contrast(letter, fill) >= 4.5


@pytest.mark.parametrize("look", Look)
def test_a_bare_tile_is_seen_on_every_theme_at_emoji_size(look):
    for theme in THEMES:
        emoji = as_emoji(Tile("", look), theme)
        assert max(contrast(emoji.getpixel((x, 11)), rgb(theme)) for x in range(22)) >= 2, hex(theme)


def test_absent_and_untried_keys_are_far_apart():
    absent, untried = (as_emoji(Tile("", look), 0).getpixel((11, 11)) for look in (Look.ABSENT, Look.UNTRIED))
    assert contrast(absent, untried) >= 4.5


def test_an_empty_cell_is_only_an_outline():
    assert opened(draw_tile(Tile("", Look.EMPTY))).crop((24, 24, 104, 104)).getchannel("A").getbbox() is None


@pytest.mark.parametrize("letter", "WЖÑЙЩÅÇQΩẞЇŁ")
def test_wide_tall_and_foreign_letters_are_drawn_inside_the_rim(letter):
    png = draw_tile(Tile(letter, Look.UNTRIED))
    left, top, right, bottom = changed(png, draw_tile(Tile("", Look.UNTRIED)))
    assert min(left, top, 128 - right, 128 - bottom) >= 11
    assert bottom - top >= 56
    assert png != draw_tile(Tile("字", Look.UNTRIED))  # the box of a missing character


def test_bars_grow_in_step_with_their_counts():
    png = draw_stats(stats([2] * 10 + [3] * 20 + [4] * 30 + [7] * 20))
    ten, twenty, thirty = (right - left for left, _, right, _ in patches(png, GREEN))
    assert twenty - ten == pytest.approx(thirty - twenty, abs=1)
    assert thirty == pytest.approx(3 * ten, rel=0.1)
    assert [right - left for left, _, right, _ in patches(png, GREY)] == [twenty]


@pytest.mark.parametrize(
    ("scores", "averages"),
    [([4], [4]), ([3, 6], [3, 4.5]), ([3, 5, 7, 1, 4], [3, 4, 5, 4, 4]), ([4] * 30_000, [4] * 20)],
)
def test_running_average(scores, averages):
    assert running_average(scores) == averages


def test_a_long_record_ends_on_recent_form():
    averages = running_average([6] * 800 + [3] * 200)
    assert (averages[0], averages[-1]) == (6, 3)


@pytest.mark.parametrize(
    ("scores", "falls"), [([6] * 50 + [3] * 50, True), ([1, 7], False), ([2, 20], False)]
)
def test_the_line_goes_the_way_of_the_scores(scores, falls):
    line = where(draw_stats(stats(scores, average="")), BRIGHT_GREEN)
    left, _, right, _ = line.getbbox()
    start, end = (line.crop((x, 0, x + 10, line.height)).getbbox()[1] for x in (left, right - 10))
    assert right - left > 550
    assert (end - start if falls else start - end) > 100


def test_the_calendar_runs_down_each_week_from_monday_to_today():
    monday = THURSDAY - timedelta(3)
    won = {monday - timedelta(7): True, monday: True, monday + timedelta(1): False, date(2020, 1, 1): True}
    png = draw_stats(stats([], calendar=dailies(won)))
    last_monday, this_monday = patches(png, GREEN)
    [tuesday] = patches(png, GREY)
    today = patches(png, TEXT)[-1]
    pitch = this_monday[0] - last_monday[0]
    assert this_monday[1] == last_monday[1]
    assert tuesday[:2] == (this_monday[0], this_monday[1] + pitch)
    assert today[:2] == (this_monday[0] - 3, this_monday[1] + 3 * pitch - 3)
    unplayed_days = [box for box in patches(png, UNPLAYED) if box[1] >= this_monday[1]]
    assert len(unplayed_days) == 16 * 7 + 4 - 3


def test_a_calendar_without_dailies_is_left_out():
    assert draw_stats(stats([4], calendar=dailies({}))) == draw_stats(stats([4]))


@pytest.mark.parametrize("turns", [1, 6, 13])
def test_every_lone_score_gets_a_level_line(turns):
    for score in (1, turns, turns + 1):
        [(left, top, right, bottom)] = patches(draw_stats(stats([score], turns, average="")), BRIGHT_GREEN)
        assert right - left > 550
        assert bottom - top <= 21


def test_a_grid_shows_its_marks_in_place():
    png = draw_recap(recap([["Y---G", "GGGGG"]]))
    [yellow], (corner, *solved) = patches(png, YELLOW), patches(png, GREEN)
    assert [len(patches(png, colour)) for colour in (GREY, UNPLAYED)] == [3, 20]
    assert (yellow[0], corner[0], len(solved)) == (solved[0][0], solved[-1][0], 5)
    assert yellow[1] == corner[1] < solved[0][1]


@pytest.mark.parametrize(
    ("players", "drawn"), [(1, 1), (2, 2), (3, 3), (7, 7), (8, 8), (13, 13), (14, 12), (2000, 12)]
)
def test_every_player_is_drawn_or_counted(players, drawn):
    chart = recap([["Y----", "GGGGG"]] * players)
    png = draw_recap(chart)
    best, *others = (right - left for left, _, right, _ in patches(png, YELLOW))
    assert (1 + len(others), grids_left_out(players)) == (drawn, players - drawn)
    assert all(other < best for other in others)
    assert (png != draw_recap(replace(chart, more=""))) == (players > drawn)


@pytest.mark.parametrize(("length", "turns"), [(3, 1), (3, 12), (12, 1), (12, 6), (12, 60)])
def test_boards_of_any_shape_keep_their_last_guess(length, turns):
    game = ["-" * length] * (turns - 1) + ["G" * length]
    png = draw_recap(recap([game] * 12 + [[]], length, turns))
    assert len(patches(png, GREEN)) == 12 * length
    assert len(png) < 60_000


def test_no_game_is_set_off_when_nobody_won():
    assert BRIGHT_GREEN in colours_of(draw_recap(recap([["GGGGG"]])))
    assert BRIGHT_GREEN not in colours_of(draw_recap(recap([[]], best_title="")))


def test_high_contrast_charts_have_no_green_or_yellow():
    stats_png = draw_stats(stats([3, 7], calendar=dailies({THURSDAY: True}), high_contrast=True))
    recap_png = draw_recap(recap([["Y----", "GGGGG"]] * 20, high_contrast=True))
    telling = {GREEN, BRIGHT_GREEN, YELLOW, ORANGE, BLUE}
    assert (colours_of(stats_png) & telling, colours_of(recap_png) & telling) == ({ORANGE}, {ORANGE, BLUE})


def test_charts_are_opaque_small_and_keep_long_words_inside():
    words = "Очень длинное название, πολύ μεγάλος τίτλος " * 3
    won = {THURSDAY - timedelta(days): days % 3 > 0 for days in range(400)}
    calendar = DailyCalendar(words, won, THURSDAY, [words] * 12, [words] * 7)
    scores = [1, 2, 3, 4, 5, 6, 7] * 5000
    shared = {"average_title": words, "average": words}
    for png in (
        draw_stats(stats(scores, calendar=calendar, distribution_title=words, **shared)),
        draw_recap(recap([["GY-GY"] * 6] * 2000, title=words, best_title=words, more=words, **shared)),
    ):
        image = opened(png)
        assert not image.has_transparency_data
        assert len(png) < 60_000
        drawn = ImageChops.invert(where(png, BACKGROUND))
        left, _, right, bottom = drawn.getbbox()
        assert (left, image.width - right, image.height - bottom) == (14, 14, 14)


@pytest.mark.parametrize("colour", [TEXT, design.QUIET_TEXT, BRIGHT_GREEN, ORANGE])
def test_chart_text_is_readable_on_a_card(colour):
    assert contrast(rgb(colour), rgb(CARD)) >= 4.5
