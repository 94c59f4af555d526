"""A pack that is yet to be kept, with the guesses of its second file."""

from dataclasses import replace
from typing import NamedTuple

from engine.other_language import (
    UNKNOWN,
    UNKNOWN_TURKIC,
    alphabet_of,
    in_script_of,
    is_turkic,
    other_language,
)
from engine.packs import Pack
from engine.word_file import read_guesses


class Draft(NamedTuple):
    pack: Pack
    guesses: str = ""  # with spaces between them

    @property
    def guess_count(self) -> int:
        return self.guesses.count(" ") + 1 if self.guesses else 0

    def only(self, length: int) -> "Draft":
        """The draft without its words and guesses of other lengths."""
        words = self.pack.of_length(length)
        spellings = {word: spelling for word, spelling in self.pack.spellings.items() if word in words}
        guesses = [guess for guess in self.guesses.split() if len(guess) == length]
        return _drafted(replace(self.pack, definitions=words, spellings=spellings), guesses)

    def with_guesses_in(self, text: str) -> "Draft":
        language = self.pack.language
        if not language.is_shipped:  # so that LÅSTA is not read as the answer LASTA
            language = UNKNOWN_TURKIC if is_turkic(language.alphabet) else UNKNOWN
        return _drafted(self.pack, read_guesses(text, language, self.pack.sizes))


def draft_of(pack: Pack) -> Draft:
    return _drafted(pack, [])


def _drafted(pack: Pack, guesses: list[str]) -> Draft:
    language = pack.language if pack.language.is_shipped else other_language(_alphabet(pack, guesses))
    guesses = list(filter(language.spells, guesses))
    lengths = tuple(sorted(set(map(len, guesses))))
    return Draft(replace(pack, language=language, guess_lengths=lengths), " ".join(guesses))


def _alphabet(pack: Pack, guesses: list[str]) -> str:
    """The letters of the answers, and any others of the same script that the guesses have."""
    has_two_is = "i" in pack.language.folds  # as in Turkish, even if no answer has both
    own = alphabet_of([*pack.definitions, "Iİ" if has_two_is else ""])
    added = [letter for letter in alphabet_of(guesses) if in_script_of(letter, own) and not is_turkic(letter)]
    return alphabet_of([own, *added])
