"""Draws a page of a leaderboard."""

from typing import NamedTuple

from bot.ui.actions import Action
from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Menu, Message, page_buttons
from bot.ui.notices import PLAY
from bot.ui.results import names_of
from bot.ui.standings import entries, ladder_name, subtitle
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import bold, code, divided, dotted, lines, small
from bot.ui.text.viewer import Viewer
from db.results.leaderboard import UnrankedPlayer
from engine.ids import UserId
from engine.outcome import loss_score
from engine.paging import Page
from engine.ranking import AnyLadder, Ladder, Order, Period, SideLadder, Standing, Table
from engine.rules import Rules

TURN_PAGE = Action("page")
PICK_GAME = Action("rankgame")
PICK_PERIOD = Action("rankperiod")

_MOST_OPTIONS = 25
_PERIODS = {
    Period.TODAY: Text("Today"),
    Period.WEEK: Text("This week"),
    Period.LAST_WEEK: Text("Last week"),
    Period.MONTH: Text("This month"),
    Period.LAST_MONTH: Text("Last month"),
    Period.ALL: Text("All time"),
}


class Ranking(NamedTuple):
    table: Table
    season: int
    rules: Rules
    page: Page
    standings: list[Standing]
    own: Standing | None
    games: list[AnyLadder]  # for the menu
    is_over: bool  # its season
    unranked: list[UnrankedPlayer]  # only while the season has no ranked game at all


def leaderboard_message(ranking: Ranking, reader_id: UserId, viewer: Viewer) -> Message:
    table, season, standings, is_over = ranking.table, ranking.season, ranking.standings, ranking.is_over
    season_name = viewer.say("season {season}", season=season) if season > 1 or is_over else None
    title = lines(
        titled("🏆", Text("Leaderboard"), viewer, None if table.period.is_over else season_name),
        subtitle(table, viewer, None if table.period is Period.ALL else _PERIODS[table.period]),
    )
    arguments = (*table, season) if is_over else table
    buttons = page_buttons(ranking.page, lambda number: TURN_PAGE.on(reader_id, number, *arguments), viewer)
    if not standings and not is_over and table.ladder in (Ladder.ALL, Ladder.DAILY, Ladder.FREE):
        buttons = (PLAY.button(viewer),)
    if standings:
        formula = small(_formula(table, ranking.rules, viewer))
        # A card has a line above the formula, and plain text has a gap.
        sections = lines(*_rows(ranking, reader_id, viewer)), formula if viewer.tiles else f"\n{formula}"
    else:
        sections = _why_empty(ranking, viewer), _unranked(ranking.unranked, viewer)
    return card(Message(divided(title, *sections), buttons, menus=_menus(ranking, viewer)), viewer)


def _period_name(period: Period, season: int) -> Text:
    return Text("This season") if period is Period.ALL and season > 1 else _PERIODS[period]


def _rows(ranking: Ranking, reader_id: UserId, viewer: Viewer) -> list[str]:
    """Draws the page's players, and the reader too if they are on another page."""
    table, standings, own = ranking.table, ranking.standings, ranking.own
    if own is None:
        absence = viewer.say("You are not on this leaderboard.")
        return [*entries(standings, table, reader_id, viewer), small(absence)]
    if any(standing.user_id == reader_id for standing in standings):
        return entries(standings, table, reader_id, viewer)
    *rows, own_row = entries([*standings, own], table, reader_id, viewer)
    is_ahead = ranking.page.number > 1 and own.rank <= standings[0].rank
    return [own_row, "⋯", *rows] if is_ahead else [*rows, "⋯", own_row]


def _menus(ranking: Ranking, viewer: Viewer) -> tuple[Menu, ...]:
    """Makes the menus of games and periods. A season that is over has no periods."""
    period, order, ladder, hard = table = ranking.table
    games = Menu(
        PICK_GAME.on(*table, ranking.season) if ranking.is_over else PICK_GAME.on(*table),
        viewer.say("Game"),
        tuple((game.value, viewer.label(ladder_name(game))) for game in ranking.games[:_MOST_OPTIONS]),
        chosen=(ladder.value,),
    )
    periods = Menu(
        PICK_PERIOD.on(order, ladder, hard),
        viewer.say("Period"),
        tuple((one.value, viewer.label(_period_name(one, ranking.season))) for one in Period),
        chosen=(period.value,),
    )
    return (games,) if ranking.is_over else (games, periods)


def _why_empty(ranking: Ranking, viewer: Viewer) -> str:
    if ranking.is_over:
        return viewer.say("Nobody has a result for this game in that season.")
    if ranking.table.period is not Period.ALL:
        return viewer.say("Nobody has a result in this period.")
    if ranking.season > 1:
        command = code(f"/leaderboard season:{ranking.season - 1}")
        return viewer.say(
            "Nobody is on this leaderboard yet this season. See last season's with {command}.",
            command=command,
        )
    if ranking.table.ladder is Ladder.NYT:
        return viewer.say(
            "No results yet. A moderator can use `/settings track` to have me count the NYT Wordle results "
            "that people post."
        )
    if isinstance(ladder := ranking.table.ladder, SideLadder):
        command = code(f"/wordle length:{ladder.length} variant:{ladder.variant}")
        return viewer.say("No ranked games yet. Be the first, with {command}.", command=command)
    return viewer.say("No ranked games yet. Be the first!")


def _unranked(players: list[UnrankedPlayer], viewer: Viewer) -> str:
    if not players:
        return ""
    names = names_of(((player.user_id, player.name) for player in players), viewer)
    rows = (
        dotted(bold(names[user_id]), viewer.say("{wins}/{games} won", wins=wins, games=games))
        for user_id, _, games, wins in players
    )
    why = viewer.say("To be ranked, play `/daily`, or `/wordle` with no options.")
    return lines(viewer.say("Nobody is ranked yet. These games did not count:"), *rows, small(why))


def _formula(table: Table, rules: Rules, viewer: Viewer) -> str:
    match table.order:
        case Order.RATING:
            return viewer.say(
                "Lower is better. Your rating starts at {par} and moves toward your average guesses as you "
                "play. A loss counts as {loss}.",
                loss=loss_score(rules.turns),
                par=viewer.number(rules.par, 1 if round(rules.par, 1) == rules.par else 2),
            )
        case Order.POINTS:
            return viewer.say("A win earns 1 point, plus 1 for each guess that you had left.")
        case Order.STREAK if table.ladder.one_a_day:
            return viewer.say("Daily streak: days won in a row. A missed day ends it.")
        case Order.STREAK:
            return viewer.say("Win streak: ranked games won in a row, this season.")
