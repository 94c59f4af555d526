"""Builds words.csv and the English word lists from the published lists and the choices in tools/words/.

Run it from the repository root: python -m tools.build_words --letterpress PATH/index.json
"""

import argparse
import csv
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from tools.curation import ROOT, CurationError, read_pattern, read_table, read_words, refuse, write_list
from tools.word_sources import read_letterpress, read_scowl
from tools.wordnet import read_offensive

LENGTHS = range(3, 13)
USUAL_LENGTH = 5
OTHER_ANSWER_LENGTHS = (4, 6, 7, 8)

# Above level 80, SCOWL's word lists take in many names: about a thousand of five letters.
GUESS_LEVEL = 80
COMMON_LEVEL = 40
# Rarer stems would make ordinary words look like inflections: CHAOS of CHAO.
STEM_LEVEL = 50
# SCOWL's other spellings hold rare variants (AMEBA) and local slang (ARVO).
EVERYDAY_SPELLINGS = ("english", "american", "british")

# Each regular ending, and what the stem has in its place.
INFLECTIONS = (("S", ""), ("ES", ""), ("IES", "Y"), ("ED", ""), ("ED", "E"), ("IED", "Y"))
_DOUBLED_BEFORE_ED = re.compile(r"(.*(.))\2ED")

Definitions = dict[str, str]


@dataclass(frozen=True)
class Sources:
    scowl: Path
    letterpress: set[str]
    wordnet: Path


def stems_of(word: str) -> set[str]:
    """What a word would be made from, if it were a regular -s or -ed form."""
    if word.endswith("SS"):
        return set()
    stems = {word.removesuffix(ending) + instead for ending, instead in INFLECTIONS if word.endswith(ending)}
    doubled = _DOUBLED_BEFORE_ED.fullmatch(word)
    return stems | {doubled[1]} if doubled else stems


def choose_guesses(sources: Sources) -> set[str]:
    published = read_scowl(sources.scowl, max_level=GUESS_LEVEL) | sources.letterpress
    slur = read_pattern("guesses-removed.txt")
    words = published | read_words("guesses-added.txt")
    return {word for word in words if len(word) in LENGTHS and not slur.match(word)}


def choose_polite(sources: Sources, words: set[str]) -> set[str]:
    """The words that are not rude, nor a form of one that is."""
    listed, labelled = read_pattern("rude.txt"), read_offensive(sources.wordnet)
    excused = read_words("not-rude.txt")

    def is_rude(word: str) -> bool:
        forms = {word} | stems_of(word)
        return not forms & excused and any(form in labelled or listed.match(form) for form in forms)

    return {word for word in words if not is_rude(word)}


def choose_everyday(sources: Sources, guesses: set[str], answers: set[str]) -> set[str]:
    spellings = (
        read_scowl(sources.scowl, max_level=COMMON_LEVEL, spelling=name) for name in EVERYDAY_SPELLINGS
    )
    common = set().union(*spellings) & sources.letterpress & guesses
    added = read_words("everyday-added.txt")
    refuse(added - guesses, "everyday-added.txt: not accepted as a guess")
    return choose_polite(sources, ((common | added) - read_words("everyday-removed.txt")) | answers)


def choose_candidates(sources: Sources, length: int) -> set[str]:
    """The words that are worth reading as possible answers."""
    common = read_scowl(sources.scowl, max_level=COMMON_LEVEL, spelling="english") & sources.letterpress
    stems = read_scowl(sources.scowl, max_level=STEM_LEVEL, spelling="english")
    words = {word for word in common & choose_guesses(sources) if len(word) == length}
    return choose_polite(sources, {word for word in words if not stems_of(word) & stems})


def read_answers(length: int, guesses: set[str]) -> Definitions:
    name = f"answers-{length}.txt"
    answers = read_table(name)
    refuse({word for word in answers if len(word) != length}, f"{name}: not {length} letters")
    refuse(answers.keys() - guesses, f"{name}: not accepted as a guess")
    refuse({word for word, text in answers.items() if not text}, f"{name}: no definition for")
    return answers


def read_northeastern(classic: Definitions) -> Definitions:
    pack = {word: text or classic.get(word, "") for word, text in read_table("northeastern.txt").items()}
    refuse({word for word, text in pack.items() if not text}, "northeastern.txt: no definition for")
    return pack


def write_by_length(folder: Path, name: str, words: set[str]) -> None:
    for length in LENGTHS:
        write_list(folder / f"{name}-{length}.txt", {word for word in words if len(word) == length})


def write_packs(path: Path, sections: list[tuple[str, Definitions]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("word", "pack", "definition"))
        for pack, definitions in sections:
            writer.writerows((word, pack, definitions[word]) for word in sorted(definitions))


def build(sources: Sources, output: Path) -> str:
    """Writes the files under `output` and returns a line of counts."""
    guesses = choose_guesses(sources)
    usual = read_answers(USUAL_LENGTH, guesses)
    others = [read_answers(length, guesses) for length in OTHER_ANSWER_LENGTHS]
    northeastern = read_northeastern(usual)
    answers = set(usual).union(*others)
    everyday = choose_everyday(sources, guesses, answers)

    language = output / "engine" / "languages" / "en"
    write_by_length(language, "dictionary", guesses)
    write_by_length(language, "everyday", everyday)
    sections = [("classic", usual), ("northeastern", northeastern), *(("classic", rows) for rows in others)]
    write_packs(output / "words.csv", sections)
    return f"{len(guesses)} guesses, {len(everyday)} everyday words and {len(answers)} classic answers"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build words.csv and the English word lists.")
    parser.add_argument(
        "--letterpress", type=Path, required=True, help="index.json of an-array-of-english-words"
    )
    parser.add_argument("--scowl", type=Path, default="/usr/share/dict/scowl", help="default: %(default)s")
    parser.add_argument("--wordnet", type=Path, default="/usr/share/wordnet", help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=ROOT, help="default: the repository root")
    parser.add_argument(
        "--candidates", type=int, metavar="N", help="build nothing; list possible answers of N letters"
    )
    args = parser.parse_args()
    try:
        sources = Sources(args.scowl, read_letterpress(args.letterpress), args.wordnet)
        if args.candidates:
            print("\n".join(sorted(choose_candidates(sources, args.candidates))))
        else:
            print(build(sources, args.output))
    except (CurationError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
