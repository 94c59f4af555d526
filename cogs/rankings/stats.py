"""Draws a player's statistics."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.ui.cards import card
from bot.ui.message import File, Message
from bot.ui.notices import PLAY
from bot.ui.streaks import daily_streaks
from bot.ui.styles import squares
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import code, divided, lines, listed, small
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from cogs.rankings.ladders import ladder_name
from cogs.rankings.leaderboard import figure
from cogs.rankings.other_games import other_games
from cogs.rankings.records import TrackedRecord
from cogs.rankings.skill import skill_section
from db.games.races import HeadToHead
from db.results.leaderboard import Standing
from db.results.results import SideTally
from engine.days import DAY, days_from
from engine.preferences import Style
from engine.ranking import Order, Period, Table, Totals
from engine.scoring import ABSENT, MISPLACED, PLACED
from engine.stats import DailyRecord, EndedStreak, Record

_LONGEST_BAR, _LONGEST_BAR_IN_A_CARD = 12, 8
_MOST_OPENERS = 3
_WEEKS = 4
_DAY_MARKS = {True: PLACED, False: MISPLACED, None: ABSENT}


class Rank(NamedTuple):
    table: Table
    standing: Standing
    players: int


class Stats(NamedTuple):
    name: str
    record: Record
    daily: DailyRecord
    openers: list[str]  # the favourite first
    rank: Rank | None = None
    races: HeadToHead | None = None  # the reader against this player
    tracked: TrackedRecord | None = None
    tracked_rank: Rank | None = None
    others: Sequence[SideTally] = ()  # other lengths and variants
    skills: Sequence[int] = ()  # of the recent games that the coach has scored, oldest first
    has_unscored_games: bool = False


def stats_message(stats: Stats, picture: File | None, viewer: Viewer) -> Message:
    """Without a picture, text takes its place."""
    record, name = stats.record, bold_name(stats.name, viewer)
    title, races, tracked = f"📊 {name}", _races(stats.races, viewer), _tracked(stats, viewer)
    others = other_games(stats.others, viewer)
    skill = skill_section(stats.skills, viewer, with_trend=picture is None)
    if not record.totals.games:
        if others:
            text = divided(lines(title, races), tracked, others, skill)
            return card(Message(text, (PLAY.button(viewer),)), viewer)
        if tracked:
            title = lines(title, small(viewer.say("No solo games here yet")), races)
            return card(Message(divided(title, tracked), (PLAY.button(viewer),)), viewer)
        text = lines(viewer.say("{name} has no solo results here yet.", name=name), races)
        return Message(text, (PLAY.button(viewer),))
    unranked = viewer.count(
        "Includes {count} unranked game.", "Includes {count} unranked games.", record.unranked_games
    )
    ended = record.ended_streak
    games = lines(
        small(viewer.say("Solo games here, in all seasons")),
        _totals(record.totals, viewer),
        viewer.say("Win streak **{current}** · best **{best}**", **record.streak._asdict()),
        small(viewer.say("Last one ended at {wins}", wins=ended)) if ended else None,
        *(() if picture else _distribution(stats, viewer)),
        small(unranked) if record.unranked_games else None,
        _openers(stats.openers, viewer),
    )
    rivalry = lines(_rank(stats.rank, viewer), races)
    dailies = _dailies(stats, viewer, with_calendar=picture is None)
    # The picture, which comes last, is of the solo games, so they stand next to it.
    opening = divided(title, tracked, games) if tracked else lines(title, games)
    return card(Message(divided(opening, rivalry, dailies, others, skill), file=picture), viewer)


def _totals(totals: Totals, viewer: Viewer) -> str:
    return lines(
        viewer.say(
            "Played **{games}** · won **{percent}**",
            games=totals.games,
            percent=viewer.percent(totals.win_rate),
        ),
        viewer.say("Average **{average}** guesses", average=viewer.number(totals.average, 2)),
    )


def _tracked(stats: Stats, viewer: Viewer) -> str | None:
    if stats.tracked is None:
        return None
    return lines(
        "📰 " + viewer.say("**The Times' puzzle**"),
        _totals(stats.tracked.totals, viewer),
        viewer.say("Day streak **{current}** · best **{best}**", **stats.tracked.streak._asdict()),
        _rank(stats.tracked_rank, viewer),
    )


def _openers(words: list[str], viewer: Viewer) -> str | None:
    if not words:
        return None
    favourites = words[:_MOST_OPENERS]
    # A screen reader may spell out a word in capitals.
    shown = map(str.capitalize if viewer.style is Style.SENTENCES else code, favourites)
    return lines(viewer.count("Favourite opener:", "Favourite openers:", len(favourites)), listed(shown))


def _dailies(stats: Stats, viewer: Viewer, *, with_calendar: bool) -> str | None:
    if not stats.daily.won:
        return None
    own_streak, _, server_streak = daily_streaks(stats.daily, viewer).partition("\n")
    return lines(
        own_streak,
        _ended_daily_streak(stats.daily.ended_streak, viewer),
        server_streak,
        *(_calendar(stats.daily, viewer) if with_calendar else ()),
    )


def _ended_daily_streak(ended: EndedStreak | None, viewer: Viewer) -> str | None:
    if ended is None:
        return None
    return small(
        viewer.count(
            "Last one: {count} day, to {day}",
            "Last one: {count} days, to {day}",
            ended.days,
            day=ended.last_day,
        )
    )


def _rank(rank: Rank | None, viewer: Viewer) -> str | None:
    if rank is None:
        return None
    table, standing, players = rank
    values = {"rank": standing.rank, "players": players, "figure": figure(standing, table, viewer)}
    if table.order is not Order.RATING:
        place = viewer.say("Rank **#{rank}** of {players} · **{figure}**", **values)
        return lines(place, small(viewer.say("By this season's results")))
    games = viewer.show(ladder_name(table.ladder) or Text("ranked games"))
    return lines(
        viewer.say("Rank **#{rank}** of {players} · rating **{figure}**", **values),
        small(viewer.say("By this season's {games}", games=games)),
    )


def _races(races: HeadToHead | None, viewer: Viewer) -> str | None:
    if races is None or not any(races):
        return None
    if races.drawn:
        return "🏁 " + viewer.say("Races: you **{won}**, them **{lost}**, drawn {drawn}", **races._asdict())
    return "🏁 " + viewer.say("Races: you **{won}**, them **{lost}**", won=races.won, lost=races.lost)


def distribution_sentences(stats: Stats, viewer: Viewer) -> list[str]:
    totals = stats.record.totals
    sentences: list[str] = [
        viewer.count(
            "Won in {guesses}: {count} game.", "Won in {guesses}: {count} games.", games, guesses=guesses
        )
        for guesses, games in sorted(stats.record.wins_by_guesses.items())
    ]
    if losses := totals.games - totals.wins:
        sentences.append(viewer.count("Lost: {count} game.", "Lost: {count} games.", losses))
    return sentences


def _distribution(stats: Stats, viewer: Viewer) -> list[str]:
    if viewer.style is Style.SENTENCES:
        return distribution_sentences(stats, viewer)
    record = stats.record
    counts = {str(guesses): record.wins_by_guesses[guesses] for guesses in range(1, record.turns + 1)}
    counts["X"] = record.totals.games - record.totals.wins
    most, longest = max(counts.values()), _LONGEST_BAR_IN_A_CARD if viewer.tiles else _LONGEST_BAR
    return [
        " ".join(filter(None, [code(label), "█" * ceil(longest * games / most), viewer.number(games)]))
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
    widest = max(len(viewer.month(monday)) for monday in weeks)
    return [
        *(
            f"`{monday.day:>2} {viewer.month(monday):<{widest}}` {squares(_marks(days), viewer)}"
            for monday, days in weeks.items()
        ),
        small(viewer.say("{won} won {lost} lost {missed} not played", won=won, lost=lost, missed=missed)),
    ]


def _marks(days: list[bool | None]) -> str:
    return "".join(_DAY_MARKS[won] for won in days)
