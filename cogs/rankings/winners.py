"""Draws the announcement of a season's winners."""

from collections.abc import Sequence

from bot.ui.board import titled
from bot.ui.cards import card
from bot.ui.message import Message
from bot.ui.notices import PLAY
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import code, divided, lines, small
from bot.ui.text.viewer import Viewer
from cogs.rankings.leaderboard import MEDALS, Ranking, entries, subtitle

_MOST_NAMED = 5  # on one ladder, where many tie


def winners_message(season: int, rankings: Sequence[Ranking], viewer: Viewer) -> Message:
    """`rankings` holds the first page of each ladder that is announced."""
    title = titled("🏆", Text("Winners of season {season}", season=season), viewer)
    footnote = lines(
        viewer.say("Season {season} has begun.", season=season + 1),
        small(viewer.say("All places: {command}", command=code(f"/leaderboard season:{season}"))),
    )
    podiums = [_podium(ranking, viewer) for ranking in rankings]
    return card(Message(divided(title, *podiums, footnote), (PLAY.button(viewer),)), viewer)


def _podium(ranking: Ranking, viewer: Viewer) -> str:
    placed = [standing for standing in ranking.standings if standing.rank in MEDALS]
    return lines(
        subtitle(ranking.table, viewer, with_period=False),
        *entries(placed[:_MOST_NAMED], ranking.table, None, viewer),
        small(viewer.say("Others are tied with them.")) if len(placed) > _MOST_NAMED else None,
    )
