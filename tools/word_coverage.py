"""Measures how many of a language's commonest five-letter words its dictionary takes.

Run it from the repository root: python -m tools.word_coverage CODE --sources FOLDER
It writes nothing, so it may read data whose licence keeps it out of the lists.
"""

import argparse
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from engine.language import Language
from engine.languages import LANGUAGES
from tools.build_language import READERS
from tools.hunspell import Hunspell
from tools.lexicon import LENGTH, commonest_first, is_playable, read_subtitle_counts

YARDSTICK_SIZE = 2500
MEASURES = (("wordfreq", "Hunspell"), ("pyspellchecker", "Hunspell"), ("wordfreq", "simplemma"))


def choose_yardstick(language: Language, ranked: Iterable[str], is_word: Callable[[str], bool]) -> set[str]:
    words = (word for word in ranked if is_playable(language, word) and is_word(word))
    return set(islice(words, YARDSTICK_SIZE))


def hunspell_check(code: str, sources: Path) -> Callable[[str], bool]:
    checker = Hunspell(sources / f"dictionary-{code}")
    if code != "de":
        return checker.accepts
    # The ranking is in lower case. A German noun can end a compound, and a name cannot.
    return lambda word: (
        checker.accepts(word) or (checker.accepts(word.title()) and checker.accepts(f"Haus{word}"))
    )


def simplemma_check(code: str) -> Callable[[str], bool]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    forms = DefaultDictionaryFactory().get_dictionary(code)
    return lambda word: word in forms and forms[word].islower()  # a capital marks a name, or a German noun


def describe_coverage(language: Language, yardstick: set[str], *, misses: bool) -> str:
    guesses = language.dictionary(LENGTH)
    refused = sorted(word for word in yardstick if language.fold(word) not in guesses)
    share = f"{1 - len(refused) / len(yardstick):.1%} of {len(yardstick)}"
    return " ".join((share, *refused)) if misses else share


def main() -> None:
    from wordfreq import iter_wordlist

    parser = argparse.ArgumentParser(description="Measure the coverage of a language's dictionary.")
    parser.add_argument("code", choices=sorted(READERS))
    parser.add_argument("--sources", type=Path, required=True, help="the folder of unpacked packages")
    parser.add_argument("--misses", action="store_true", help="list the refused words too")
    args = parser.parse_args()
    language = LANGUAGES[args.code]
    checks = {"Hunspell": hunspell_check(args.code, args.sources), "simplemma": simplemma_check(args.code)}
    rankings = {
        "wordfreq": list(iter_wordlist(args.code)),
        "pyspellchecker": commonest_first(read_subtitle_counts(args.sources, args.code, uncounted=True)),
    }
    for ranking, checker in MEASURES:
        yardstick = choose_yardstick(language, rankings[ranking], checks[checker])
        coverage = describe_coverage(language, yardstick, misses=args.misses)
        print(f"{args.code}, ranked by {ranking}, checked by {checker}: {coverage}")


if __name__ == "__main__":
    main()
