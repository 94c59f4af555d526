"""What can come of a word. Each is data, which the presenter puts into a message."""

from typing import NamedTuple

from bot.ui.text.catalogue import Text
from engine.board import Board
from engine.rejections import Rejection
from engine.spelling import strip_formatting


class Shown(NamedTuple):
    """A board to show: after a guess, or as it stands."""

    board: Board
    note: Text | None = None  # such as why an option was not followed


class Rejected(NamedTuple):
    board: Board
    rejection: Rejection


class Question(NamedTuple):
    """The word is not played until its game is chosen."""

    word: str
    choices: list[Board]
    is_secret: bool = False  # the word must not be repeated
    is_standing: bool = False  # it has been asked about an earlier word, whose place this one takes


def word_for(text: str, choices: list[Board]) -> str:
    """What a question shows and its buttons play. Each game folds it again, so it keeps the Ñ of any."""
    words = [strip_formatting(text, board.game.rules.language) for board in choices]
    return next((word for word in words if not word.isascii()), words[0])


class AlreadyOver(NamedTuple):
    """The word came for a game that has ended. It may be meant for another."""

    board: Board
    question: Question | None = None


class HeldBack(NamedTuple):
    """Small talk was not played, and one press on its board would play it."""

    board: Board
    word: str


class OutOfChatsReach(NamedTuple):
    """A word was typed for a game that is private, or that takes any letters."""

    board: Board


class HelpWanted(NamedTuple):
    pass


Verdict = Shown | Rejected | Question | AlreadyOver
ChatVerdict = Shown | Rejected | Question | HeldBack | OutOfChatsReach
