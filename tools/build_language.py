"""Builds a language's five-letter lists from the published sources and the choices in tools/words/CODE/.

Run it from the repository root: python -m tools.build_language CODE --sources FOLDER
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from engine.language import Language
from engine.languages import LANGUAGES
from tools.curation import ROOT, CurationError, read_folded, read_spellings, refuse, write_list
from tools.german_lexicon import read_german_lexicon
from tools.hunspell_lexicon import RECIPES, read_hunspell_lexicon
from tools.lexicon import LENGTH, Lexicon

READERS = dict.fromkeys(RECIPES, read_hunspell_lexicon) | {"de": read_german_lexicon}

# Further down the frequency lists, most words are literary tenses or jargon.
COMMON_WORDS = 2300


def choose_guesses(language: Language, lexicon: Lexicon) -> set[str]:
    guesses = {language.fold(word) for word in lexicon.words}
    for name in ("guesses-added.txt", "names.txt"):
        added = read_folded(language, name)
        wrong_length = {word for word in added if len(word) != LENGTH}
        refuse(wrong_length, f"{language.code}/{name}: not {LENGTH} letters")
        guesses |= added
    return guesses - read_folded(language, "guesses-removed.txt")


def choose_common(language: Language, lexicon: Lexicon, guesses: set[str]) -> list[str]:
    """The frequent words that the coach may advise, the commonest first."""
    # The cut comes before the removals, so that removing a word brings in no other that is unread.
    ranked = list(dict.fromkeys(map(language.fold, lexicon.common)))[:COMMON_WORDS]
    allowed = guesses - read_folded(language, "everyday-removed.txt") - read_folded(language, "names.txt")
    return [word for word in ranked if word in allowed]


def choose_candidates(language: Language, lexicon: Lexicon, guesses: set[str]) -> list[str]:
    """The words that are worth reading as possible answers, the commonest first."""
    allowed = guesses - read_folded(language, "names.txt")
    return [word for word in lexicon.common if word in lexicon.base_forms and language.fold(word) in allowed]


def read_answers(language: Language, guesses: set[str]) -> set[str]:
    """The answers in their true spelling."""
    answers = read_spellings(language, "answers.txt")
    folded = {answer: language.fold(answer) for answer in answers}
    uses = Counter(folded[answer] for answer in answers)
    misshapen = {
        answer for answer, word in folded.items() if len(word) != LENGTH or not language.spells(word)
    }
    name = f"{language.code}/answers.txt"
    refuse(misshapen, f"{name}: not {LENGTH} letters of the alphabet")
    refuse({answer for answer, word in folded.items() if uses[word] > 1}, f"{name}: the same when folded")
    refuse(
        {answer for answer, word in folded.items() if word not in guesses}, f"{name}: not accepted as a guess"
    )
    names = read_folded(language, "names.txt")
    refuse({answer for answer, word in folded.items() if word in names}, f"{name}: listed in names.txt")
    return set(answers)


def build(language: Language, lexicon: Lexicon, output: Path) -> str:
    """Writes the files under `output` and returns a line of counts."""
    guesses = choose_guesses(language, lexicon)
    answers = read_answers(language, guesses)
    everyday = {*choose_common(language, lexicon, guesses), *map(language.fold, answers)}

    folder = output / "engine" / "languages" / language.code
    for name, words in (("dictionary", guesses), ("everyday", everyday), ("answers", answers)):
        write_list(folder / f"{name}-{LENGTH}.txt", words)
    return (
        f"{language.code}: {len(guesses)} guesses, {len(everyday)} everyday words and {len(answers)} answers"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Build the five-letter lists of a language other than English."
    )
    parser.add_argument("code", choices=sorted(READERS))
    parser.add_argument("--sources", type=Path, required=True, help="the folder of unpacked packages")
    parser.add_argument("--output", type=Path, default=ROOT, help="default: the repository root")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--candidates", action="store_true", help="build nothing; list possible answers, the commonest first"
    )
    instead.add_argument(
        "--review-everyday",
        action="store_true",
        help="build nothing; list the everyday words that are no answers",
    )
    args = parser.parse_args()
    language = LANGUAGES[args.code]
    try:
        lexicon = READERS[args.code](language, args.sources)
        if args.candidates:
            print("\n".join(choose_candidates(language, lexicon, choose_guesses(language, lexicon))))
        elif args.review_everyday:
            answers = set(map(language.fold, read_spellings(language, "answers.txt")))
            common = choose_common(language, lexicon, choose_guesses(language, lexicon))
            print("\n".join(word for word in common if word not in answers))
        else:
            print(build(language, lexicon, args.output))
    except (CurationError, ImportError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
