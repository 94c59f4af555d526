"""Draws the recap of a closed day."""

from collections.abc import Container, Sequence

from bot.ui import results
from bot.ui.answers import announce_answers
from bot.ui.board import all_boards_button, titled
from bot.ui.cards import DONE
from bot.ui.message import File, Message, Pings
from bot.ui.notices import PLAY_DAILY
from bot.ui.standings import figure, ladder_name, leaderboard_button, month_name
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, divided, dotted, lines, role_mention, small
from bot.ui.text.viewer import Viewer
from cogs.recap.gathering import Ranked, Recap
from engine.ids import RoleId, UserId
from engine.puzzle_day import PuzzleDay
from engine.ranking import Ladder, Period, Standing

_MOST_MOVES = 3


def recap_message(
    recap: Recap, role_id: RoleId | None, blocked: Container[str], viewer: Viewer, picture: File | None = None
) -> Message:
    """Draws the recap. The picture is of the busier puzzle, and replaces the squares of its best game."""
    title = titled("📅", Text("Recap · {day}", day=recap.day), viewer)
    top = lines(title, role_mention(role_id) if role_id else None)

    def card(pictured: PuzzleDay | None) -> Message:
        def text(most_names: int) -> str:
            sections = (
                _section(recap, puzzle, most_names, blocked, viewer, with_grid=puzzle is not pictured)
                for puzzle in recap.puzzles
            )
            champions = _champions(recap.champions, most_names, viewer)
            honours = lines(champions, _title_holders(recap, most_names, viewer), _moves(recap, viewer))
            return divided(top, *sections, honours)

        return results.fullest_card(text, DONE, viewer)

    in_words = card(None)
    message = card(recap.puzzles[0])._replace(file=picture, in_words=in_words) if picture else in_words
    buttons = [leaderboard_button(f"recap-{recap.day}", viewer)]
    if recap.daily and any(puzzle.ladder is Ladder.DAILY for puzzle in recap.puzzles):
        buttons = [PLAY_DAILY.button(viewer), all_boards_button(recap.daily, viewer), *buttons]
    return message._replace(buttons=tuple(buttons), pings=Pings(roles=(role_id,)) if role_id else None)


def _section(
    recap: Recap,
    puzzle: PuzzleDay,
    most_names: int,
    blocked: Container[str],
    viewer: Viewer,
    *,
    with_grid: bool,
) -> str:
    own_puzzle = recap.daily if puzzle.ladder is Ladder.DAILY else None
    milestones = []
    for milestone, players in recap.milestones[puzzle.ladder].items():
        names = _some([(player.user_id, player.name) for player in players], most_names, viewer)
        milestones.append(f"{results.milestone_name(milestone, viewer)}: {names}")
    return lines(
        results.heading(puzzle, viewer),
        announce_answers(own_puzzle, blocked, viewer) if own_puzzle else None,
        results.scores(puzzle, most_names, viewer),
        results.best_game(puzzle.best, viewer, with_grid=with_grid),
        results.server_streak(puzzle, viewer),
        *milestones,
    )


def _some(players: Sequence[tuple[UserId, str]], most_names: int, viewer: Viewer) -> Markup:
    names = results.names_of(players[:most_names], viewer)
    return results.some_of(list(names.values()), len(players), viewer)


def _champions(champions: Ranked | None, most_names: int, viewer: Viewer) -> str | None:
    if champions is None:
        return None
    table, standings = champions
    names = bold(_some([(one.user_id, one.name) for one in standings], most_names, viewer))
    return lines(
        "🏅 "
        + viewer.count(
            "Champion of the week: {names}", "Champions of the week: {names}", len(standings), names=names
        ),
        small(dotted(viewer.show(ladder_name(table.ladder)), figure(standings[0], table, viewer))),
    )


def _title_holders(recap: Recap, most_names: int, viewer: Viewer) -> str | None:
    if not recap.title_holders:
        return None
    return "🏆 " + viewer.count(
        "Champion of {month}: {names}",
        "Champions of {month}: {names}",
        len(recap.title_holders),
        month=month_name(Period.LAST_MONTH.start(recap.day), viewer),
        names=bold(_some(recap.title_holders, most_names, viewer)),
    )


def _moves(recap: Recap, viewer: Viewer) -> str | None:
    """Tells of a new leader, and then of the longest moves in the top ten, a climb before a fall."""
    (table, leaders), before = recap.leaders, recap.ranks_before

    def weight(leader: Standing) -> tuple[bool, int, int]:
        climbed = before.get(leader.user_id, len(leaders) + 1) - leader.rank
        return leader.rank == 1, abs(climbed), climbed

    moved = [leader for leader in leaders if before.get(leader.user_id) != leader.rank]
    told = sorted(sorted(moved, key=weight, reverse=True)[:_MOST_MOVES], key=lambda leader: leader.rank)
    if not told:
        return None
    names = results.names_of(((leader.user_id, leader.name) for leader in told), viewer)
    return lines(
        *(_move(names[one.user_id], before.get(one.user_id), one.rank, viewer) for one in told),
        small(viewer.say("Those ranks are for {game}.", game=ladder_name(table.ladder))),
    )


def _move(name: Markup, rank_before: int | None, rank: int, viewer: Viewer) -> str:
    if rank_before is None:
        return "📈 " + viewer.say("{name} is now #{rank}", name=name, rank=rank)
    return f"{'📈' if rank < rank_before else '📉'} {name} #{rank_before} → #{rank}"
