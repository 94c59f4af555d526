"""Finds the word in what people type."""

import re
from collections.abc import Iterator

from engine.language import Language, composed

_LETTER = r"[^\W\d_]"
# Spoiler bars, bold, italics and code around a word, and the full stop that a phone adds.
_FORMATTED_WORD = re.compile(
    rf"(?P<opening>[|*_`]*)(?P<word>{_LETTER}+|{_LETTER}(?: +{_LETTER})+)\.?(?P<closing>[|*_`]*)\.?"
)
_LONGEST_GUESS = 40


def strip_formatting(text: str, language: Language) -> str:
    """`text` folded and, where it is a single word, without its formatting."""
    folded = language.fold(text)
    if folded.isalpha():
        return folded
    match = _FORMATTED_WORD.fullmatch(folded)
    # A lone star, as in "*their", marks a correction rather than italics.
    if match and match["opening"] == match["closing"][::-1]:
        return match["word"].replace(" ", "")
    return folded


def lone_word(text: str, language: Language) -> str | None:
    """The word, of any length, that a message consists of. None for anything else."""
    if len(text) > _LONGEST_GUESS:
        return None
    word = strip_formatting(text, language)
    return word if language.spells(word) else None


def respellings(word: str, language: Language) -> Iterator[str]:
    """Yields each way to read a folded word's digraphs: SCHOEN is itself, or SCHÖN."""
    if not word:
        yield ""
        return
    yield from (word[0] + rest for rest in respellings(word[1:], language))
    if letter := language.digraphs.get(word[:2]):
        yield from (letter + rest for rest in respellings(word[2:], language))


def without_article(text: str, language: Language) -> str:
    """Takes the article off an entry of a vocabulary list, such as "der Apfel" or "l'arbre"."""
    for article in language.articles:
        start = f"{article} " if article.isalpha() else article
        if text[: len(start)].lower().replace("\xa0", " ") == start:
            return text[len(start) :].lstrip()
    return text


def could_be_one_word(text: str, language: Language) -> bool:
    """Whether a message may be one word in any alphabet. It is the quick test that all chat gets."""
    return len(text) <= _LONGEST_GUESS and strip_formatting(text, language).isalpha()


def is_in_capitals(text: str) -> bool:
    """Few keyboards have a capital ß, so GRÖßE counts."""
    return text.replace("ß", "").isupper()


def spelling_of(text: str, language: Language) -> str:
    """A word as a dictionary would have it, going by how someone wrote it."""
    letters = "".join(filter(str.isalpha, composed(text)))
    is_noun = language.capitalises_nouns and letters.istitle()
    if is_noun:
        return letters
    return (letters.replace("I", "ı") if "i" in language.folds else letters).replace("İ", "i").lower()
