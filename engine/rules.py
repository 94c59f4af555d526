"""All that decides how a puzzle is played."""

from dataclasses import dataclass
from functools import cache

from engine.language import Language
from engine.languages import ENGLISH, language_named
from engine.other_language import in_script_of
from engine.spelling import lone_word, respellings, strip_formatting
from engine.variant import Variant
from engine.variants import VARIANTS
from engine.variants.classic import CLASSIC
from engine.word_list import WordList


@dataclass(frozen=True, slots=True)
class Rules:
    language: Language
    length: int
    variant: Variant

    @property
    def turns(self) -> int:
        return self.variant.turns

    @property
    def par(self) -> float:
        """The guesses that an ordinary game takes. Every rating starts from it."""
        return self.variant.other_pars.get(self.length, self.variant.par)

    @property
    def dictionary(self) -> WordList:
        return self.language.dictionary(self.length)

    def fits(self, word: str) -> bool:
        """Whether a folded word has the right letters and length, in the dictionary or not."""
        return len(word) == self.length and self.language.spells(word)

    def word_in(self, text: str) -> str:
        """Folds what was typed into the word to play. In German, GRÖSSE and schoen become GRÖẞE and SCHÖN."""
        word = strip_formatting(text, self.language)
        if not self.length < len(word) <= 2 * self.length or not self.dictionary:
            return word
        return next((one for one in respellings(word, self.language) if one in self.dictionary), word)

    def read_word(self, text: str) -> str | None:
        """The word that `text` is, if it is one word that fits."""
        word = self.word_in(text) if lone_word(text, self.language) else ""
        return word if self.fits(word) else None

    def may_be_meant_by(self, text: str) -> bool:
        """Whether `text` looks like a guess here. A player cannot tell which letters a pack's words lack."""
        if self.language.is_shipped:
            return self.read_word(text) is not None
        word = strip_formatting(text, self.language)
        return len(word) == self.length and in_script_of(word, self.language.alphabet)


STANDARD_RULES = Rules(ENGLISH, 5, CLASSIC)


@cache
def rules_named(language: str, length: int, variant: str) -> Rules:
    """The rules of a stored puzzle."""
    return Rules(language_named(language), length, VARIANTS[variant])
