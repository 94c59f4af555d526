"""Draws a player's statistics."""

from math import ceil
from typing import NamedTuple

from bot.render.message import Message
from bot.render.notices import PLAY
from bot.render.streaks import daily_streaks
from bot.render.styles import squares
from bot.text.markup import code, lines, small
from bot.text.names import bold_name
from bot.text.viewer import Viewer
from db.leaderboard import Standing
from db.races import HeadToHead
from engine.days import DAY, days_from
from engine.preferences import Style
from engine.ranking import Period
from engine.scoring import ABSENT, MISPLACED, PLACED
from engine.stats import DailyRecord, Record

_LONGEST_BAR = 12
_WEEKS = 4
_DAY_MARKS = {True: PLACED, False: MISPLACED, None: ABSENT}


class Stats(NamedTuple):
    name: str
    record: Record
    turns: int  # the most that any of the games allowed
    daily: DailyRecord
    standing: Standing | None = None
    ranked_players: int = 0
    unranked_games: int = 0
    races: HeadToHead | None = None  # the reader against this player


def stats_message(stats: Stats, viewer: Viewer) -> Message:
    totals, name = stats.record.totals, bold_name(stats.name, viewer)
    if not totals.games:
        text = lines(
            viewer.say("{name} has no solo results here yet.", name=name), _races(stats.races, viewer)
        )
        return Message(text, (PLAY.button(viewer),))
    unranked = viewer.count(
        "Includes {count} unranked game.", "Includes {count} unranked games.", stats.unranked_games
    )
    return Message(
        lines(
            f"📊 {name}",
            small(viewer.say("Every solo game here, in all seasons")),
            viewer.say(
                "Played **{games}** · won **{percent}**",
                games=totals.games,
                percent=viewer.percent(totals.win_rate),
            ),
            viewer.say("Win streak **{current}** · best **{best}**", **stats.record.streak._asdict()),
            *_distribution(stats, viewer),
            small(unranked) if stats.unranked_games else None,
            _rank(stats, viewer),
            _races(stats.races, viewer),
            lines(daily_streaks(stats.daily, viewer), *_calendar(stats.daily, viewer))
            if stats.daily.won
            else None,
        )
    )


def _rank(stats: Stats, viewer: Viewer) -> str | None:
    if stats.standing is None:
        return None
    rank = viewer.say(
        "Rank **#{rank}** of {players} · rating **{rating}**",
        rank=stats.standing.rank,
        players=stats.ranked_players,
        rating=viewer.number(stats.standing.rating, 2),
    )
    return lines(rank, small(viewer.say("By this season's ranked games")))


def _races(races: HeadToHead | None, viewer: Viewer) -> str | None:
    if races is None or not any(races):
        return None
    if races.drawn:
        return "🏁 " + viewer.say("Races: you **{won}**, them **{lost}**, drawn {drawn}", **races._asdict())
    return "🏁 " + viewer.say("Races: you **{won}**, them **{lost}**", won=races.won, lost=races.lost)


def _distribution(stats: Stats, viewer: Viewer) -> list[str]:
    totals = stats.record.totals
    wins = {guesses: stats.record.wins_by_guesses[guesses] for guesses in range(1, stats.turns + 1)}
    losses = totals.games - totals.wins
    if viewer.style is Style.SENTENCES:
        sentences: list[str] = [
            viewer.count(
                "Won in {guesses}: {count} game.", "Won in {guesses}: {count} games.", games, guesses=guesses
            )
            for guesses, games in wins.items()
            if games
        ]
        return (
            [*sentences, viewer.count("Lost: {count} game.", "Lost: {count} games.", losses)]
            if losses
            else sentences
        )
    counts = {str(guesses): games for guesses, games in wins.items()} | {"X": losses}
    most = max(counts.values())
    return [
        " ".join(filter(None, [code(label), "█" * ceil(_LONGEST_BAR * games / most), viewer.number(games)]))
        for label, games in counts.items()
    ]


def _calendar(record: DailyRecord, viewer: Viewer) -> list[str]:
    mondays = [Period.WEEK.start(record.today) - 7 * DAY * ago for ago in reversed(range(_WEEKS))]
    weeks = {
        monday: [record.won.get(day) for day in days_from(monday, min(monday + 7 * DAY, record.today + DAY))]
        for monday in mondays
    }
    if viewer.style is Style.SENTENCES:
        return [
            viewer.say(
                "Week of {day}: {won} won, {lost} lost.",
                day=monday,
                won=days.count(True),
                lost=days.count(False),
            )
            for monday, days in weeks.items()
        ]
    won, lost, missed = (squares(mark, viewer) for mark in _DAY_MARKS.values())
    return [
        *(
            f"`{monday.day:>2} {viewer.month(monday)}` {squares(_marks(days), viewer)}"
            for monday, days in weeks.items()
        ),
        small(
            viewer.say("Mon to Sun: {won} won {lost} lost {missed} none", won=won, lost=lost, missed=missed)
        ),
    ]


def _marks(days: list[bool | None]) -> str:
    return "".join(_DAY_MARKS[won] for won in days)
