"""Draws a day's results at one puzzle. It is given no word and no guess, so it can spoil none."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from bot.ui.message import Message
from bot.ui.pictures.design import FILLS, mark_looks
from bot.ui.styles import score_text, squares
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import Markup, bold, code, dotted, lines, listed, small, user_mention
from bot.ui.text.names import shortened
from bot.ui.text.viewer import Viewer
from bot.ui.text.widths import name_beside
from engine.ids import UserId
from engine.milestones import Feat, Milestone
from engine.preferences import Style
from engine.puzzle_day import Finisher, PuzzleDay
from engine.ranking import Ladder
from engine.tracking.numbers import puzzle_on

PUZZLE_NAMES = {Ladder.DAILY: Text("Daily word"), Ladder.NYT: Text("NYT Wordle")}
PUZZLE_ICONS = {Ladder.DAILY: "🧩", Ladder.NYT: "📰"}
MOST_NAMES = 40  # at each puzzle

Names = dict[UserId, Markup]


def fullest_card(text: Callable[[int], str], state: str, viewer: Viewer) -> Message:
    """Draws a post with as many names as fit. A card has twice the room of a plain message.

    `text` is given how many players it may name at each puzzle.
    """
    accent = FILLS[mark_looks(viewer.style is Style.CONTRAST)[state]]
    cards = (Message(text(most_names), accent=accent) for most_names in (MOST_NAMES, 20, 10, 0))
    return next(card for card in cards if card.fits)


def names_of(players: Iterable[tuple[UserId, str]], viewer: Viewer) -> Names:
    """Shortens the players' names for one message. Discord draws those whose names are not known yet."""
    names = dict(players)
    short = shortened(filter(None, names.values()), viewer)
    return {user_id: short[name] if name else user_mention(user_id) for user_id, name in names.items()}


def puzzle_title(puzzle: PuzzleDay, viewer: Viewer) -> Markup:
    if puzzle.ladder is Ladder.NYT:
        return viewer.say("NYT Wordle {number}", number=puzzle_on(puzzle.day))
    return viewer.show(PUZZLE_NAMES[puzzle.ladder])


def heading(puzzle: PuzzleDay, viewer: Viewer) -> str:
    players = viewer.count("{count} player", "{count} players", len(puzzle.finishers))
    average = viewer.say("average {average}", average=viewer.number(puzzle.average, 2))
    return lines(
        f"{PUZZLE_ICONS[puzzle.ladder]} {bold(puzzle_title(puzzle, viewer))}", small(dotted(players, average))
    )


def scores(puzzle: PuzzleDay, most_names: int, viewer: Viewer) -> str:
    """Draws a line for each score, which names the best players and counts the rest."""
    names = names_of(((one.user_id, one.name) for one in puzzle.finishers[:most_names]), viewer)
    shown: list[str] = []
    for score, group in groupby(puzzle.finishers, lambda one: score_text(one.outcome)):
        alike = list(group)
        crown = " 👑" if alike[0] is puzzle.best else ""
        named = [names[one.user_id] for one in alike if one.user_id in names]
        shown.append(f"{code(score)}{crown} {some_of(named, len(alike), viewer)}")
    return lines(*shown)


def some_of(names: Sequence[Markup], players: int, viewer: Viewer) -> Markup:
    """Lists the names, and counts those of the players who are not among them."""
    if not names:
        return viewer.count("{count} player", "{count} players", players)
    if unnamed := players - len(names):
        return viewer.count(
            "{names} and {count} more", "{names} and {count} more", unnamed, names=listed(names)
        )
    return listed(names)


def best_game(best: Finisher | None, viewer: Viewer, *, with_grid: bool = True) -> str | None:
    """Names the best game if its squares are known. Without them, the crown says all there is to say."""
    if best is None or not best.grid:
        return None
    rest_of_line = viewer.say("Best game: {name}", name="")
    name = (
        name_beside(rest_of_line, best.name, [best.name], viewer) if best.name else user_mention(best.user_id)
    )
    grid = [squares(marks, viewer) for marks in best.grid if with_grid]
    return lines(viewer.say("Best game: {name}", name=bold(name)), *grid)


def server_streak(puzzle: PuzzleDay, viewer: Viewer) -> str | None:
    streak = viewer.count("Server streak: **{count} day**", "Server streak: **{count} days**", puzzle.streak)
    return f"🔥 {streak}" if puzzle.streak else None


def milestone_name(milestone: Milestone, viewer: Viewer) -> str:
    number = milestone.number
    match milestone.feat:
        case Feat.HOLE_IN_ONE:
            times = f" ×{viewer.number(number)}" if number > 1 else ""
            return f"🎯 {viewer.say('Hole in one')}{times}"
        case Feat.STREAK:
            return "⚡ " + viewer.count("{count}-day streak", "{count}-day streak", number)
        case Feat.GAMES:
            return "🎖️ " + viewer.count("{count} game played", "{count} games played", number)
