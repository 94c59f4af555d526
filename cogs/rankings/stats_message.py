"""Draws a player's statistics."""

from collections.abc import Sequence
from datetime import date
from math import ceil
from statistics import fmean
from typing import NamedTuple

from bot.ui.cards import card
from bot.ui.message import File, Message
from bot.ui.notices import PLAY
from bot.ui.pictures.stats import running_average
from bot.ui.results import PUZZLE_ICONS, PUZZLE_NAMES, milestone_name
from bot.ui.standings import figure, ladder_name, month_name
from bot.ui.streaks import daily_streaks
from bot.ui.styles import squares
from bot.ui.text.markup import Markup, bold, code, divided, lines, listed, small
from bot.ui.text.names import bold_name
from bot.ui.text.viewer import Viewer
from db.games.races import HeadToHead
from db.results.results import SideTally
from engine.coach.review import TOP_SCORE
from engine.days import DAY, days_from
from engine.milestones import Milestone
from engine.preferences import Style
from engine.ranking import Ladder, Order, Period, Standing, Table
from engine.scoring import ABSENT, MISPLACED, PLACED
from engine.stats import DailyRecord, Record

_LONGEST_BAR, _LONGEST_BAR_IN_A_CARD = 12, 8
_MOST_OPENERS = 3
_MOST_OTHER_GAMES = 6
_MOST_TITLES = 6
_WEEKS = 4
_SKILL_LATELY = 10  # games
_TREND_POINTS = 5
_DAY_MARKS = {True: PLACED, False: MISPLACED, None: ABSENT}


class Rank(NamedTuple):
    table: Table
    standing: Standing
    players: int


class GameStats(NamedTuple):
    """A player's record at NYT Wordle, or at the daily and free games played here."""

    ladder: Ladder
    record: Record
    unranked_games: int
    daily: DailyRecord
    badges: list[Milestone]
    rank: Rank | None
    head_to_head: HeadToHead | None  # the reader against this player, at the daily puzzle


class Stats(NamedTuple):
    name: str
    games: list[GameStats]  # the first is the one that the picture shows
    titles: list[date]  # the months won, the latest first
    openers: list[str]  # the favourite first
    races: HeadToHead | None  # the reader against this player
    others: list[SideTally]  # other lengths and variants
    skills: list[int]  # of the recent games that the coach has scored, oldest first
    has_unscored_games: bool

    @property
    def charted_skills(self) -> list[int]:
        """The skills that the picture shows: none for NYT Wordle, whose games the coach cannot score."""
        return self.skills if self.games and self.games[0].ladder is not Ladder.NYT else []


def stats_message(stats: Stats, picture: File | None, viewer: Viewer) -> Message:
    """Draws a player's record, with text in place of the picture if there is none."""
    name = bold_name(stats.name, viewer)
    races = _races(stats.races, viewer)
    if not stats.games and not stats.others:
        text = lines(viewer.say("{name} has no solo results here yet.", name=name), races)
        return Message(text, (PLAY.button(viewer),))

    def message(*, has_picture: bool) -> Message:
        text = divided(
            lines(f"📊 {name}", _titles(stats.titles, viewer), races),
            *(
                _game(stats, game, viewer, in_full=game is stats.games[0] and not has_picture)
                for game in stats.games
            ),
            _other_games(stats.others, viewer),
            _skill(stats.skills, viewer, with_trend=not (has_picture and stats.charted_skills)),
        )
        return card(Message(text), viewer)

    in_words = message(has_picture=False)
    return message(has_picture=True)._replace(file=picture, in_words=in_words) if picture else in_words


def _game(stats: Stats, game: GameStats, viewer: Viewer, *, in_full: bool) -> str:
    totals, icon = game.record.totals, PUZZLE_ICONS[game.ladder.daily_puzzle]
    unranked = viewer.count(
        "Includes {count} unranked game.", "Includes {count} unranked games.", game.unranked_games
    )
    is_played_here = game.ladder is not Ladder.NYT
    return lines(
        f"{icon} {bold(viewer.show(ladder_name(game.ladder)))}",
        viewer.say(
            "Played **{games}** · won **{percent}**",
            games=totals.games,
            percent=viewer.percent(totals.win_rate),
        ),
        viewer.say("Average **{average}** guesses", average=viewer.number(totals.average, 2)),
        _win_streak(game.record, viewer) if is_played_here else None,
        *(_distribution(game.record, viewer) if in_full else ()),
        small(unranked) if game.unranked_games else None,
        _openers(stats.openers, viewer) if is_played_here else None,
        _rank(game, viewer),
        _dailies(game.daily, viewer, with_calendar=in_full),
        *(milestone_name(badge, viewer) for badge in game.badges),
        _head_to_head(game, viewer),
    )


def _titles(months: list[date], viewer: Viewer) -> str | None:
    if not months:
        return None
    latest = listed(month_name(month, viewer) for month in months[:_MOST_TITLES])
    return "🏆 " + viewer.count(
        "**{count}** monthly title: {months}",
        "**{count}** monthly titles: {months}",
        len(months),
        months=Markup(f"{latest}…") if len(months) > _MOST_TITLES else latest,
    )


