"""Draws the recap of a closed day, within one message however many played."""

from collections.abc import Callable, Container, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from bot.render import actions
from bot.render.answers import announce_answers
from bot.render.board import all_boards_button, titled
from bot.render.cards import DONE, LOST, card
from bot.render.message import File, Message, Pings
from bot.render.notices import PLAY_DAILY
from bot.render.styles import score_text, squares
from bot.text.catalogue import Text
from bot.text.markup import Markup, bold, code, divided, lines, listed, role_mention, small
from bot.text.names import shortened
from bot.text.viewer import Viewer
from bot.text.widths import name_beside
from db.entrants import Finisher
from db.leaderboard import Standing
from engine.board import Puzzle
from engine.ids import RoleId, UserId

_MOST_NAMES = 60  # for each score, before the message's length is considered
_MOST_CHAMPIONS = 3
_MOST_MOVES = 3
_MOST_TILES = 50  # a larger grid is plain squares, which leave room for the names

Names = Mapping[str, Markup]


class Recap(NamedTuple):
    day: date
    puzzle: Puzzle | None
    finishers: list[Finisher]  # the best first
    streak: int
    leaders: list[Standing]
    ranks_before: dict[UserId, int]  # at the last recap
    champions: list[Standing]
    grids: Sequence[list[tuple[str, ...]]] = ()  # of the first finishers: each guess's marks

    @property
    def best(self) -> Finisher | None:
        """The earliest of those who needed the fewest guesses."""
        return next((finisher for finisher in self.finishers[:1] if finisher.outcome.won), None)

    @property
    def average(self) -> float:
        return sum(finisher.outcome.score for finisher in self.finishers) / len(self.finishers)


def recap_id(day: date) -> str:
    """The custom id of a recap's Play button, by which a posted recap can be found."""
    return actions.PLAY_DAILY.on(day)


def recap_message(
    recap: Recap, role_id: RoleId | None, blocked: Container[str], viewer: Viewer, picture: File | None = None
) -> Message:
    """Without a picture, the best game's squares take its place."""
    puzzle = recap.puzzle
    groups = [list(run) for _, run in groupby(recap.finishers, lambda finisher: finisher.outcome.score)]
    named: list[Finisher | Standing] = [one for group in groups for one in group[:_MOST_NAMES]]
    names = shortened((one.name for one in [*named, *recap.leaders, *recap.champions]), viewer)
    top = lines(
        titled("📅", Text("Recap · {day}", day=recap.day), viewer),
        role_mention(role_id) if role_id else None,
        announce_answers(puzzle, blocked, viewer) if puzzle else None,
    )
    summary = _summary(recap, names, viewer, with_grid=picture is None)
    standings = lines(
        "🔥 "
        + viewer.count("Server streak: **{count} day**", "Server streak: **{count} days**", recap.streak),
        *(_move(leader, recap, names, viewer) for leader in _most_telling_moves(recap)),
        _champions(recap.champions, names, viewer),
    )
    buttons = [PLAY_DAILY._replace(custom_id=recap_id(recap.day)).button(viewer)]
    if puzzle and groups:
        buttons.append(all_boards_button(puzzle, viewer))
    frame = Message("", tuple(buttons), file=picture, pings=Pings(roles=(role_id,)) if role_id else None)
    frame = card(frame, viewer, LOST if groups and not recap.best else DONE)
    fullest_first = (
        frame._replace(text=divided(top, lines(*_results(groups, most, names, viewer)), standings, summary))
        for most in range(_MOST_NAMES, -1, -1)
    )
    return next(message for message in fullest_first if message.fits)


def _line_about(name: str, line: Callable[[Markup], str], names: Names, viewer: Viewer) -> str:
    """With the name cut so that the line does not wrap in a card."""
    if viewer.tiles is None:
        return line(names[name])
    # Only a name that begins alike could be mistaken for it.
    alike = [other for other in names if other[:1] == name[:1]]
    return line(name_beside(line(Markup()), name, alike, viewer))


def _summary(recap: Recap, names: Names, viewer: Viewer, *, with_grid: bool) -> str | None:
    if not recap.finishers:
        return None
    average = viewer.say("Group average **{average}**", average=viewer.number(recap.average, 2))
    if recap.best is None:
        return average
    best = _line_about(
        recap.best.name, lambda name: viewer.say("Best game: {name}", name=bold(name)), names, viewer
    )
    return lines(average, best, *(_squares(recap.grids[0], viewer) if with_grid else ()))


def _squares(grid: list[tuple[str, ...]], viewer: Viewer) -> list[str]:
    if sum(len(marks) for guess in grid for marks in guess) > _MOST_TILES:
        viewer = viewer.without_tiles()
    return [" ".join(squares(marks, viewer) for marks in guess) for guess in grid]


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


def _most_telling_moves(recap: Recap) -> list[Standing]:
    """A new leader, and then the longest moves, a climb before a fall. They are given in order of rank."""
    outside = len(recap.leaders) + 1

    def weight(leader: Standing) -> tuple[bool, int, int]:
        climbed = recap.ranks_before.get(leader.user_id, outside) - leader.rank
        return leader.rank == 1, abs(climbed), climbed

    moved = [leader for leader in recap.leaders if recap.ranks_before.get(leader.user_id) != leader.rank]
    return sorted(sorted(moved, key=weight, reverse=True)[:_MOST_MOVES], key=lambda leader: leader.rank)


def _move(leader: Standing, recap: Recap, names: Names, viewer: Viewer) -> str:
    rank, rank_before = leader.rank, recap.ranks_before.get(leader.user_id)

    def line(name: Markup) -> str:
        if rank_before is None:
            return "📈 " + viewer.say("{name} enters at #{rank}", name=name, rank=rank)
        return f"{'📈' if rank < rank_before else '📉'} {name} #{rank_before} → #{rank}"

    return _line_about(leader.name, line, names, viewer)


def _champions(champions: list[Standing], names: Names, viewer: Viewer) -> str | None:
    if not champions:
        return None
    winners = [
        _line_about(standing.name, lambda name: f"🏆 {bold(name)}", names, viewer)
        for standing in champions[:_MOST_CHAMPIONS]
    ]
    if len(champions) > _MOST_CHAMPIONS:
        winners[-1] = viewer.say("{names} and others", names=Markup(winners[-1]))
    rating = viewer.number(champions[0].rating, 2)
    return lines(*winners, small(viewer.say("Champion of the week · {rating}", rating=rating)))
