"""Draws a game's rows, and what they have revealed."""

from collections.abc import Sequence

from bot.render import styles
from bot.text.markup import Markup, code, lines, listed
from bot.text.tiles import EMPTY, UNTRIED, TileSet
from bot.text.viewer import Viewer
from engine.clues import Clues
from engine.game import Game
from engine.preferences import Style
from engine.scoring import ABSENT, MISPLACED, PLACED, is_solution

_LETTERS_ON_A_PHONE = 21
_LETTERS_BESIDE_LABEL = 9
_HALF_A_KEY = "\u2002"  # an en space, which Discord does not trim


def rows(game: Game, viewer: Viewer, signatures: Sequence[str] = ()) -> list[str]:
    """A line for each guess, ending in its signature if it has one. Several answers get a block each."""
    drawn: list[str] = []
    for number, grid in enumerate(game.grids, 1):
        if len(game.answers) > 1 and grid:
            drawn.append(viewer.say("Word {number}", number=number))
        plain_rows = [styles.row(played, viewer) for played in grid]
        drawn += [
            f"{row} {name}".rstrip() for row, name in zip(plain_rows, signatures, strict=False)
        ] or plain_rows
    return drawn


def grid(game: Game, viewer: Viewer, signatures: Sequence[str] = ()) -> list[str]:
    """The rows and, in tiles, an empty one for each turn that is left."""
    tiles = tiles_for(game, viewer)
    if tiles is None or game.over or len(game.answers) > 1:
        return rows(game, viewer, signatures)
    return [*rows(game, viewer, signatures), *[tiles.squares(EMPTY * game.rules.length)] * game.turns_left]


def tiles_for(game: Game, viewer: Viewer) -> TileSet | None:
    tiles = viewer.tiles
    return tiles if tiles and tiles.alphabet == game.rules.language.alphabet else None


def known_letters(game: Game, viewer: Viewer) -> str:
    """What is known of the first answer that is still to be found."""
    unsolved = next(rows for rows in game.grids if not (rows and is_solution(rows[-1].marks)))
    clues = Clues.of(unsolved)
    if tiles := tiles_for(game, viewer):
        return _keyboard(clues, game.rules.language.keyboard, tiles)
    if not game.guesses:
        return ""
    untried = clues.untried(game.rules.language.alphabet)
    if viewer.style is Style.SENTENCES:
        return _in_sentences(clues, untried, viewer)
    placed = " ".join([clues.placed.get(position, "_") for position in range(game.rules.length)])
    misplaced = " ".join(clues.misplaced)
    return lines(
        viewer.say("Placed {letters}", letters=code(placed)) if clues.placed else None,
        viewer.say("Misplaced {letters}", letters=code(misplaced)) if misplaced else None,
        viewer.say("Untried {letters}", letters=_wrapped(untried)) if untried else None,
    )


def _keyboard(clues: Clues, keyboard: Sequence[str], tiles: TileSet) -> str:
    """Each key has the best mark that its letter has had."""
    marks = dict.fromkeys(clues.tried, ABSENT) | dict.fromkeys(clues.required, MISPLACED)
    marks |= dict.fromkeys(clues.placed.values(), PLACED)
    widest, emojis = max(map(len, keyboard)), tiles.emojis
    return "\n".join(
        [
            _HALF_A_KEY * (widest - len(keys))
            + "".join([emojis[key, marks.get(key, UNTRIED)] for key in keys])
            for keys in keyboard
        ]
    )


def _wrapped(letters: str) -> Markup:
    if len(letters) <= _LETTERS_ON_A_PHONE:
        return code(letters)
    return Markup(lines(code(letters[:_LETTERS_BESIDE_LABEL]), code(letters[_LETTERS_BESIDE_LABEL:])))


def _in_sentences(clues: Clues, untried: str, viewer: Viewer) -> str:
    places = [
        viewer.say("{letter} at {position}", letter=letter, position=position + 1)
        for position, letter in sorted(clues.placed.items())
    ]
    return lines(
        viewer.say("Placed: {letters}.", letters=listed(places)) if places else None,
        viewer.say("Misplaced: {letters}.", letters=listed(clues.misplaced)) if clues.misplaced else None,
        viewer.say("Untried: {letters}.", letters=listed(untried)) if untried else None,
    )
