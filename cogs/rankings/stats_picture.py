"""Makes the picture of a player's statistics, with its alt text."""

from datetime import date
from functools import partial

from bot.ui.message import File
from bot.ui.pictures import draw_in_thread
from bot.ui.pictures.design import CALENDAR_WEEKS, Bar, DailyCalendar, SkillChart, StatsChart
from bot.ui.pictures.stats import draw_stats
from bot.ui.results import PUZZLE_NAMES
from bot.ui.standings import ladder_name
from bot.ui.text.viewer import Viewer
from cogs.rankings.stats_message import GameStats, Stats, distribution_sentences, skill_lately, trend
from engine.days import DAY
from engine.preferences import Style
from engine.ranking import Period
from engine.text import clip

_ALT_TEXT_LENGTH = 1024


async def stats_picture(stats: Stats, viewer: Viewer) -> File | None:
    if not stats.games or viewer.style is Style.SENTENCES:
        return None
    game, skills = stats.games[0], stats.charted_skills
    draw = partial(draw_stats, title=viewer.show(ladder_name(game.ladder)))
    png = await draw_in_thread(draw, _chart(game, skills, viewer))
    return File("stats.png", png, clip(_alt_text(game, skills, viewer), _ALT_TEXT_LENGTH))


def _chart(game: GameStats, skills: list[int], viewer: Viewer) -> StatsChart:
    record, totals = game.record, game.record.totals

    def bar(label: str, games: int) -> Bar:
        return Bar(label, games, viewer.number(games))

    return StatsChart(
        distribution_title=viewer.say("Guesses"),
        wins=[bar(str(guesses), record.wins_by_guesses[guesses]) for guesses in range(1, record.turns + 1)],
        losses=bar("X", totals.games - totals.wins),
        average_title=viewer.say("Average"),
        average=viewer.number(totals.average, 2),
        scores=record.scores,
        calendar=_calendar(game, viewer) if game.daily.won else None,
        high_contrast=viewer.style in (Style.CONTRAST, Style.SHAPES),
        skill=SkillChart(viewer.say("Skill"), skill_lately(skills, viewer), skills) if skills else None,
    )


def _calendar(game: GameStats, viewer: Viewer) -> DailyCalendar:
    today = game.daily.today
    return DailyCalendar(
        title=viewer.show(PUZZLE_NAMES[game.ladder.daily_puzzle]),
        won=game.daily.won,
        today=today,
        month_labels=[viewer.month(date(today.year, month, 1)) for month in range(1, 13)],
        weekday_labels=viewer.say("Mon Tue Wed Thu Fri Sat Sun").split(),
    )


def _alt_text(game: GameStats, skills: list[int], viewer: Viewer) -> str:
    sentences = [
        viewer.say("{game}: a bar chart of guesses.", game=ladder_name(game.ladder)),
        *distribution_sentences(game.record, viewer),
        viewer.say(
            "A line of the average over time, oldest first: {averages}.",
            averages=trend(game.record.scores, viewer, decimals=2),
        ),
    ]
    if game.daily.won:
        first_day = Period.WEEK.start(game.daily.today) - 7 * DAY * (CALENDAR_WEEKS - 1)
        shown = [won for day, won in game.daily.won.items() if first_day <= day <= game.daily.today]
        sentences.append(
            viewer.say(
                "A calendar of the days since {day}: {won} won, {lost} lost.",
                day=first_day,
                won=shown.count(True),
                lost=shown.count(False),
            )
        )
    if skills:
        sentences.append(
            viewer.say("A line of skill over time, oldest first: {skills}.", skills=trend(skills, viewer))
        )
    return " ".join(sentences)
