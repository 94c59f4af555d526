"""Draws the recap of a closed day, within one message however many played."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from bot.ui import actions
from bot.ui.answers import announce_answers
from bot.ui.board import all_boards_button, titled
from bot.ui.cards import DONE, LOST, card
from bot.ui.message import File, Message, Pings
from bot.ui.notices import PLAY_DAILY
from bot.ui.styles import score_text, squares
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, code, divided, lines, listed, role_mention, small, user_mention
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from bot.ui.text.widths import name_beside
from db.games.entrants import Finisher
from db.results.leaderboard import Standing
from db.tracking.tracked import DayResult
from engine.board import Puzzle
from engine.ids import RoleId, UserId
from engine.outcome import Outcome
from engine.ranking import Order
from engine.tracking.numbers import puzzle_on

MOST_NAMES = 60  # for each score, before the message's length is considered
_MOST_TRACKED_NAMES = 5  # likewise
_MOST_CHAMPIONS = 3
_MOST_MOVES = 3
_MOST_TILES = 50  # a larger grid is plain squares, which leave room for the names

Names = Mapping[str, Markup]
Player = Finisher | DayResult | Standing


class Recap(NamedTuple):
    day: date
    puzzle: Puzzle | None
    finishers: list[Finisher]  # the best first, and only the earliest of a crowd with one score
    players_by_score: Counter[int]
    streak: int
    leaders: list[Standing]
    ranks_before: dict[UserId, int]  # at the last recap
    champions: list[Standing]
    grids: Sequence[list[tuple[str, ...]]] = ()  # of the first finishers: each guess's marks
    tracked: Sequence[DayResult] = ()  # on the Times' puzzle of that day, the best first
    order: Order = Order.RATING  # of the leaders and champions

    @property
    def best(self) -> Finisher | None:
        """The earliest of those who needed the fewest guesses."""
        return next((finisher for finisher in self.finishers[:1] if finisher.outcome.won), None)

    @property
    def average(self) -> float:
        return (
            sum(score * count for score, count in self.players_by_score.items())
            / self.players_by_score.total()
        )


class _Group(NamedTuple):
    """The players who have one score."""

    outcome: Outcome
    earliest: Sequence[Player]
    size: int


def recap_id(day: date) -> str:
    """The custom id of a recap's Play button, by which a posted recap can be found."""
    return actions.PLAY_DAILY.on(day)


def recap_message(
    recap: Recap, role_id: RoleId | None, blocked: Container[str], viewer: Viewer, picture: File | None = None
) -> Message:
    """Without a picture, the best game's squares take its place."""
    puzzle = recap.puzzle
    groups = _groups(recap.finishers, recap.players_by_score, MOST_NAMES)
    tracked_by_score = Counter(result.outcome.score for result in recap.tracked)
    tracked = _groups(recap.tracked, tracked_by_score, _MOST_TRACKED_NAMES)
    named = [player for group in [*groups, *tracked] for player in group.earliest]
    names = shortened((one.name for one in [*named, *recap.leaders, *recap.champions]), viewer)
    is_only_tracked = bool(tracked) and puzzle is None
    top = lines(
        titled("📅", Text("Recap · {day}", day=recap.day), viewer),
        role_mention(role_id) if role_id else None,
        announce_answers(puzzle, blocked, viewer) if puzzle else None,
    )
    summary = _summary(recap, names, viewer, with_grid=picture is None)
    standings = lines(
        None if is_only_tracked else _streak(recap.streak, viewer),
        *(_move(leader, recap, names, viewer) for leader in _most_telling_moves(recap)),
        _champions(recap, names, viewer),
    )
    buttons = [PLAY_DAILY._replace(custom_id=recap_id(recap.day)).button(viewer)]
    if puzzle and groups:
        buttons.append(all_boards_button(puzzle, viewer))
    frame = Message("", tuple(buttons), file=picture, pings=Pings(roles=(role_id,)) if role_id else None)
    frame = card(frame, viewer, LOST if groups and not recap.best else DONE)

    def naming(most: int) -> Message:
        times = _tracked_section(recap.day, tracked, most, names, viewer)
        if is_only_tracked:
            return frame._replace(text=divided(top, times, standings))
        daily = _results(groups, most, names, viewer) or viewer.say("Nobody played the daily word.")
        return frame._replace(text=divided(top, daily, times, standings, summary))

    if (fullest := naming(MOST_NAMES)).fits:
        return fullest
    return naming(bisect_left(range(1, MOST_NAMES), True, key=lambda most: not naming(most).fits))


def _groups(results: Sequence[Finisher | DayResult], by_score: Counter[int], most: int) -> list[_Group]:
    runs = [list(run) for _, run in groupby(results, lambda result: result.outcome.score)]
    return [_Group(run[0].outcome, run[:most], by_score[run[0].outcome.score]) for run in runs]


def _streak(days: int, viewer: Viewer) -> str:
    return "🔥 " + viewer.count("Server streak: **{count} day**", "Server streak: **{count} days**", days)


def _tracked_section(day: date, groups: list[_Group], most: int, names: Names, viewer: Viewer) -> str | None:
    if not groups:
        return None
    title = viewer.say("NYT Wordle {number}", number=viewer.number(puzzle_on(day)))
    return lines(f"📰 {bold(title)}", _results(groups, most, names, viewer))


def _name(player: Player, names: Names) -> Markup:
    """Discord's activity may have told only their id."""
    return names[player.name] if player.name else user_mention(player.user_id)


def _line_about(player: Player, line: Callable[[Markup], str], names: Names, viewer: Viewer) -> str:
    """With the name cut so that the line does not wrap in a card."""
    name = player.name
    if viewer.tiles is None or not name:
        return line(_name(player, names))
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
        recap.best, lambda name: viewer.say("Best game: {name}", name=bold(name)), names, viewer
    )
    return lines(average, best, *(_squares(recap.grids[0], viewer) if with_grid else ()))


def _squares(grid: list[tuple[str, ...]], viewer: Viewer) -> list[str]:
    if sum(len(marks) for guess in grid for marks in guess) > _MOST_TILES:
        viewer = viewer.without_tiles()
    return [" ".join(squares(marks, viewer) for marks in guess) for guess in grid]


def _results(groups: list[_Group], most: int, names: Names, viewer: Viewer) -> str:
    shown = []
    for group in groups:
        outcome, named = group.outcome, group.earliest[:most]
        players, unnamed = listed(_name(one, names) for one in named), group.size - len(named)
        if not players:
            players = viewer.count("{count} player", "{count} players", group.size)
        elif unnamed > 0:
            players = viewer.count(
                "{names} and {count} more", "{names} and {count} more", unnamed, names=players
            )
        crown = " 👑" if outcome.won and group is groups[0] else ""
        shown.append(f"{code(score_text(outcome))}{crown} {players}")
    return lines(*shown)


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

    return _line_about(leader, line, names, viewer)


def _champions(recap: Recap, names: Names, viewer: Viewer) -> str | None:
    champions = recap.champions
    if not champions:
        return None
    winners = [
        _line_about(standing, lambda name: f"🏆 {bold(name)}", names, viewer)
        for standing in champions[:_MOST_CHAMPIONS]
    ]
    if len(champions) > _MOST_CHAMPIONS:
        winners[-1] = viewer.say("{names} and others", names=Markup(winners[-1]))
    figure: str = viewer.number(champions[0].rating, 2)
    if recap.order is Order.POINTS:
        figure = viewer.count("{count} point", "{count} points", champions[0].totals.points)
    return lines(*winners, small(viewer.say("Champion of the week · {rating}", rating=figure)))
