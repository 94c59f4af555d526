"""Measures the coach's speed, memory and play: python -m bench.coach

Times are the processor's, so that other work on the machine counts for little.
"""

import importlib
import random
import resource
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean, median, quantiles
from time import thread_time
from types import FrameType
from typing import Any

from bot.words import WordBank
from engine.coach.coach import Coach
from engine.coach.costs import guess_costs
from engine.coach.words import Words
from engine.game import Ending, Game
from engine.rules import Rules
from engine.scoring import score

GAMES = 100  # for each pack, player and mode
UPLOAD_SIZE = 5000
UPLOADS = 60

chance = random.Random(0)


def milliseconds(work: Callable[[], object]) -> float:
    start = thread_time()
    work()
    return (thread_time() - start) * 1000


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def letter_strings(rules: Rules) -> list[str]:
    return sorted(
        {"".join(chance.choices(rules.language.alphabet, k=rules.length)) for _ in range(UPLOAD_SIZE)}
    )


def sensible_game(rules: Rules, answers: Sequence[str], dictionary: Sequence[str], hard: bool) -> Game:
    """Every guess fits the clues, though many are not answers."""
    answer = chance.choice(answers)
    fitting, game = [*answers, *dictionary], Game(rules, (answer,), hard)
    while not game.over:
        word = chance.choice(fitting)
        game = Game.replay(rules, game.answers, [*game.words, word], hard=hard)
        marks = score(word, answer)
        fitting = [other for other in fitting if score(word, other) == marks]
    return game


def poor_game(rules: Rules, answers: Sequence[str], dictionary: Sequence[str], hard: bool) -> Game:
    """Guesses with few distinct letters leave the most answers, which is the most work to review."""
    game = Game(rules, (chance.choice(answers),), hard)
    feeble = [word for word in dictionary if len(set(word)) <= 3]
    for word in chance.sample(feeble, len(feeble)):
        if isinstance(played := game.play(word, [word]), Game):
            game = played
        if game.over:
            break
    return game.ended(Ending.GAVE_UP)


def longest_line(work: Callable[[], object]) -> float:
    """The milliseconds of the slowest line of Python: no call can hold the GIL for longer."""
    longest, last = 0.0, thread_time()

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal longest, last
        longest = max(longest, thread_time() - last)
        last = thread_time()
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(None)
    return longest * 1000


def measure_memory(bank: WordBank, dictionary: Sequence[str]) -> None:
    importlib.import_module("bot.client")
    before = peak_megabytes()
    coach = Coach(bank.rules)
    for upload in range(UPLOADS):
        answers = letter_strings(bank.rules) if upload % 2 else chance.sample(dictionary, UPLOAD_SIZE)
        coach.review(poor_game(bank.rules, answers, dictionary, hard=False), answers)
    coach.review(poor_game(bank.rules, dictionary, dictionary, hard=False), dictionary)
    print(f"Peak RSS with the bot and numpy imported: {before:.0f} MB")
    print(f"  after {UPLOADS} uploads and the whole dictionary as a pack: {peak_megabytes():.0f} MB")


def measure_ranking(rules: Rules, answers: Sequence[str], dictionary: Sequence[str]) -> None:
    guesses = Words.of(dictionary, rules)
    times = [
        milliseconds(partial(guess_costs, guesses, Words.of(chance.sample(answers, 240), rules)))
        for _ in range(30)
    ]
    print(f"Ranking {len(guesses):,} guesses with 240 answers left: {median(times):.1f} ms")


def measure_reviews(bank: WordBank, name: str, answers: Sequence[str], dictionary: Sequence[str]) -> None:
    games = [
        player(bank.rules, answers, dictionary, hard)
        for _ in range(GAMES)
        for player in (sensible_game, poor_game)
        for hard in (False, True)
    ]
    pack = dict.fromkeys(answers)
    first = median(milliseconds(partial(Coach(bank.rules).review, game, pack)) for game in games[:20])
    coach = Coach(bank.rules)
    line = max(longest_line(partial(coach.review, game, pack)) for game in games[:8])
    times = [milliseconds(partial(coach.review, game, pack)) for game in games]
    print(
        f"Review on {name} ({len(answers):,} words): p50 {median(times):.0f} ms,"
        f" p99 {quantiles(times, n=100)[-1]:.0f} ms, first {first:.0f} ms, longest line {line:.1f} ms"
    )


def measure_play(bank: WordBank, answers: Sequence[str], hard: bool) -> None:
    start = thread_time()
    lines = list(Coach(bank.rules).solve_all(answers, hard=hard))
    lengths = [len(line) for line in lines]
    print(
        f"Solving classic{' in hard mode' * hard}: opener {lines[0][0].word}, average {fmean(lengths):.4f},"
        f" games by length {dict(sorted(Counter(lengths).items()))}, {thread_time() - start:.1f} s"
    )


def main() -> None:
    bank = WordBank.load()
    dictionary = sorted(bank.rules.dictionary)
    classic = list(bank.packs["classic"].definitions)
    measure_memory(bank, dictionary)  # first, because a peak never comes down
    measure_ranking(bank.rules, classic, dictionary)
    print(f"Making a Coach: {milliseconds(partial(Coach, bank.rules)):.1f} ms")
    packs = {
        "a small pack": chance.sample(classic, 20),
        "classic": classic,
        "random letters": letter_strings(bank.rules),
        "the dictionary": dictionary,
    }
    for name, answers in packs.items():
        measure_reviews(bank, name, answers, dictionary)
    for hard in (False, True):
        measure_play(bank, classic, hard)


if __name__ == "__main__":
    main()
