"""Measures the par of each length and variant: `python -m tools.pars`.

The player always guesses, at random, an everyday word that fits the clues of the board with the fewest such
words. Its averages are scaled so that the classic game of five letters has its par.
"""

import random
from statistics import fmean

from engine.game import Game
from engine.languages import ENGLISH
from engine.pool import Cover, Pool
from engine.rules import STANDARD_RULES, Rules
from engine.scoring import is_solution
from engine.variants import VARIANTS

GAMES = 1000
LENGTHS = range(3, 13)


def play(rules: Rules, pool: Pool, words: list[str], chance: random.Random) -> Game:
    answers = tuple(chance.sample(words, rules.variant.answer_count))
    game = Game.new(rules, answers, hard=False, cover=Cover(pool) if rules.variant.dodges else None)
    unsolved = dict.fromkeys(range(len(answers)), pool.everything)
    while not game.over:
        fewest = min(unsolved.values(), key=int.bit_count)
        word = chance.choice(list(pool.spell(fewest)) if game.guesses else words)
        played = game.play(word)
        assert isinstance(played, Game), played
        game, marks = played, played.guesses[-1].marks
        unsolved = {
            board: pool.divide(group, word)[marks[board]]
            for board, group in unsolved.items()
            if not is_solution(marks[board])
        }
    return game


def average_score(rules: Rules, games: int = GAMES) -> float:
    words, chance = list(rules.language.everyday(rules.length)), random.Random(0)
    pool = Pool.of(dict.fromkeys(words, ""))
    return fmean(play(rules, pool, words, chance).outcome.score for _ in range(games))


def main() -> None:
    scale = STANDARD_RULES.par / average_score(STANDARD_RULES)
    print(f"Scaled by {scale:.3f}")
    for variant in VARIANTS.values():
        if variant.can_rank:
            pars = {n: round(scale * average_score(Rules(ENGLISH, n, variant)), 1) for n in LENGTHS}
            print(variant.name, pars, flush=True)


if __name__ == "__main__":
    main()
