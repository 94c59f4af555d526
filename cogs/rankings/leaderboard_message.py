"""Draws a page of a leaderboard."""

from typing import NamedTuple

from bot.ui.actions import Action
from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Menu, Message, page_buttons
from bot.ui.notices import PLAY
from bot.ui.standings import entries, ladder_name, subtitle
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import code, divided, lines, small
from bot.ui.text.viewer import Viewer
from engine.ids import UserId
from engine.outcome import loss_score
from engine.paging import Page
from engine.ranking import IMAGINED_GAMES, AnyLadder, Ladder, Order, Period, SideLadder, Standing, Table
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


def leaderboard_message(ranking: Ranking, reader_id: UserId, viewer: Viewer) -> Message:
    table, season, rules, page, standings, _, _, is_over = ranking
    season_name = viewer.say("season {season}", season=season) if season > 1 or is_over else None
    title = lines(
        titled("🏆", Text("Leaderboard"), viewer, None if table.period.is_over else season_name),
        subtitle(table, viewer, None if is_over else _PERIODS[table.period]),
    )
    arguments = (*table, season) if is_over else table
    buttons = page_buttons(page, lambda number: TURN_PAGE.on(reader_id, number, *arguments), viewer)
    if not standings and not is_over and table.ladder in (Ladder.ALL, Ladder.DAILY, Ladder.FREE):
        buttons = (PLAY.button(viewer),)
    body = lines(*_rows(ranking, reader_id, viewer)) if standings else _why_empty(ranking, viewer)
    formula = small(_formula(table, rules, viewer))
    # A card has a line above the formula, and plain text has a gap.
    text = divided(title, body, formula if viewer.tiles else f"\n{formula}")
    return card(Message(text, buttons, menus=_menus(ranking, viewer)), viewer)


def _rows(ranking: Ranking, reader_id: UserId, viewer: Viewer) -> list[str]:
    """The page's players, and the reader too if they are on another page."""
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
    """A menu of games and, unless the season is over and so shown whole, one of periods."""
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
        tuple((one.value, viewer.label(name)) for one, name in _PERIODS.items()),
        chosen=(period.value,),
    )
    return (games,) if ranking.is_over else (games, periods)


def _why_empty(ranking: Ranking, viewer: Viewer) -> str:
    if ranking.is_over:
        return viewer.say("That season had no such games.")
    if ranking.table.period is not Period.ALL:
        return viewer.say("Nobody has a result in this period.")
    if ranking.table.ladder is Ladder.NYT:
        return viewer.say(
            "No results yet. They count when pasted in a channel chosen with `/settings track`."
        )
    if isinstance(ladder := ranking.table.ladder, SideLadder):
        command = code(f"/wordle length:{ladder.length} variant:{ladder.variant}")
        return viewer.say("No ranked games yet. Be the first, with {command}.", command=command)
    return viewer.say("No ranked games yet. Be the first!")


def _formula(table: Table, rules: Rules, viewer: Viewer) -> str:
    loss = loss_score(rules.turns)
    match table.order:
        case Order.RATING:
            return viewer.say(
                "Rating: average guesses (a loss is {loss}), with {games} imagined games of {par} mixed in. "
                "Lower is better.",
                loss=loss,
                games=IMAGINED_GAMES,
                par=viewer.number(rules.par, 1 if round(rules.par, 1) == rules.par else 2),
            )
        case Order.POINTS:
            return viewer.say("Points: {loss} minus the guesses for each win, 0 for a loss.", loss=loss)
        case Order.STREAK if table.ladder.one_a_day:
            return viewer.say("Daily streak: days won in a row. A missed day ends it.")
        case Order.STREAK:
            return viewer.say("Win streak: ranked games won in a row, this season.")
