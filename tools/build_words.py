"""Builds words.csv and the English dictionary from the published lists and the choices in tools/words/.

Run it from the repository root: python -m tools.build_words --letterpress PATH/index.json
"""

import argparse
import csv
import re
import sys
from pathlib import Path

from tools.word_sources import read_letterpress, read_scowl
from tools.wordnet import read_definitions

ROOT = Path(__file__).resolve().parent.parent
CURATION = ROOT / "tools" / "words"

WORD_LENGTH = 5
# Above level 80, SCOWL's word lists take in about a thousand names.
GUESS_LEVEL = 80
ANSWER_LEVEL = 40
# Rarer stems would make ordinary words look like inflections: CHAOS of CHAO.
STEM_LEVEL = 50

# Each regular ending, and what the stem has in its place.
INFLECTIONS = (("S", ""), ("ES", ""), ("IES", "Y"), ("ED", ""), ("ED", "E"), ("IED", "Y"))


class CurationError(Exception):
    """A file in tools/words/ disagrees with the sources or with another file."""


def read_lines(name: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in (CURATION / name).read_text("utf-8").splitlines())
    return [line for line in lines if line]


def read_words(name: str) -> set[str]:
    """A curation file of words, any number to a line."""
    words = {word for line in read_lines(name) for word in line.split()}
    malformed = {word for word in words if not re.fullmatch(f"[A-Z]{{{WORD_LENGTH}}}", word)}
    refuse(malformed, f"{name}: not {WORD_LENGTH} capital letters")
    return words


def read_table(name: str) -> dict[str, str]:
    """A curation file with a word and its text on each line."""
    table: dict[str, str] = {}
    for line in read_lines(name):
        word, _, text = line.partition(" ")
        refuse({word} & table.keys(), f"{name}: listed twice")
        table[word] = text.strip()
    return table


def refuse(words: set[str], problem: str) -> None:
    if words:
        raise CurationError(f"{problem}: {' '.join(sorted(words))}")


def is_inflection(word: str, stems: set[str]) -> bool:
    return not word.endswith("SS") and any(
        word.endswith(ending) and word.removesuffix(ending) + stem_ending in stems
        for ending, stem_ending in INFLECTIONS
    )


def choose_guesses(scowl: Path, letterpress: set[str]) -> set[str]:
    published = read_scowl(scowl, max_level=GUESS_LEVEL) | letterpress
    guesses = {word for word in published if len(word) == WORD_LENGTH}
    return (guesses | read_words("guesses-added.txt")) - read_words("guesses-removed.txt")


def choose_answers(scowl: Path, letterpress: set[str], guesses: set[str]) -> set[str]:
    common = read_scowl(scowl, max_level=ANSWER_LEVEL, spelling="english") & letterpress & guesses
    stems = read_scowl(scowl, max_level=STEM_LEVEL, spelling="english")
    by_rule = {word for word in common if not is_inflection(word, stems)}
    added, removed = read_words("answers-added.txt"), read_words("answers-removed.txt")
    refuse(added - guesses, "answers-added.txt: not accepted as a guess")
    refuse(added & by_rule, "answers-added.txt: already chosen by the rules")
    refuse(removed - by_rule, "answers-removed.txt: not chosen by the rules")
    return (by_rule | added) - removed


def define(answers: set[str], wordnet: Path) -> dict[str, str]:
    """Each word's entry in definitions.txt, or else its most used WordNet sense."""
    own = read_table("definitions.txt")
    refuse(own.keys() - answers, "definitions.txt: not an answer")
    definitions = read_definitions(wordnet, answers) | own
    refuse({word for word in answers if not definitions.get(word)}, "definitions.txt: needs a definition for")
    return definitions


def build(scowl: Path, letterpress_index: Path, wordnet: Path, output: Path) -> str:
    """Writes both files under `output` and returns a line of counts."""
    letterpress = read_letterpress(letterpress_index)
    guesses = choose_guesses(scowl, letterpress)
    classic = define(choose_answers(scowl, letterpress, guesses), wordnet)
    northeastern = {
        word: text or classic.get(word, "") for word, text in read_table("northeastern.txt").items()
    }
    refuse({word for word, text in northeastern.items() if not text}, "northeastern.txt: no definition for")

    dictionary = output / "engine" / "languages" / "en" / "dictionary-5.txt"
    dictionary.parent.mkdir(parents=True, exist_ok=True)
    dictionary.write_text("".join(f"{word}\n" for word in sorted(guesses)), "utf-8", newline="\n")
    with (output / "words.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("word", "pack", "definition"))
        for pack, definitions in (("classic", classic), ("northeastern", northeastern)):
            writer.writerows((word, pack, definitions[word]) for word in sorted(definitions))
    return f"{len(guesses)} guesses, {len(classic)} classic and {len(northeastern)} northeastern answers"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build words.csv and the English dictionary.")
    parser.add_argument(
        "--letterpress", type=Path, required=True, help="index.json of an-array-of-english-words"
    )
    parser.add_argument("--scowl", type=Path, default="/usr/share/dict/scowl", help="default: %(default)s")
    parser.add_argument("--wordnet", type=Path, default="/usr/share/wordnet", help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=ROOT, help="default: the repository root")
    args = parser.parse_args()
    try:
        print(build(args.scowl, args.letterpress, args.wordnet, args.output))
    except (CurationError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
