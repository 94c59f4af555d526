"""Measures the coach's memory, speed and play: python -m bench.coach [PART ...]

The parts are memory, ranking, reviews, lengths, boards and play. Times are the processor's, so that other
work on the machine counts for little.
"""

import importlib
import random
import resource
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import fmean, median, quantiles
from time import thread_time
from types import FrameType
from typing import Any

from bot.shipped_words import CLASSIC_PACK, shipped_packs
from engine.coach.coach import Coach, solve_all
from engine.coach.costs import guess_costs, likely_costs
from engine.coach.words import Words
from engine.game import Ending, Game
from engine.packs import LENGTHS
from engine.rules import STANDARD_RULES, Rules
from engine.scoring import Row, score
from engine.variants.double import DOUBLE
from engine.variants.quad import QUAD

GAMES = 100  # for each pack
UPLOAD_SIZE = 5000
UPLOADS = 60
RHYMES = ("ATCH", "IGHT", "OUND", "ILLS", "ASTE", "OWER", "AKER")

chance = random.Random(0)


def milliseconds(work: Callable[[], object]) -> float:
    start = thread_time()
    work()
    return (thread_time() - start) * 1000


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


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


def of_length(length: int) -> Rules:
    return replace(STANDARD_RULES, length=length)


def usual_answers(length: int) -> list[str]:
    """Those of `classic`, or the everyday words at a length that it lacks."""
    classic = shipped_packs()[CLASSIC_PACK]
    return list(
        classic.of_length(length) if length in classic.sizes else STANDARD_RULES.language.everyday(length)
    )


def letter_strings(rules: Rules) -> list[str]:
    return sorted(
        {"".join(chance.choices(rules.language.alphabet, k=rules.length)) for _ in range(UPLOAD_SIZE)}
    )


def new_game(rules: Rules, answers: Sequence[str], hard: bool) -> Game:
    return Game.new(rules, tuple(chance.sample(answers, rules.variant.answer_count)), hard=hard)


def sensible_game(rules: Rules, answers: Sequence[str], hard: bool) -> Game:
    """Every guess fits the clues of a board, though many are not answers."""
    game = new_game(rules, answers, hard)
    for answer in game.answers:
        fitting = [*chance.sample(answers, min(len(answers), UPLOAD_SIZE)), *feeble_words(rules), answer]
        for word in game.words:
            fitting = still_fitting(fitting, word, answer)
        while not game.over and answer not in game.words:
            word = chance.choice(fitting)
            game = Game.replay(rules, game.answers, [*game.words, word], hard=hard)
            fitting = still_fitting(fitting, word, answer)
    return game


def still_fitting(words: Iterable[str], guess: str, answer: str) -> list[str]:
    marks = score(guess, answer)
    return [word for word in words if score(guess, word) == marks]


@cache
def feeble_words(rules: Rules) -> list[str]:
    """The dictionary's words with the fewest distinct letters."""
    return sorted(rules.dictionary, key=lambda word: len(set(word)))[:1000]


def poor_game(rules: Rules, answers: Sequence[str], hard: bool) -> Game:
    """Guesses with few distinct letters leave the most answers, which is the most work to review."""
    game, feeble = new_game(rules, answers, hard), feeble_words(rules)
    for word in chance.sample(feeble, len(feeble)):
        if isinstance(played := game.play(word), Game):
            game = played
        if game.over:
            break
    return game.ended(Ending.GAVE_UP)


