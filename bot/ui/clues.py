"""Draws a game's rows, and what they have revealed."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap

from bot.ui import styles
from bot.ui.fitting import WHOLE, Layout
from bot.ui.text.markup import Markup, bold, code, lines, listed, small
from bot.ui.text.tiles import EMPTY, UNTRIED, TileSet
from bot.ui.text.viewer import Viewer
from engine.clues import Clues
from engine.game import Game
from engine.preferences import Style
from engine.scoring import ABSENT, MISPLACED, PLACED, Row, is_solution

_LETTERS_ON_A_PHONE = 21
_LETTERS_BESIDE_LABEL, _LETTERS_IN_A_LINE = 9, 26
_SPACED_LETTERS = 10  # more would not fit beside their label
_HALF_A_KEY = "\u2002"  # an en space, which Discord does not trim


def rows(
    game: Game, viewer: Viewer, signatures: Sequence[str] = (), most_rows: int | None = None
) -> list[str]:
    """Draws a line for each guess, ending in its signature if it has one.

    Several answers get a block each, which ends in what is known of that answer.
    """
    drawn: list[str] = []
    is_several, is_cut = len(game.answers) > 1, most_rows is not None and most_rows < len(game.guesses)
    if is_cut:
        drawn.append(small(viewer.say("Guessed: {words}.", words=listed(game.words))))
    for number, grid in enumerate(game.grids, 1):
        block = [styles.row(played, viewer) for played in grid]
        if signatures:
            block = [f"{row} {name}".rstrip() for row, name in zip(block, signatures, strict=False)]
        if is_cut and most_rows is not None:
            kept = 1 if is_several and is_found(grid) else most_rows
            block = block[max(0, len(block) - kept) :]
        if is_several and grid:
            known = "" if game.over or is_found(grid) else _in_place(Clues.of(grid), game, viewer)
            block = [bold(viewer.say("Word {number}", number=number)), *block, *known.splitlines()]
        drawn += block
    return drawn


def grid(game: Game, viewer: Viewer, signatures: Sequence[str] = (), layout: Layout = WHOLE) -> list[str]:
    """Draws the rows and, in tiles, an empty one for each turn that is left."""
    if layout.is_pictured:
        return []
    tiles, played = tiles_for(game, viewer), rows(game, viewer, signatures, layout.most_rows)
    if tiles is None or game.over:
        return played
    return [*played, *[tiles.squares(EMPTY * game.rules.length)] * game.turns_left]


def is_found(grid: Sequence[Row]) -> bool:
    return bool(grid) and is_solution(grid[-1].marks)


def tiles_for(game: Game, viewer: Viewer) -> TileSet | None:
    tiles = viewer.tiles
    return tiles if tiles and tiles.has(game.rules.language.alphabet) else None


def known_letters(game: Game, viewer: Viewer) -> str:
    """Draws the keyboard, or lists the known letters. With several answers, it lists only the untried."""
    language = game.rules.language
    clues = Clues.of(max(game.grids, key=len))
    if tiles := tiles_for(game, viewer):
        return _keyboard(clues, language.keyboard, tiles)
    if not game.guesses:
        return ""
    in_place = _in_place(clues, game, viewer) if len(game.answers) == 1 else None
    return lines(in_place, _untried(clues.untried(language.alphabet), viewer))


def described(game: Game, viewer: Viewer) -> str:
    """Says what is known of each answer, in sentences."""
    viewer = replace(viewer, style=Style.SENTENCES)
    parts: list[str] = []
    for number, grid in enumerate(game.grids, 1):
        if len(game.answers) > 1:
            parts.append(viewer.say("Word {number}", number=number) + ".")
        if is_found(grid):
            parts.append(viewer.count("Solved in {count}.", "Solved in {count}.", len(grid)))
        else:
            parts.append(_in_place(Clues.of(grid), game, viewer) or viewer.say("No letter found."))
    return lines(*parts, None if game.over else _untried(_untried_letters(game), viewer))


def _untried_letters(game: Game) -> str:
    return Clues.of(max(game.grids, key=len)).untried(game.rules.language.alphabet)


def best_marks(clues: Clues) -> dict[str, str]:
    """The best mark that each letter has had."""
    marks = dict.fromkeys(clues.tried, ABSENT)
    for letter in clues.required:
        marks[letter] = MISPLACED
    for letter in clues.placed.values():
        marks[letter] = PLACED
    return marks


def _in_place(clues: Clues, game: Game, viewer: Viewer) -> str:
    """The letters that an answer is known to have."""
    if viewer.style is Style.SENTENCES:
        return _in_sentences(clues, viewer)
    space, gap = (" ", "_") if game.rules.length <= _SPACED_LETTERS else ("", "·")
    placed = space.join([clues.placed.get(position, gap) for position in range(game.rules.length)])
    misplaced = space.join(clues.misplaced)
    return lines(
        viewer.say("Placed {letters}", letters=code(placed)) if clues.placed else None,
        viewer.say("Misplaced {letters}", letters=code(misplaced)) if misplaced else None,
    )


def _untried(letters: str, viewer: Viewer) -> str | None:
    if not letters:
        return None
    if viewer.style is Style.SENTENCES:
        return viewer.say("Untried: {letters}.", letters=listed(letters))
    return viewer.say("Untried {letters}", letters=_wrapped(letters))


def _keyboard(clues: Clues, keyboard: Sequence[str], tiles: TileSet) -> str:
    marks = best_marks(clues)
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
    rest = wrap(letters[_LETTERS_BESIDE_LABEL:], _LETTERS_IN_A_LINE)
    return Markup(lines(code(letters[:_LETTERS_BESIDE_LABEL]), *map(code, rest)))


def _in_sentences(clues: Clues, viewer: Viewer) -> str:
    places = [
        viewer.say("{letter} at {position}", letter=letter, position=position + 1)
        for position, letter in sorted(clues.placed.items())
    ]
    return lines(
        viewer.say("Placed: {letters}.", letters=listed(places)) if places else None,
        viewer.say("Misplaced: {letters}.", letters=listed(clues.misplaced)) if clues.misplaced else None,
    )
