"""Gives a puzzle's answers away."""

from collections.abc import Container
from urllib.parse import quote

from bot.ui.text.markup import Markup, bold, lines, listed, plain
from bot.ui.text.viewer import Viewer
from engine.board import Puzzle
from engine.language import Language
from engine.languages import ENGLISH


def in_capitals(puzzle: Puzzle) -> list[Markup]:
    """Writes a puzzle's answers in capitals, with the accents that a guess need not have."""
    if not puzzle.spellings:
        return list(map(Markup, puzzle.answers))
    return [Markup(puzzle.rules.language.in_capitals(spelling)) for spelling in puzzle.spellings]


def the_word_was(puzzle: Puzzle, viewer: Viewer) -> Markup:
    words = listed(map(bold, in_capitals(puzzle)))
    return viewer.count("The word was {words}.", "The words were {words}.", len(puzzle.answers), words=words)


def definitions(puzzle: Puzzle, viewer: Viewer) -> str:
    """Quotes each answer's definition, and adds the empty line that ends a quote."""
    language, defined = puzzle.rules.language, zip(puzzle.spelled_answers, puzzle.definitions, strict=True)
    return "".join(
        f"> **{spelling}**: {plain(meaning) if meaning else _look_up(spelling, language, viewer)}\n"
        for spelling, meaning in defined
    )


def _look_up(spelling: str, language: Language, viewer: Viewer) -> str:
    """Links to Wiktionary, whose English edition has every language. Angle brackets stop a preview."""
    edition = language.code if language.is_shipped else ENGLISH.code
    return f"[{viewer.say('Wiktionary')}](<https://{edition}.wiktionary.org/wiki/{quote(spelling)}>)"


def is_blocked(puzzle: Puzzle, blocked: Container[str]) -> bool:
    return any(answer in blocked for answer in puzzle.answers)


def announce_answers(puzzle: Puzzle, blocked: Container[str], viewer: Viewer) -> str:
    """Gives the answers in a post that nobody asked for, unless a moderator has blocked one."""
    if is_blocked(puzzle, blocked):
        return viewer.say("The word is blocked in this server.")
    return lines(the_word_was(puzzle, viewer), definitions(puzzle, viewer))