def time_reviews(name: str, rules: Rules, answers: Sequence[str], pack: Collection[str] | None) -> None:
    """Every review is timed as the first on its pack, and again with the opener known."""
    games = [
        player(rules, answers, hard)
        for _ in range(GAMES // 4)
        for player in (sensible_game, poor_game)
        for hard in (False, True)
    ]
    first, later = [], []
    for game in games:
        review = partial(Coach().review, game, pack)
        first.append(milliseconds(review))
        later.append(milliseconds(review))
    line = max(longest_line(partial(Coach().review, game, pack)) for game in games[:4])
    print(
        f"Review, {name} ({len(answers):,} words): {spread(later)}; first on the pack {spread(first)};"
        f" longest line {line:.1f} ms"
    )


def spread(times: Sequence[float]) -> str:
    return f"p50 {median(times):.0f} ms, p99 {quantiles(times, n=100, method='inclusive')[-1]:.0f} ms"


def measure_memory() -> None:
    """It goes first, because a peak never comes down."""
    importlib.import_module("bot.client")
    dictionaries = {length: of_length(length).dictionary for length in LENGTHS}
    before, coach = peak_megabytes(), Coach()
    for upload in range(UPLOADS):
        rules = of_length(LENGTHS[upload % len(LENGTHS)])
        answers = letter_strings(rules) if upload % 3 else usual_answers(rules.length)
        words = chance.sample(answers, 5)
        game = Game.replay(rules, (words[0],), words[1:], hard=False).ended(Ending.GAVE_UP)
        coach.review(game, answers)
    print(f"Peak RSS with the bot, numpy and {len(dictionaries)} dictionaries: {before:.0f} MB")
    print(f"  after reviews on {UPLOADS} large packs of every length: {peak_megabytes():.0f} MB")


def measure_ranking() -> None:
    rules, answers = STANDARD_RULES, usual_answers(STANDARD_RULES.length)
    guesses, by_size = Words.of(rules.dictionary, rules), likely_costs(240, rules.turns, rules.length)
    times = [
        milliseconds(partial(guess_costs, guesses, Words.of(chance.sample(answers, 240), rules), by_size))
        for _ in range(30)
    ]
    print(f"Ranking {len(guesses):,} guesses with 240 answers left: {median(times):.1f} ms")


def rhymes() -> list[str]:
    return [word for word in STANDARD_RULES.dictionary if word.endswith(RHYMES)]


def measure_reviews() -> None:
    rules, classic = STANDARD_RULES, usual_answers(STANDARD_RULES.length)
    packs = {
        "a small pack": chance.sample(classic, 20),
        "a pack of 250": chance.sample(classic, 250),
        "classic": classic,
        "rhymes": rhymes(),
        "random letters": letter_strings(rules),
        "the dictionary": list(rules.dictionary),
    }
    for name, answers in packs.items():
        time_reviews(name, rules, answers, dict.fromkeys(answers))
    time_reviews("a challenge", rules, list(rules.dictionary), None)
    eights = list(of_length(8).dictionary)
    time_reviews("an 8-letter challenge", of_length(8), eights, None)
    time_reviews("the 8-letter dictionary", of_length(8), eights, dict.fromkeys(eights))


def measure_lengths() -> None:
    for length in LENGTHS:
        answers = usual_answers(length)
        time_reviews(f"{length} letters", of_length(length), answers, dict.fromkeys(answers))


def measure_boards() -> None:
    answers = usual_answers(STANDARD_RULES.length)
    for variant in (DOUBLE, QUAD):
        rules, coach = replace(STANDARD_RULES, variant=variant), Coach()
        time_reviews(variant.name, rules, answers, dict.fromkeys(answers))
        games = [new_game(rules, answers, hard=False) for _ in range(3 * GAMES)]
        lengths = [len(coach.opening(game, answers).line(game.answers)) for game in games]
        print(f"Playing {len(games)} games of {variant.name}: {outcome(lengths, rules)}")


def outcome(lengths: Sequence[int], rules: Rules) -> str:
    lost = sum(length > rules.turns for length in lengths)
    return f"average {fmean(lengths):.4f}, worst {max(lengths)}, lost {lost}"


def time_play(name: str, rules: Rules, play: Iterable[tuple[Row, ...]]) -> None:
    start = thread_time()
    lines = list(play)
    seconds, lengths = thread_time() - start, [len(line) for line in lines]
    print(f"{name} ({len(lines):,} words): {lines[0][0].word}, {outcome(lengths, rules)}, {seconds:.1f} s")


def measure_play() -> None:
    classic = usual_answers(STANDARD_RULES.length)
    lists = {
        "classic": classic,
        **{f"half {number} of classic": chance.sample(classic, len(classic) // 2) for number in (1, 2, 3)},
        "rhymes": rhymes(),
        **{f"{length} letters": usual_answers(length) for length in (3, 4, 6, 7, 8)},
    }
    for name, answers in lists.items():
        rules = of_length(len(answers[0]))
        for hard in (False, True):
            time_play(f"Solving {name}{', hard' * hard}", rules, solve_all(rules, answers, hard=hard))
    for hard in (False, True):
        [position] = Coach().opening(new_game(STANDARD_RULES, classic, hard), classic).positions
        time_play(f"A review's lines on classic{', hard' * hard}", STANDARD_RULES, position.lines())


PARTS = {
    "memory": measure_memory,
    "ranking": measure_ranking,
    "reviews": measure_reviews,
    "lengths": measure_lengths,
    "boards": measure_boards,
    "play": measure_play,
}


def main() -> None:
    chosen = sys.argv[1:] or list(PARTS)
    if not set(chosen) <= set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    for name in chosen:
        chance.seed(name)
        PARTS[name]()


if __name__ == "__main__":
    main()
