"""Reads a game from elsewhere out of the words that its player types or pastes."""

import re
from collections import Counter
from typing import NamedTuple

from bot.ui.rejections import reason
from bot.ui.text.catalogue import Text
from bot.ui.text.viewer import Viewer
from engine.clues import Clues
from engine.game import Ending, Game, hard_mode_breach
from engine.language import Language, composed
from engine.rules import STANDARD_RULES, Rules
from engine.text import clip

LONGEST_TYPED = 500
_HEADER = re.compile(r"\bwordle\s+#?\d[^/\n]{0,12}/6", re.IGNORECASE)  # such as Wordle 1,657 3/6
_WORD = re.compile(r"[^\W_]+")
_LONGEST_QUOTE = 20


class Typed(NamedTuple):
    """The options of `/review`. The last guess is the answer, unless `answer` has one."""

    guesses: list[str]
    answer: list[str]
    language: Language
    hard: bool


def words_in(text: str) -> list[str]:
    """The words of a text, whatever stands between them. Numbers and a pasted header are left out."""
    words = _WORD.findall(_HEADER.sub(" ", composed(text)))
    return [word for word in words if not word.isdigit()]


def read_game(typed: Typed, viewer: Viewer) -> Game | Text:
    """Makes the finished game, or says what is wrong. A guess need not be in our dictionary."""
    if not typed.guesses:
        return Text("Give me your guesses in order, such as `crane sloth shout`.")
    if len(typed.answer) > 1:
        return Text("The answer should be one word.")
    words = [typed.language.fold(word) for word in (*typed.guesses, *typed.answer)]
    rules = Rules(typed.language, _usual_length(words), STANDARD_RULES.variant)
    if fault := _wrong_word(words, rules):
        return fault
    *guesses, answer = words
    if answer in guesses[:-1]:
        return Text("{word} is the answer, so no guess can follow it.", word=answer)
    if len(guesses) > rules.turns:
        return Text("That is too many words. A game has up to {most} guesses.", most=rules.turns)
    if not typed.answer and answer not in guesses and len(guesses) < rules.turns:
        guesses.append(answer)
    game = Game.replay(rules, (answer,), guesses, hard=typed.hard).ended(Ending.GAVE_UP)
    return _hard_mode_fault(game, viewer) or game


def _usual_length(words: list[str]) -> int:
    """The length that most of the words have. A tie goes to five letters."""
    counts = Counter(map(len, words))
    return max(counts, key=lambda length: (counts[length], length == STANDARD_RULES.length))


def _wrong_word(words: list[str], rules: Rules) -> Text | None:
    for word in words:
        quoted = clip(word, _LONGEST_QUOTE)
        if not rules.language.spells(word):
            return Text(
                "{word} has a letter that {language} does not use. Check it, or choose a `language`.",
                word=quoted,
                language=rules.language.name,
            )
        if len(word) != rules.length:
            return Text(
                "{word} should have {length} letters, like the rest.", word=quoted, length=rules.length
            )
        if not rules.dictionary:
            return Text(
                "I cannot review words as long or as short as {word} ({language}).",
                word=quoted,
                language=rules.language.name,
            )
    return None


def _hard_mode_fault(game: Game, viewer: Viewer) -> Text | None:
    [rows] = game.grids
    for turn, row in enumerate(rows):
        if game.hard and (breach := hard_mode_breach(row.word, Clues.of(rows[:turn]))):
            return Text("{word} could not be played. {reason}", word=row.word, reason=reason(breach, viewer))
    return None


def game_to_arguments(game: Game) -> tuple[str, bool, int, str]:
    """The game as a button's arguments, which is the only place where it is kept."""
    return game.rules.language.code, game.hard, game.rules.length, "".join([*game.words, *game.answers])


def game_from_arguments(language: Language, hard: bool, length: int, letters: str) -> Game:
    *guesses, answer = [letters[start : start + length] for start in range(0, len(letters), length)]
    rules = Rules(language, length, STANDARD_RULES.variant)
    return Game.replay(rules, (answer,), guesses, hard=hard).ended(Ending.GAVE_UP)
