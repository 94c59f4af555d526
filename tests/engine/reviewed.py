"""Finished games for the coach, and its reviews as text."""

from dataclasses import replace

from bot.ui.text.viewer import TERMINAL
from cogs.coach.messages import Pen, sections
from engine.game import Ending, Game
from engine.rules import STANDARD_RULES
from engine.scoring import is_solution, score
from engine.variants import VARIANTS

_PEN = Pen(row=lambda row: row.word, strong=str, heading=str, detail=str)


def rules_of(variant="classic", length=5):
    return replace(STANDARD_RULES, variant=VARIANTS[variant], length=length)


def finished(answers, words, *, hard=False, rules=STANDARD_RULES):
    return Game.replay(rules, tuple(answers.split()), words.split(), hard=hard).ended(Ending.GAVE_UP)


def fitting(rows, words):
    return [word for word in words if all(score(row.word, word) == row.marks for row in rows)]


def ordinary_game(chance, rules, pack, *, hard=False):
    """Its player mostly tries a word that fits, but now and then forgets a clue or plays any word."""
    game = Game.new(rules, tuple(chance.sample(pack, rules.variant.answer_count)), hard=hard)
    while not game.over:
        rows = next(rows for rows in game.grids if not (rows and is_solution(rows[-1].marks)))
        [heeded] = chance.choices([rows, rows[-1:], []], [7, 2, 1])
        played = game.play(chance.choice(fitting(heeded, pack)), pack)
        game = played if isinstance(played, Game) else game
    return game


def worded(review, game):
    """The lines of each section: the outcome, the lesson, the guesses and the key."""
    return [section.splitlines() for section in sections(review, game, _PEN, TERMINAL)]