def _win_streak(record: Record, viewer: Viewer) -> str:
    ended = viewer.count("Previous streak: {count} win", "Previous streak: {count} wins", record.ended_streak)
    return lines(
        viewer.say("Win streak **{current}** · best **{best}**", **record.streak._asdict()),
        small(ended) if record.ended_streak else None,
    )


def _openers(words: list[str], viewer: Viewer) -> str | None:
    if not words:
        return None
    favourites = words[:_MOST_OPENERS]
    # A screen reader may spell out a word in capitals.
    shown = map(str.capitalize if viewer.style is Style.SENTENCES else code, favourites)
    return lines(viewer.count("Favourite opener:", "Favourite openers:", len(favourites)), listed(shown))


def _dailies(daily: DailyRecord, viewer: Viewer, *, with_calendar: bool) -> str | None:
    if not daily.won:
        return None
    own_streak, _, server_streak = daily_streaks(daily, viewer).partition("\n")
    ended = viewer.count("Previous streak: {count} day", "Previous streak: {count} days", daily.ended_streak)
    return lines(
        own_streak,
        small(ended) if daily.ended_streak else None,
        server_streak,
        *(_calendar(daily, viewer) if with_calendar else ()),
    )


def _rank(game: GameStats, viewer: Viewer) -> str | None:
    if game.rank is None:
        return None
    table, standing, players = game.rank
    values = {"rank": standing.rank, "players": players, "figure": figure(standing, table, viewer)}
    if table.order is Order.RATING:
        place = viewer.say("Rank **#{rank}** of {players} · rating **{figure}**", **values)
    else:
        place = viewer.say("Rank **#{rank}** of {players} · **{figure}**", **values)
    if table.ladder == game.ladder:
        return place
    return lines(place, small(viewer.say("That rank is for {game}.", game=ladder_name(table.ladder))))


def _head_to_head(game: GameStats, viewer: Viewer) -> str | None:
    if game.head_to_head is None or not any(game.head_to_head):
        return None
    return lines(
        "⚔️ " + viewer.say("Head to head: {game}", game=PUZZLE_NAMES[game.ladder.daily_puzzle]),
        viewer.say("You won **{won}**, lost **{lost}**, tied **{drawn}**", **game.head_to_head._asdict()),
    )


def _other_games(tallies: list[SideTally], viewer: Viewer) -> str | None:
    if not tallies:
        return None
    named = [
        viewer.say("{game}: **{wins}/{games}** won", game=ladder_name(ladder), wins=wins, games=games)
        for ladder, games, wins in tallies[:_MOST_OTHER_GAMES]
    ]
    rest = sum(tally.games for tally in tallies[_MOST_OTHER_GAMES:])
    more = viewer.count("And {count} more game", "And {count} more games", rest)
    return lines("🎲 " + viewer.say("**Other games**"), *named, small(more) if rest else None)


def _skill(skills: list[int], viewer: Viewer, *, with_trend: bool) -> str | None:
    if not skills:
        return None
    basis = viewer.count(
        "The coach scored {count} recent game.",
        "The coach scored {count} recent games.",
        len(skills),
    )
    return lines(
        "🎓 "
        + viewer.say(
            "Recent skill: **{skill}** out of {top}", skill=skill_lately(skills, viewer), top=TOP_SCORE
        ),
        viewer.say("Skill, oldest first: {skills}", skills=trend(skills, viewer)) if with_trend else None,
        small(basis),
    )


def skill_lately(skills: Sequence[int], viewer: Viewer) -> Markup:
    return viewer.number(fmean(skills[-_SKILL_LATELY:]))


def trend(values: Sequence[int], viewer: Viewer, decimals: int = 0) -> Markup:
    """Lists a few points of the line that the picture draws for those values, from its first to its last."""
    line = running_average(values)
    points = min(_TREND_POINTS, len(line))
    places = ((len(line) - 1) * point // max(1, points - 1) for point in range(points))
    return listed(viewer.number(line[place], decimals) for place in places)


def _races(races: HeadToHead | None, viewer: Viewer) -> str | None:
    if races is None or not any(races):
        return None
    values = races._asdict()
    if races.drawn:
        return "🏁 " + viewer.say("Races: you won **{won}**, lost **{lost}**, tied **{drawn}**", **values)
    return "🏁 " + viewer.say("Races: you won **{won}**, lost **{lost}**", **values)


def distribution_sentences(record: Record, viewer: Viewer) -> list[str]:
    totals = record.totals
    sentences: list[str] = [
        viewer.count(
            "Won in {guesses}: {count} game.", "Won in {guesses}: {count} games.", games, guesses=guesses
        )
        for guesses, games in sorted(record.wins_by_guesses.items())
    ]
    if losses := totals.games - totals.wins:
        sentences.append(viewer.count("Lost: {count} game.", "Lost: {count} games.", losses))
    return sentences


def _distribution(record: Record, viewer: Viewer) -> list[str]:
    if viewer.style is Style.SENTENCES:
        return distribution_sentences(record, viewer)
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
