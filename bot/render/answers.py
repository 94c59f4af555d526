"""Gives a puzzle's answers away."""

from collections.abc import Container

from bot.text.markup import Markup, bold, lines, listed, plain
from bot.text.viewer import Viewer
from engine.board import Puzzle


def the_word_was(puzzle: Puzzle, viewer: Viewer) -> Markup:
    words = listed(bold(Markup(answer)) for answer in puzzle.answers)
    return viewer.count("The word was {words}.", "The words were {words}.", len(puzzle.answers), words=words)


def definitions(puzzle: Puzzle) -> str:
    """A quote, with the empty line that ends it."""
    defined = zip(puzzle.answers, puzzle.definitions, strict=True)
    return "".join(f"> **{answer.lower()}**: {plain(meaning)}\n" for answer, meaning in defined if meaning)


def is_blocked(puzzle: Puzzle, blocked: Container[str]) -> bool:
    return any(answer in blocked for answer in puzzle.answers)


def announce_answers(puzzle: Puzzle, blocked: Container[str], viewer: Viewer) -> str:
    """For a post that the bot makes by itself, which prints no word that a moderator has blocked."""
    if is_blocked(puzzle, blocked):
        return viewer.say("The word is blocked in this server.")
    return lines(the_word_was(puzzle, viewer), definitions(puzzle))
