"""Puts a player's statistics into the words and figures of their picture, and of its alt text."""

from collections.abc import Sequence
from datetime import date

from bot.ui.message import File
from bot.ui.pictures.design import CALENDAR_WEEKS, Bar, DailyCalendar, SkillChart, StatsChart
from bot.ui.text.viewer import Viewer
from cogs.rankings.skill import skill_lately, skill_sentence
from cogs.rankings.stats import Stats, distribution_sentences
from engine.days import DAY
from engine.preferences import Style
from engine.ranking import Period
from engine.stats import DailyRecord
from engine.text import clip

_ALT_TEXT_LENGTH = 1024
_LATEST_GAMES = 10


def has_chart(stats: Stats, viewer: Viewer) -> bool:
    return bool(stats.record.scores) and viewer.style is not Style.SENTENCES


def stats_chart(stats: Stats, viewer: Viewer) -> StatsChart:
    record, totals = stats.record, stats.record.totals

    def bar(label: str, games: int) -> Bar:
        return Bar(label, games, viewer.number(games))

    return StatsChart(
        distribution_title=viewer.say("Guesses"),
        wins=[bar(str(guesses), record.wins_by_guesses[guesses]) for guesses in range(1, record.turns + 1)],
        losses=bar("X", totals.games - totals.wins),
        average_title=viewer.say("Average"),
        average=viewer.number(totals.average, 2),
        scores=record.scores,
        calendar=_calendar(stats.daily, viewer) if stats.daily.won else None,
        high_contrast=viewer.style in (Style.CONTRAST, Style.SHAPES),
        skill=_skill(stats.skills, viewer) if stats.skills else None,
    )


def _skill(skills: Sequence[int], viewer: Viewer) -> SkillChart:
    return SkillChart(viewer.say("Skill"), viewer.number(skill_lately(skills)), skills)


def _calendar(daily: DailyRecord, viewer: Viewer) -> DailyCalendar:
    return DailyCalendar(
        title=viewer.say("Daily words"),
        won=daily.won,
        today=daily.today,
        month_labels=[viewer.month(date(daily.today.year, month, 1)) for month in range(1, 13)],
        weekday_labels=viewer.say("Mon Tue Wed Thu Fri Sat Sun").split(),
    )


def stats_picture(png: bytes, stats: Stats, viewer: Viewer) -> File:
    latest = stats.record.scores[-_LATEST_GAMES:]
    sentences = [
        viewer.say("A bar chart of guesses."),
        *distribution_sentences(stats, viewer),
        viewer.say(
            "A line of the average over time: {average} in all, and {lately} lately.",
            average=viewer.number(stats.record.totals.average, 2),
            lately=viewer.number(sum(latest) / len(latest), 2),
        ),
    ]
    if stats.daily.won:
        sentences.append(_calendar_sentence(stats.daily, viewer))
    if stats.skills:
        sentences.append(skill_sentence(stats.skills, viewer))
    return File("stats.png", png, clip(" ".join(sentences), _ALT_TEXT_LENGTH))


def _calendar_sentence(daily: DailyRecord, viewer: Viewer) -> str:
    first_day = Period.WEEK.start(daily.today) - 7 * DAY * (CALENDAR_WEEKS - 1)
    shown = [won for day, won in daily.won.items() if day >= first_day]
    return viewer.say(
        "A calendar of daily words since {day}: {won} won, {lost} lost.",
        day=first_day,
        won=shown.count(True),
        lost=shown.count(False),
    )
