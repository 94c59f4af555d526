"""Puts a game into the tiles and keys of its picture, and into that picture's alt text."""

from bot.ui import clues
from bot.ui.message import File
from bot.ui.pictures.design import BoardsChart, Key, Look, Tile, mark_looks
from bot.ui.text.markup import listed
from bot.ui.text.viewer import Viewer
from engine.clues import Clues
from engine.game import Game
from engine.preferences import Style
from engine.text import clip

_ALT_TEXT_LENGTH = 1024


def boards_chart(game: Game, viewer: Viewer) -> BoardsChart:
    """Lays out a game's picture. An unsolved board ends in an empty row, and an open game has keys."""
    looks, length = mark_looks(viewer.style is Style.CONTRAST), game.rules.length
    boards, key_looks = [], []
    for grid in game.grids:
        rows = [[Tile(letter, looks[mark]) for letter, mark in zip(*row, strict=True)] for row in grid]
        is_played = not (game.over or clues.is_found(grid))
        boards.append([*rows, [Tile("", Look.EMPTY)] * length] if is_played or not rows else rows)
        best = {letter: looks[mark] for letter, mark in clues.best_marks(Clues.of(grid)).items()}
        key_looks.append((best, Look.UNTRIED) if is_played else ({}, Look.EMPTY))
    keyboard = [
        [Key(key, tuple(best.get(key, otherwise) for best, otherwise in key_looks)) for key in keys]
        for keys in (() if game.over else game.rules.language.keyboard)
    ]
    return BoardsChart(length, boards, keyboard)


def boards_picture(png: bytes, game: Game, viewer: Viewer) -> File:
    if game.guesses:
        played = viewer.say("Guessed: {words}.", words=listed(word.capitalize() for word in game.words))
        alt_text = " ".join([played, *clues.described(game, viewer).splitlines()])
    else:
        alt_text = viewer.say("No guesses yet.")
    # A new name for each turn, so that no app goes on showing the last picture.
    return File(f"board-{len(game.guesses)}.png", png, clip(alt_text, _ALT_TEXT_LENGTH))
