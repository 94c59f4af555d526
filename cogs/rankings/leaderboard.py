"""Draws a leaderboard: two short lines a player, since a table would wrap on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.actions import Action
from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Message, page_buttons
from bot.ui.notices import PLAY
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, code, divided, dotted, lines, small, user_mention
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from bot.ui.text.widths import name_beside
from cogs.rankings.ladders import ladder_name
from db.results.leaderboard import Standing
from engine.ids import UserId
from engine.outcome import loss_score
from engine.paging import Page
from engine.ranking import IMAGINED_GAMES, Ladder, Order, Period, SideLadder, Table
from engine.rules import Rules

TURN_PAGE = Action("page")

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_ORDERS = {Order.RATING: Text("By rating"), Order.POINTS: Text("By points"), Order.STREAK: Text("By streak")}
_PERIODS = {
    Period.TODAY: Text("today"),
    Period.WEEK: Text("this week"),
    Period.MONTH: Text("this month"),
    Period.ALL: Text("all time"),
}


class Ranking(NamedTuple):
    table: Table
    season: int
    rules: Rules
    page: Page
    standings: list[Standing]
    own: Standing | None
    is_over: bool = False  # its season


def leaderboard_message(ranking: Ranking, reader_id: UserId, viewer: Viewer) -> Message:
    table, season, rules, page, standings, own, is_over = ranking
    title = lines(
        titled(
            "🏆",
            Text("Leaderboard"),
            viewer,
            viewer.say("season {season}", season=season) if season > 1 or is_over else None,
        ),
        subtitle(table, viewer, with_period=not is_over),
    )
    formula = small(_formula(table, rules, viewer))
    if not standings:
        can_play = not is_over and table.ladder in (Ladder.ALL, Ladder.DAILY, Ladder.FREE)
        text = divided(title, _why_empty(ranking, viewer), formula)
        return card(Message(text, (PLAY.button(viewer),) if can_play else ()), viewer)
    if own is None:
        absence = (
            viewer.say("You had no ranked game here.")
            if is_over
            else viewer.say("You have no ranked game here yet.")
        )
        rows = [*entries(standings, table, reader_id, viewer), small(absence)]
    elif any(standing.user_id == reader_id for standing in standings):
        rows = entries(standings, table, reader_id, viewer)
    else:
        *rows, own_row = entries([*standings, own], table, reader_id, viewer)
        is_ahead = page.number > 1 and own.rank <= standings[0].rank
        rows = [own_row, "⋯", *rows] if is_ahead else [*rows, "⋯", own_row]
    arguments = (*table, season) if is_over else table
    buttons = page_buttons(page, lambda number: TURN_PAGE.on(reader_id, number, *arguments), viewer)
    # A card has a line above the formula, and plain text has a gap.
    footnote = formula if viewer.tiles else f"\n{formula}"
    return card(Message(divided(title, lines(*rows), footnote), buttons), viewer)


def subtitle(table: Table, viewer: Viewer, *, with_period: bool) -> str:
    parts = (
        _ORDERS[table.order],
        _PERIODS[table.period] if with_period else None,
        ladder_name(table.ladder),
        Text("hard mode") if table.hard else None,
    )
    return small(dotted(*(viewer.show(part) for part in parts if part)))


def entries(
    standings: Sequence[Standing], table: Table, reader_id: UserId | None, viewer: Viewer
) -> list[str]:
    names = [standing.name for standing in standings if standing.name]
    return [_entry(one, names, table, viewer, is_reader=one.user_id == reader_id) for one in standings]


def _why_empty(ranking: Ranking, viewer: Viewer) -> str:
    if ranking.is_over:
        return viewer.say("That season had no such games.")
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


def _entry(standing: Standing, names: list[str], table: Table, viewer: Viewer, *, is_reader: bool) -> str:
    totals, number = standing.totals, code(f"#{standing.rank}")

    def headline(place: str, name: Markup) -> str:
        line = f"{place} {dotted(bold(name), figure(standing, table, viewer))}"
        return f"{line} 👈" if is_reader else line

    average = viewer.say("avg {average}", average=viewer.number(totals.average, 2))
    # A player who is known only from a mention has no name yet, but Discord can draw one.
    mention = None if standing.name else user_mention(standing.user_id)
    if viewer.tiles:  # a card, which is narrower
        place = MEDALS.get(standing.rank, number)
        name = mention or name_beside(headline(place, Markup()), standing.name, names, viewer)
        won = viewer.say("{wins}/{games} won", wins=totals.wins, games=totals.games)
        return lines(headline(place, name), small(dotted(won, average)))
    games = viewer.count("{count} game", "{count} games", totals.games)
    won = viewer.say("{percent} won", percent=viewer.percent(totals.win_rate))
    return lines(
        headline(number, mention or shortened(names, viewer)[standing.name]),
        small(dotted(games, won, average)),
    )


def figure(standing: Standing, table: Table, viewer: Viewer) -> Markup:
    match table.order:
        case Order.RATING:
            return viewer.number(standing.rating, 2)
        case Order.POINTS:
            return viewer.count("{count} pt", "{count} pts", standing.totals.points)
        case Order.STREAK if table.ladder.one_a_day:
            return viewer.count("{count} day", "{count} days", standing.streak)
        case Order.STREAK:
            return viewer.count("{count} in a row", "{count} in a row", standing.streak)
