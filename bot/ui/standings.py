"""Draws places on a leaderboard: two short lines a player, since a table would wrap on a phone."""

from collections.abc import Sequence
from datetime import date

from bot.ui.actions import Action
from bot.ui.message import Button
from bot.ui.results import PUZZLE_NAMES
from bot.ui.rule_names import rules_name
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, code, dotted, lines, small, user_mention
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from bot.ui.text.widths import name_beside
from engine.ids import UserId
from engine.ranking import AnyLadder, Ladder, Order, SideLadder, Standing, Table
from engine.rules import STANDARD_RULES, Rules
from engine.variants import VARIANTS

SHOW_LEADERBOARD = Action("leaderboard")
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_MOST_ON_A_PODIUM = 10  # where many tie
_LADDER_NAMES = {Ladder.ALL: Text("Guildle games"), Ladder.FREE: Text("/wordle games"), **PUZZLE_NAMES}
_ORDERS = {Order.RATING: Text("by rating"), Order.POINTS: Text("by points"), Order.STREAK: Text("by streak")}


def leaderboard_button(post: str, viewer: Viewer) -> Button:
    """Draws the Leaderboard button. `post` marks its message, so that the bot can find that again."""
    return Button(viewer.say("Leaderboard"), SHOW_LEADERBOARD.on(post))


def ladder_name(ladder: AnyLadder) -> Text:
    if isinstance(ladder, SideLadder):
        rules = Rules(STANDARD_RULES.language, ladder.length, VARIANTS[ladder.variant])
        return rules_name(rules)
    return _LADDER_NAMES[ladder]


def month_name(month: date, viewer: Viewer) -> Markup:
    return viewer.say("{month} {year}", month=viewer.month(month), year=str(month.year))


def subtitle(table: Table, viewer: Viewer, period: Text | None = None) -> str:
    parts = (
        ladder_name(table.ladder),
        period,
        _ORDERS[table.order],
        Text("hard mode") if table.hard else None,
    )
    return small(dotted(*(viewer.show(part) for part in parts if part)))


def podium(table: Table, standings: Sequence[Standing], viewer: Viewer) -> str:
    """Draws the players who have a medal, under the name of their game."""
    unnamed = len(standings) - _MOST_ON_A_PODIUM
    tied = viewer.count("{count} more player is tied.", "{count} more players are tied.", unnamed)
    return lines(
        subtitle(table, viewer),
        *entries(standings[:_MOST_ON_A_PODIUM], table, None, viewer),
        small(tied) if unnamed > 0 else None,
    )


def entries(
    standings: Sequence[Standing], table: Table, reader_id: UserId | None, viewer: Viewer
) -> list[str]:
    names = [standing.name for standing in standings if standing.name]
    return [_entry(one, names, table, viewer, is_reader=one.user_id == reader_id) for one in standings]


def figure(standing: Standing, table: Table, viewer: Viewer) -> Markup:
    """The rating, points or streak by which the table ranks a player."""
    count = int(standing.figure)
    match table.order:
        case Order.RATING:
            return viewer.number(standing.figure, 2)
        case Order.POINTS:
            return viewer.count("{count} pt", "{count} pts", count)
        case Order.STREAK if table.ladder.one_a_day:
            return viewer.count("{count} day", "{count} days", count)
        case Order.STREAK:
            return viewer.count("{count} in a row", "{count} in a row", count)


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
