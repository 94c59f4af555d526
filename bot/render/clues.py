"""Draws a game's rows, and what they have revealed."""

from collections.abc import Sequence

from bot.render import styles
from bot.text.markup import Markup, code, lines, listed
from bot.text.viewer import Viewer
from engine.clues import Clues
from engine.game import Game
from engine.preferences import Style
from engine.scoring import is_solution

_LETTERS_ON_A_PHONE = 21
_LETTERS_BESIDE_LABEL = 9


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


def known_letters(game: Game, viewer: Viewer) -> str:
    """What is known of the first answer that is still to be found."""
    if not game.guesses:
        return ""
    clues = Clues.of(next(grid for grid in game.grids if not is_solution(grid[-1].marks)))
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
