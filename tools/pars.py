"""Measures the par of each length and variant: `python -m tools.pars`.

The player looks at the board that the fewest everyday words fit. If they are few it guesses one of them, and
otherwise a word with many new letters. Its averages are scaled so that five-letter classic has its par.
"""

import random
from statistics import fmean

from engine.game import Game
from engine.languages import ENGLISH
from engine.packs import LENGTHS
from engine.pool import Pool
from engine.rules import STANDARD_RULES, Rules
from engine.scoring import Row, is_solution
from engine.variants import VARIANTS

GAMES = 1000
FEW_WORDS = 10
WORDS_THOUGHT_OF = 20  # from which it takes the one with most new letters


def with_new_letters(words: list[str], played: list[str]) -> str:
    tried = set("".join(played))
    return max((word for word in words if word not in played), key=lambda word: len(set(word) - tried))


def play(rules: Rules, pool: Pool, words: list[str], chance: random.Random) -> Game:
    answers = tuple(chance.sample(words, rules.variant.answer_count))
    game = Game.new(rules, answers, hard=False)
    unsolved = dict.fromkeys(range(len(answers)), pool.everything)
    while not game.over:
        fewest = min(unsolved.values(), key=int.bit_count)
        if fewest.bit_count() <= FEW_WORDS:
            word = chance.choice(list(pool.spell(fewest)))
        else:
            word = with_new_letters(chance.sample(words, WORDS_THOUGHT_OF), game.words)
        played = game.play(word)
        assert isinstance(played, Game), played
        game, marks = played, played.guesses[-1].marks
        unsolved = {
            board: pool.narrowed(group, Row(word, marks[board]))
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
