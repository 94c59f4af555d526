"""Draws a leaderboard: two short lines a player, since a table would wrap on a phone."""

from typing import NamedTuple

from bot.render.actions import Action
from bot.render.board import titled
from bot.render.message import Message, page_buttons
from bot.render.notices import PLAY
from bot.text.catalogue import Text
from bot.text.markup import Markup, bold, code, dotted, lines, small
from bot.text.names import shortened
from bot.text.viewer import Viewer
from db.leaderboard import Standing
from engine.ids import UserId
from engine.outcome import loss_score
from engine.paging import Page
from engine.ranking import IMAGINED_GAMES, Ladder, Order, Period, Table
from engine.variant import Variant

TURN_PAGE = Action("page")

_ORDERS = {Order.RATING: Text("By rating"), Order.POINTS: Text("By points"), Order.STREAK: Text("By streak")}
_PERIODS = {
    Period.TODAY: Text("today"),
    Period.WEEK: Text("this week"),
    Period.MONTH: Text("this month"),
    Period.ALL: Text("all time"),
}
_LADDERS = {Ladder.DAILY: Text("daily games"), Ladder.FREE: Text("free games")}


class Ranking(NamedTuple):
    table: Table
    season: int
    variant: Variant
    page: Page
    standings: list[Standing]
    own: Standing | None


def leaderboard_message(ranking: Ranking, reader_id: UserId, viewer: Viewer) -> Message:
    table, season, variant, page, standings, own = ranking
    scope_parts = (_ORDERS[table.order], _PERIODS[table.period], _LADDERS.get(table.ladder))
    title = lines(
        titled(
            "🏆",
            Text("Leaderboard"),
            viewer,
            viewer.say("season {season}", season=season) if season > 1 else None,
        ),
        small(dotted(*(viewer.show(part) for part in scope_parts if part))),
    )
    formula = small(_formula(table, variant, viewer))
    if not standings:
        return Message(
            lines(title, viewer.say("No ranked games yet. Be the first!"), formula), (PLAY.button(viewer),)
        )
    names = shortened((standing.name for standing in [*standings, own] if standing), viewer)

    def entry(standing: Standing) -> str:
        return _entry(standing, names[standing.name], table, viewer, is_reader=standing.user_id == reader_id)

    entries = list(map(entry, standings))
    if own is None:
        entries.append(small(viewer.say("You have no ranked game here yet.")))
    elif all(standing.user_id != reader_id for standing in standings):
        is_ahead = page.number > 1 and own.rank <= standings[0].rank
        entries = [entry(own), "⋯", *entries] if is_ahead else [*entries, "⋯", entry(own)]
    buttons = page_buttons(page, lambda number: TURN_PAGE.on(reader_id, number, *table), viewer)
    return Message(f"{lines(title, *entries)}\n\n{formula}", buttons)


def _formula(table: Table, variant: Variant, viewer: Viewer) -> str:
    loss = loss_score(variant.turns)
    match table.order:
        case Order.RATING:
            return viewer.say(
                "Rating: average guesses (a loss is {loss}), with {games} imagined games of {par} mixed in. "
                "Lower is better.",
                loss=loss,
                games=IMAGINED_GAMES,
                par=viewer.number(variant.par, 1 if round(variant.par, 1) == variant.par else 2),
            )
        case Order.POINTS:
            return viewer.say("Points: {loss} minus the guesses for each win, 0 for a loss.", loss=loss)
        case Order.STREAK if table.ladder.one_a_day:
            return viewer.say("Daily streak: days won in a row. A missed day ends it.")
        case Order.STREAK:
            return viewer.say("Win streak: ranked games won in a row, this season.")


def _entry(standing: Standing, name: Markup, table: Table, viewer: Viewer, *, is_reader: bool) -> str:
    totals = standing.totals
    headline = f"{code(f'#{standing.rank}')} {dotted(bold(name), _figure(standing, table, viewer))}"
    details = dotted(
        viewer.count("{count} game", "{count} games", totals.games),
        viewer.say("{percent} won", percent=viewer.percent(totals.win_rate)),
        viewer.say("avg {average}", average=viewer.number(totals.average, 2)),
    )
    return lines(f"{headline} 👈" if is_reader else headline, small(details))


def _figure(standing: Standing, table: Table, viewer: Viewer) -> str:
    match table.order:
        case Order.RATING:
            return viewer.number(standing.rating, 2)
        case Order.POINTS:
            return viewer.count("{count} pt", "{count} pts", standing.totals.points)
        case Order.STREAK if table.ladder.one_a_day:
            return viewer.count("{count} day", "{count} days", standing.streak)
        case Order.STREAK:
            return viewer.count("{count} in a row", "{count} in a row", standing.streak)
