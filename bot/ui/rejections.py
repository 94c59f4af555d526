"""Why a word used no turn, in words that suit both Discord and a terminal."""

from bot.ui.rule_names import letters_of
from bot.ui.text.markup import Markup
from bot.ui.text.viewer import Viewer
from engine.rejections import (
    AlreadyPlayed,
    GameOver,
    MustContain,
    MustPlace,
    NotLetters,
    Overtaken,
    Rejection,
    UnknownWord,
    WrongLength,
)


def reason(rejection: Rejection, viewer: Viewer) -> Markup:
    match rejection:
        case GameOver():
            return viewer.say("That game is over.")
        case NotLetters(alphabet):
            return viewer.say("Guess one word, using the letters {letters}.", letters=letters_of(alphabet))
        case WrongLength(given, wanted):
            return viewer.count(
                "Your guess needs {count} letter, not {given}.",
                "Your guess needs {count} letters, not {given}.",
                wanted,
                given=given,
            )
        case UnknownWord(word):
            return viewer.say("Not in the word list: {word}.", word=word)
        case AlreadyPlayed(word):
            return viewer.say("{word} was already played.", word=word)
        case Overtaken(word):
            return viewer.say(
                "The board changed before {word} arrived. Send it again if it still fits.", word=word
            )
        case MustPlace(letter, position):
            # Translators: twelve ordinals for a letter's place, with spaces between them and none inside.
            ordinal = viewer.say("1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th 11th 12th").split()[position - 1]
            return viewer.say(
                "Hard mode: the {ordinal} letter must be {letter}.", ordinal=ordinal, letter=letter
            )
        case MustContain(letter, 1):
            return viewer.say("Hard mode: your guess must contain {letter}.", letter=letter)
        case MustContain(letter, times):
            return viewer.count(
                "Hard mode: your guess must contain {letter} {count} time.",
                "Hard mode: your guess must contain {letter} {count} times.",
                times,
                letter=letter,
            )
