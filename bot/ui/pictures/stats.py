"""Draws a player's statistics: the distribution, the average and skill over time, and the dailies."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from math import ceil, floor

from PIL import Image, ImageDraw

from bot.ui.pictures.canvas import (
    CENTRE,
    GAP,
    LABEL_SIZE,
    PADDING,
    QUIET_INK,
    RIGHT,
    TEXT_INK,
    TITLE_SIZE,
    WIDTH,
    Box,
    Canvas,
    Ink,
)
from bot.ui.pictures.design import (
    BACKGROUND,
    CALENDAR_WEEKS,
    FILLS,
    TEXT,
    UNPLAYED,
    DailyCalendar,
    Look,
    SkillChart,
    StatsChart,
    accent_colour,
    mark_looks,
)
from bot.ui.pictures.masks import text_width
from bot.ui.pictures.recap import HEADING, HEADING_SIZE
from engine.coach.review import TOP_SCORE
from engine.scoring import PLACED

HEADING_HEIGHT = 54
LABEL_WIDTH = 44  # of the numbers down the left of the bars and the plot

BARS_HEIGHT = 294
LEAST_BAR_PITCH = 34
BAR_RADIUS = 6

AVERAGE_CARD_HEIGHT = 310  # when it has a row to itself
MOST_POINTS = 20
LEAST_WINDOW = 10
MOST_DOTS = 10
MOST_SCALE_STEPS = 3
DOT_RADIUS = 10
LINE_WIDTH = 6
PLOT_OVERSAMPLING = 2  # more would take most of the picture's time
AREA_COVERAGE, RULE_COVERAGE = 32, 72  # of 255

SKILL_CARD_HEIGHT = 270
SKILL_STEP = 10  # its scale starts at a multiple of this

DAY_PITCH, DAY_SIDE = 34, 29
MONTHS_HEIGHT = 40
MONTH_LABEL_WIDTH = 86  # so that one pushed back from the edge clears the one before
CALENDAR_CARD_HEIGHT = 2 * PADDING + HEADING_HEIGHT + MONTHS_HEIGHT + 7 * DAY_PITCH - 8
LOST_INK = Ink(FILLS[Look.ABSENT])


def draw_stats(chart: StatsChart, title: str = "") -> bytes:
    """A PNG. The average is beside the distribution, or under it if there is no calendar to go there."""
    calendar = chart.calendar if chart.calendar and chart.calendar.won else None
    bars_height = max(BARS_HEIGHT, LEAST_BAR_PITCH * (len(chart.wins) + 1))
    top = HEADING.bottom + GAP if title else GAP
    upper = Box(GAP, top, WIDTH - 2 * GAP, 2 * PADDING + HEADING_HEIGHT + bars_height)
    lower_height = CALENDAR_CARD_HEIGHT if calendar else AVERAGE_CARD_HEIGHT
    lower = upper._replace(top=upper.bottom + GAP, height=lower_height)
    last = lower._replace(top=lower.bottom + GAP, height=SKILL_CARD_HEIGHT) if chart.skill else lower
    canvas = Canvas(last.bottom + GAP)
    canvas.text(title, HEADING, HEADING_SIZE, Ink(TEXT, BACKGROUND))
    won_ink = Ink(FILLS[mark_looks(chart.high_contrast)[PLACED]])
    if calendar:
        half = upper._replace(width=(upper.width - GAP) // 2)
        _draw_distribution(canvas, half, chart, won_ink)
        _draw_average(canvas, half._replace(left=half.right + GAP), chart)
        _draw_calendar(canvas, lower, calendar, won_ink)
    else:
        _draw_distribution(canvas, upper, chart, won_ink)
        _draw_average(canvas, lower, chart)
    if chart.skill:
        _draw_skill(canvas, last, chart.skill, Ink(accent_colour(chart.high_contrast)))
    return canvas.png()


def running_average(scores: Sequence[int]) -> list[float]:
    """The average of the latest games, at evenly spaced moments that end with the last game.

    It takes in a fifth of all the games, or ten if that is more, so that a long record shows its trend.
    """
    games = len(scores)
    window = max(LEAST_WINDOW, games // 5)
    # The first few averages are mostly luck, and only a short record needs them.
    first = window if games > 2 * LEAST_WINDOW else 1
    points = min(MOST_POINTS, games - first + 1)
    ends = (first + (games - first) * point // max(1, points - 1) for point in range(points))
    return [sum(scores[max(0, end - window) : end]) / min(end, window) for end in ends]


def _open_card(canvas: Canvas, card: Box, title: str, figure: str = "", figure_ink: Ink = TEXT_INK) -> Box:
    """Draws a card with its heading, and gives the room under that."""
    canvas.card(card)
    heading, body = card.inset(PADDING).split_top(HEADING_HEIGHT)
    heading = heading._replace(height=TITLE_SIZE)
    figure_width = min(ceil(text_width(figure, TITLE_SIZE)) + GAP, heading.width // 2) if figure else 0
    title_box, figure_box = heading.split_left(heading.width - figure_width)
    canvas.text(title, title_box, TITLE_SIZE, TEXT_INK)
    canvas.text(figure, figure_box, TITLE_SIZE, figure_ink, RIGHT)
    return body


def _draw_label(canvas: Canvas, label: str, left: int, middle: int) -> None:
    canvas.text(label, Box(left - 8, middle, LABEL_WIDTH, 0), LABEL_SIZE, QUIET_INK, CENTRE)


def _draw_distribution(canvas: Canvas, card: Box, chart: StatsChart, won_ink: Ink) -> None:
    body = _open_card(canvas, card, chart.distribution_title)
    bars = [*chart.wins, chart.losses]
    inks = [won_ink] * len(chart.wins) + [LOST_INK]
    pitch = body.height // len(bars)
    thickness = min(pitch - 8, 40)
    widest_count = ceil(max(text_width(bar.games_label, LABEL_SIZE) for bar in bars))
    longest = body.width - LABEL_WIDTH - 10 - min(widest_count, body.width // 3)
    most_games = max(bar.games for bar in bars)
    for index, (bar, ink) in enumerate(zip(bars, inks, strict=True)):
        middle = body.top + index * pitch + pitch // 2
        _draw_label(canvas, bar.label, body.left, middle)
        stub = 2 * BAR_RADIUS
        length = stub + (longest - stub) * bar.games // max(1, most_games)
        box = Box(body.left + LABEL_WIDTH, middle - thickness // 2, length, thickness)
        canvas.rounded_box(box, BAR_RADIUS, ink if bar.games else Ink(UNPLAYED))
        count_box = Box(box.right + 10, middle, body.right - box.right - 10, 0)
        canvas.text(bar.games_label, count_box, LABEL_SIZE, TEXT_INK if bar.games else QUIET_INK)


def _draw_average(canvas: Canvas, card: Box, chart: StatsChart) -> None:
    ink = Ink(accent_colour(chart.high_contrast))
    body = _open_card(canvas, card, chart.average_title, chart.average, ink)
    if not chart.scores:
        return
    labels = {score: bar.label for score, bar in enumerate([*chart.wins, chart.losses], start=1)}
    averages = running_average(chart.scores)
    scale = {score: labels.get(score, "") for score in _scale(averages, worst=len(labels))}
    _draw_line(canvas, body, averages, scale, ink)


def _draw_skill(canvas: Canvas, card: Box, chart: SkillChart, ink: Ink) -> None:
    body = _open_card(canvas, card, chart.title, chart.lately, ink)
    averages = running_average(chart.skills)
    lowest = int(min(*averages, TOP_SCORE - SKILL_STEP) // SKILL_STEP) * SKILL_STEP
    scale = (lowest, ceil((lowest + TOP_SCORE) / 2), TOP_SCORE)
    _draw_line(canvas, body, averages, {skill: str(skill) for skill in scale}, ink)


def _draw_line(
    canvas: Canvas, body: Box, averages: Sequence[float], scale: Mapping[int, str], ink: Ink
) -> None:
    """`scale` has the label of each rule, lowest first."""
    _, plot = body.split_left(LABEL_WIDTH)
    inside = plot.inset(DOT_RADIUS + 10)

    def height_of(score: float) -> int:
        share = (score - min(scale)) / (max(scale) - min(scale))
        return round(inside.bottom - share * inside.height)

    for score, label in scale.items():
        _draw_label(canvas, label, body.left, height_of(score))
    rules = [height_of(score) - plot.top for score in scale]
    heights = [height_of(average) - plot.top for average in averages]
    canvas.paint(_plot_mask(plot, heights, rules), plot.left, plot.top, ink)


def _scale(averages: Sequence[float], worst: int) -> range:
    """A few whole scores, evenly spaced, that hold the averages between them."""
    low, high = floor(min(averages)), ceil(max(averages))
    if low == high:
        low, high = max(1, low - 1), max(high, min(worst, high + 1))
    step = ceil((high - low) / MOST_SCALE_STEPS)
    span = ceil((high - low) / step) * step
    low = max(1, high - span)
    return range(low, low + span + 1, step)


def _plot_mask(plot: Box, heights: Sequence[int], rules: Sequence[int]) -> Image.Image:
    """A line through `heights`, shaded down to the first of the `rules`."""
    zoom = PLOT_OVERSAMPLING
    mask = Image.new("L", (plot.width * zoom, plot.height * zoom))
    draw = ImageDraw.Draw(mask)
    # A lone game is a level line that ends in its dot.
    levels = heights if len(heights) > 1 else [heights[0]] * 2
    left, right = DOT_RADIUS * zoom, (plot.width - DOT_RADIUS - 1) * zoom
    spacing = (right - left) / (len(levels) - 1)
    points = [(round(left + index * spacing), level * zoom) for index, level in enumerate(levels)]
    draw.polygon([*points, (right, rules[0] * zoom), (left, rules[0] * zoom)], AREA_COVERAGE)
    for rule in rules:
        draw.rectangle((left, (rule - 1) * zoom, right, (rule + 1) * zoom - 1), RULE_COVERAGE)
    draw.line(points, 255, LINE_WIDTH * zoom)
    joint_radius = DOT_RADIUS * 0.7 if 1 < len(heights) <= MOST_DOTS else LINE_WIDTH / 2 - 0.5
    for point in points:
        draw.circle(point, joint_radius * zoom, 255)
    draw.circle(points[-1], DOT_RADIUS * zoom, 255)
    return mask.reduce(zoom)


def _draw_calendar(canvas: Canvas, card: Box, calendar: DailyCalendar, won_ink: Ink) -> None:
    body = _open_card(canvas, card, calendar.title)
    weekdays, weeks = body.split_left(body.width - CALENDAR_WEEKS * DAY_PITCH + DAY_PITCH - DAY_SIDE)
    months, days = weeks.split_top(MONTHS_HEIGHT)
    first_day = calendar.today - timedelta(weeks=CALENDAR_WEEKS - 1, days=calendar.today.weekday())
    _draw_months(canvas, months, first_day, calendar)
    for weekday in range(0, 7, 2):
        box = Box(weekdays.left, days.top + weekday * DAY_PITCH, weekdays.width - 6, DAY_SIDE)
        canvas.text(calendar.weekday_labels[weekday], box, LABEL_SIZE - 4, QUIET_INK)
    inks = {True: won_ink, False: LOST_INK, None: Ink(UNPLAYED)}
    for offset in range((calendar.today - first_day).days + 1):
        day = first_day + timedelta(offset)
        week, weekday = divmod(offset, 7)
        cell = Box(days.left + week * DAY_PITCH, days.top + weekday * DAY_PITCH, DAY_SIDE, DAY_SIDE)
        won = calendar.won.get(day)
        canvas.square(cell.left, cell.top, DAY_SIDE, inks[won])
        if won is False:  # crossed, so that it needs no key and no eye for colour
            canvas.text("×", cell._replace(top=cell.top - 2), LABEL_SIZE, Ink(TEXT, LOST_INK.colour), CENTRE)
        if day == calendar.today:
            ring = cell.inset(-3)
            canvas.square(ring.left, ring.top, ring.width, TEXT_INK, outline=4)


def _draw_months(canvas: Canvas, row: Box, first_day: date, calendar: DailyCalendar) -> None:
    """Names each month over its first Monday, or as near to that as the card's edge allows."""
    size = LABEL_SIZE - 2
    for week in range(CALENDAR_WEEKS):
        monday = first_day + timedelta(weeks=week)
        if monday.day <= 7:
            label = calendar.month_labels[monday.month - 1]
            width = min(ceil(text_width(label, size)), MONTH_LABEL_WIDTH)
            left = min(row.left + week * DAY_PITCH, row.right + GAP - width)
            canvas.text(label, Box(left, row.top, width, row.height - 12), size, QUIET_INK)
