"""Draws the recap of a closed day, within one message however many played."""

from collections.abc import Container, Mapping
from datetime import date
from itertools import groupby
from typing import NamedTuple

from bot.render import actions
from bot.render.answers import announce_answers
from bot.render.board import all_boards_button, titled
from bot.render.message import Message, Pings
from bot.render.notices import PLAY_DAILY
from bot.render.styles import score_text
from bot.text.catalogue import Text
from bot.text.markup import Markup, bold, code, fits, lines, listed, role_mention
from bot.text.names import shortened
from bot.text.viewer import Viewer
from db.entrants import Finisher
from db.leaderboard import Standing
from engine.board import Puzzle
from engine.ids import RoleId, UserId

_MOST_NAMES = 60  # for each score, before the message's length is considered
_MOST_CHAMPIONS = 3

Names = Mapping[str, Markup]


class Recap(NamedTuple):
    day: date
    puzzle: Puzzle | None
    finishers: list[Finisher]  # the best first
    streak: int
    leaders: list[Standing]
    ranks_before: dict[UserId, int]  # at the last recap
    champions: list[Standing]


def recap_id(day: date) -> str:
    """The custom id of a recap's Play button, by which a posted recap can be found."""
    return actions.PLAY_DAILY.on(day)


def recap_message(recap: Recap, role_id: RoleId | None, blocked: Container[str], viewer: Viewer) -> Message:
    puzzle = recap.puzzle
    groups = [list(run) for _, run in groupby(recap.finishers, lambda finisher: finisher.outcome.score)]
    named: list[Finisher | Standing] = [one for group in groups for one in group[:_MOST_NAMES]]
    names = shortened((one.name for one in [*named, *recap.leaders, *recap.champions]), viewer)
    title = titled("📅", Text("Recap · {day}", day=recap.day), viewer)
    top = lines(
        f"{title} {role_mention(role_id)}" if role_id else title,
        announce_answers(puzzle, blocked, viewer) if puzzle else None,
    )
    bottom = lines(
        "🔥 "
        + viewer.count("Server streak: **{count} day**", "Server streak: **{count} days**", recap.streak),
        *(_move(leader, recap.ranks_before.get(leader.user_id), names, viewer) for leader in recap.leaders),
        _champions(recap.champions, names, viewer),
    )
    texts = (
        lines(top, *_results(groups, most, names, viewer), bottom) for most in range(_MOST_NAMES, -1, -1)
    )
    buttons = [PLAY_DAILY._replace(custom_id=recap_id(recap.day)).button(viewer)]
    if puzzle and groups:
        buttons.append(all_boards_button(puzzle, viewer))
    return Message(
        next(filter(fits, texts)), tuple(buttons), pings=Pings(roles=(role_id,)) if role_id else None
    )


def _results(groups: list[list[Finisher]], most: int, names: Names, viewer: Viewer) -> list[str]:
    shown = []
    for group in groups:
        outcome, unnamed = group[0].outcome, len(group) - most
        players = listed(names[finisher.name] for finisher in group[:most])
        if not players:
            players = viewer.count("{count} player", "{count} players", len(group))
        elif unnamed > 0:
            players = viewer.count(
                "{names} and {count} more", "{names} and {count} more", unnamed, names=players
            )
        crown = " 👑" if outcome.won and group is groups[0] else ""
        shown.append(f"{code(score_text(outcome))}{crown} {players}")
    return shown or [viewer.say("Nobody played the daily word.")]


def _move(leader: Standing, rank_before: int | None, names: Names, viewer: Viewer) -> str | None:
    name, rank = names[leader.name], leader.rank
    if rank_before is None:
        return "📈 " + viewer.say("{name} enters at #{rank}", name=name, rank=rank)
    if rank == rank_before:
        return None
    return f"{'📈' if rank < rank_before else '📉'} {name} #{rank_before} → #{rank}"


def _champions(champions: list[Standing], names: Names, viewer: Viewer) -> str | None:
    if not champions:
        return None
    winners = listed(bold(names[standing.name]) for standing in champions[:_MOST_CHAMPIONS])
    if len(champions) > _MOST_CHAMPIONS:
        winners = viewer.say("{names} and others", names=winners)
    rating = viewer.number(champions[0].rating, 2)
    return "🏆 " + viewer.say("Champion of the week: {names} · rating {rating}", names=winners, rating=rating)
