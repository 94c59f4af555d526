"""Draws the part of a player's statistics that is about other lengths and variants."""

from collections.abc import Sequence

from bot.ui.text.markup import lines, small
from bot.ui.text.viewer import Viewer
from cogs.rankings.ladders import ladder_name
from db.results.results import SideTally

_MOST_NAMED = 6


def other_games(tallies: Sequence[SideTally], viewer: Viewer) -> str | None:
    if not tallies:
        return None
    named = [
        viewer.say("{game}: **{wins}/{games}** won", game=ladder_name(ladder), wins=wins, games=games)
        for ladder, games, wins in tallies[:_MOST_NAMED]
    ]
    rest = sum(tally.games for tally in tallies[_MOST_NAMED:])
    more = viewer.count("And {count} more game", "And {count} more games", rest)
    return lines("🎲 " + viewer.say("**Other games**"), *named, small(more) if rest else None)
