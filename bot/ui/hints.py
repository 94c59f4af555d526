"""Which games have a hint, its button, and what it says."""

from collections.abc import Iterable
from itertools import accumulate

from bot.ui.actions import HINT
from bot.ui.message import Button, Message
from bot.ui.notices import Refused
from bot.ui.text.catalogue import Text
from bot.ui.text.markup import lines
from bot.ui.text.viewer import Viewer
from engine.board import Board
from engine.hints import bare, bare_forms
from engine.language import Language
from engine.scoring import is_solution

# In every other mode, players compete on one word.
_MODES_WITH_HINTS = ("free", "coop")
_BLANK = "…"


def hint_buttons(board: Board, viewer: Viewer) -> tuple[Button, ...]:
    return (Button(viewer.say("Hint"), HINT.on(board.id)),) if hints_for(board) else ()


def hint_message(board: Board, viewer: Viewer) -> Message:
    """Gives the hint in private, since others in a co-op may want no help."""
    hints = hints_for(board)
    if not hints:  # the button is from before the game's pack was changed, or its word was found
        raise Refused(Text("This game has no hint now."))
    if board.game.rules.variant.has_one_answer:
        return Message(viewer.say("Hint: {hint}", hint=hints[1]), private=True)
    each = (viewer.say("Word {number}: {hint}", number=number, hint=hint) for number, hint in hints.items())
    return Message(lines(*each), private=True)


def hints_for(board: Board) -> dict[int, str]:
    """The definition of each word that is still to be found, by the number of its grid."""
    puzzle, game = board.puzzle, board.game
    if puzzle.ranked or puzzle.mode not in _MODES_WITH_HINTS or game.over or not game.rules.variant.has_hint:
        return {}
    hints = {
        number: without_words(definition, puzzle.answers, game.rules.language)
        for number, (definition, rows) in enumerate(zip(puzzle.definitions, game.grids, strict=True), 1)
        if not (rows and is_solution(rows[-1].marks))
    }
    return {number: hint for number, hint in hints.items() if any(map(str.isalnum, hint))}


def without_words(text: str, answers: Iterable[str], language: Language) -> str:
    """Blanks each word that holds an answer, as "catlike" holds CAT, and words that spell one together."""
    pieces = text.split()
    spellings = ["".join(filter(str.isalpha, bare(language.fold(piece)))) for piece in pieces]
    starts, letters = list(accumulate(map(len, spellings), initial=0)), "".join(spellings)
    for answer in sorted(set[str]().union(*map(bare_forms, answers))):
        if answer not in letters:
            continue
        for place, spelling in enumerate(spellings):
            end = starts[place] + len(answer)
            if answer in spelling:
                pieces[place] = _BLANK
            elif spelling and letters.startswith(answer, starts[place]) and end in starts:
                after = starts.index(end)
                pieces[place:after] = [_BLANK] * (after - place)
    return " ".join(pieces)
